#pragma once

// A pointwise op is a struct that derives from Definition and replaces the defaults it needs to:
//
//   struct Exp : FloatFunction {
//     static constexpr auto name = "exp";
//     static constexpr auto node = "ExpBackward0";
//     static constexpr UsesPerOperand uses{kResult};
//     template <class T> static T apply(T x) { return math::exp(x); }
//     static Tensor grad_x(const Saved& s) { return s.grad * s.result; }
//   };
//
// Listed in its family, it gets kernels, bindings, autograd and a place in the gradient tests.
// `apply` takes the operands and then the settings, all in one compute type.

#include <type_traits>

#include "tensor/kernels/math.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/pointwise/formulas.h"
#include "tensor/ops/pointwise/op_def.h"

namespace stridelab::ops::pointwise {

struct Definition {
  // Bindings. The parameters name the operands and then the settings; aliases are space-separated.
  static constexpr auto aliases = "";
  static constexpr auto parameters = "input";
  static constexpr Forms forms = kUsualForms;
  static constexpr Roles roles{Role::Tensor};
  static constexpr int setting_count = 0;

  // Dtypes and strides. A refused dtype is reported under `kernel_name`, by default NAME_cpu.
  static constexpr DtypeRule dtypes = DtypeRule::Promote;
  static constexpr Accepts accepts = Accepts::All;
  static constexpr const char* kernel_name = nullptr;
  static constexpr ResultLayout layout = ResultLayout::FromOperands;
  static constexpr bool swaps_operands = false;  // y comes first in shape errors and for strides
  static constexpr bool settings_promote = false;
  // Whether a single number y stays in float32 when x is float16 or bfloat16.
  static constexpr bool keeps_number_precision = false;

  // PyTorch's errors: `check` comes before broadcasting, and `check_values` after the dtype rules.
  static constexpr Check check = nullptr;
  static constexpr Check check_values = nullptr;

  // Whether `apply` also compiles for a vector of floats.
  static constexpr bool vectorized = false;

  // float16 and bfloat16 normally round once, at the end. Where PyTorch also rounds on the way, the
  // op sets this and adds `apply_in_steps<Storage>` on floats.
  static constexpr bool rounds_steps = false;

  // An op with fewer settings that stands in when `takes_shortcut` says so.
  using Shortcut = void;
  static constexpr bool (*takes_shortcut)(const Call&) = nullptr;

  // Autograd. Without a node nothing is recorded, and without a formula the gradient is zero.
  static constexpr const char* node = nullptr;
  static constexpr const char* in_place_node = nullptr;
  static constexpr UsesPerOperand uses{};
  static constexpr Formula grad_x = nullptr;
  static constexpr Formula grad_y = nullptr;
  static constexpr Formula grad_z = nullptr;
};

struct Unary : Definition {
  static constexpr Forms forms = kUsualForms | kInPlaceFunction;
};

struct FloatFunction : Unary {
  static constexpr DtypeRule dtypes = DtypeRule::IntToFloat;
};

inline constexpr Roles kTwoTensors{Role::Tensor, Role::Tensor};
inline constexpr Roles kTwoOperands{Role::Operand, Role::Operand};
inline constexpr Roles kTensorAndNumber{Role::Tensor, Role::Number};
inline constexpr Roles kNumberAndTensor{Role::Number, Role::Tensor};
inline constexpr Roles kThreeTensors{Role::Tensor, Role::Tensor, Role::Tensor};

struct Binary : Definition {
  static constexpr auto parameters = "input, other";
  static constexpr Roles roles = kTwoTensors;
};

template <class... Ops>
struct OpList {
  template <class Op>
  static constexpr int index_of() {
    int index = 0;
    const bool found = ((std::is_same_v<Op, Ops> || (++index, false)) || ...);
    return found ? index : -1;
  }

  template <class... More>
  constexpr OpList<Ops..., More...> operator+(OpList<More...> /*more*/) const {
    return {};
  }
};

}  // namespace stridelab::ops::pointwise
