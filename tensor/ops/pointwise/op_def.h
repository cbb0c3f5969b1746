#pragma once

// The table of pointwise ops and the driver that runs any row of it. definition.h shows how a
// struct becomes a row.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include "tensor/core/tensor.h"
#include "tensor/kernels/backend.h"

namespace stridelab::ops::pointwise {

inline constexpr int kMaxInputs = 3;
inline constexpr int kMaxSettings = 3;

// What may stand in an operand's place.
enum class Role : std::uint8_t {
  Absent,
  Tensor,
  Operand,  // a tensor or a number; either way an input of the graph node
  Number,   // a number only, and no input of the node
  Mask,     // a tensor that takes no part in promotion or in the graph
};
using Roles = std::array<Role, kMaxInputs>;

enum class DtypeRule : std::uint8_t {
  Promote,
  IntToFloat,  // bools and integers compute in the default dtype
  ToBool,      // compares in the promoted dtype
};

// The dtypes that the math exists for, after promotion.
enum class Accepts : std::uint8_t { All, Numbers, Floats, Integers, IntegersAndBool };

constexpr bool accepts(Accepts rule, Dtype dtype) {
  if (dtype == Dtype::Bool) {
    return rule == Accepts::All || rule == Accepts::IntegersAndBool;
  }
  return is_floating(dtype) ? rule <= Accepts::Floats : rule != Accepts::Floats;
}

enum class ResultLayout : std::uint8_t {
  FromOperands,

  LikeInput,
  Contiguous
};

// What one derivative formula reads. Operands are called x, y and z throughout.
using Uses = unsigned;
inline constexpr Uses kNothing = 0;
inline constexpr Uses kX = 1;
inline constexpr Uses kY = 2;
inline constexpr Uses kZ = 4;
inline constexpr Uses kResult = 8;
using UsesPerOperand = std::array<Uses, kMaxInputs>;

// The ways in which Python reaches an op.
using Forms = unsigned;
inline constexpr Forms kUnbound = 0;
inline constexpr Forms kFunction = 1;         // torch.f(x)
inline constexpr Forms kMethod = 2;           // x.f()
inline constexpr Forms kInPlaceMethod = 4;    // x.f_()
inline constexpr Forms kInPlaceFunction = 8;  // torch.f_(x)
inline constexpr Forms kFunctional = 16;      // F.f(x)
inline constexpr Forms kInPlaceKeyword = 32;  // F.f(x, inplace=True)
inline constexpr Forms kUsualForms = kFunction | kMethod | kInPlaceMethod;

using Settings = std::array<Scalar, kMaxSettings>;

// The arguments of one call. A number among the operands is a Tensor::from_python_scalar.
struct Call {
  std::array<Tensor, kMaxInputs> operands;
  Settings settings;
};

// What a derivative formula can read.
struct Saved {
  Tensor grad;
  Tensor x;
  Tensor y;
  Tensor z;
  Tensor result;
  Settings settings;

  double setting(int index) const { return settings[index].to_double(); }
};

// The node of an op whose backward pass is an error in PyTorch too.
inline constexpr char kNoDerivative[] = "torch::autograd::NotImplemented";

using Formula = Tensor (*)(const Saved& saved);
using Check = void (*)(const Call& call, Dtype common);

// definition.h explains the fields.
struct OpDef {
  const char* name;
  const char* aliases;
  const char* parameters;
  const char* kernel_name;
  const char* node;
  const char* in_place_node;
  Forms forms;
  Roles roles;
  std::uint8_t operand_count;
  std::uint8_t setting_count;
  DtypeRule dtypes;
  Accepts accepts;
  ResultLayout layout;
  bool swaps_operands;
  bool settings_promote;
  bool keeps_number_precision;
  UsesPerOperand uses;
  std::array<Formula, kMaxInputs> formulas;
  Check check;
  Check check_values;
  bool (*takes_shortcut)(const Call& call);
  int shortcut;
};

std::span<const OpDef> all_ops();
const kernels::PointwiseKernel& kernel_of(const OpDef& op);

enum class Write : std::uint8_t { NewTensor, InPlace };

// Checks, promotes, allocates, computes and records. In place, the first operand is the target.
Tensor run(const OpDef& op, const Call& call, Write write = Write::NewTensor);

// The first op of this name without settings, and that takes a number at the position if one is
// given.
const OpDef& find_op(std::string_view name, int number_position = -1);

// Runs find_op(name).
Tensor run(std::string_view name, std::initializer_list<Tensor> operands);

}  // namespace stridelab::ops::pointwise
