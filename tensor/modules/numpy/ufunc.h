#pragma once

// NumPy's elementwise functions. Each is a row of a table over one of our pointwise ops.

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "tensor/modules/numpy/conversion.h"
#include "tensor/modules/numpy/float_errors.h"

namespace stridelab::modules::numpy {

// The dtypes that a ufunc computes in, and what becomes of the others.
enum class Loops : std::uint8_t {
  All,
  NoBool,
  Numbers,   // bool computes as int8
  Floats,    // an integer computes as the smallest float that holds it
  Division,  // integers compute as float64
  Float64,
  Bits,      // integers and bool
  Integers,  // bool computes as int8
  Divisors,  // integers alone
  Comparison,
  Logical,
};

struct Ufunc {
  std::string_view name;
  int input_count = 1;
  Loops loops = Loops::All;
  std::string_view op;  // PyTorch's name, if it has another
  Poles poles = Poles::None;
  // For rows that the op does not cover by itself. `label` names the operation in warnings.
  Tensor (*compute)(std::string_view op, const Tensors& inputs, std::string_view label) = nullptr;
};

std::span<const Ufunc> all_ufuncs();
const Ufunc& find_ufunc(std::string_view name);

struct UfuncOptions {
  Value out;
  Value where;
  std::optional<Dtype> dtype;
  Casting casting = Casting::SameKind;
  Order order = Order::Keep;
  bool is_operator = false;  // operators on scalars also warn of integer overflow
};

Value run_ufunc(const Ufunc& ufunc, std::span<const Value> inputs,
                const UfuncOptions& options = {});
Value run_ufunc(std::string_view name, std::initializer_list<Value> inputs,
                const UfuncOptions& options = {});

// "Cannot cast ufunc 'add' output from...", unless the cast is allowed.
void require_ufunc_cast(std::string_view name, std::string_view operand, const DtypeInfo& from,
                        Dtype to, Casting casting);

}  // namespace stridelab::modules::numpy
