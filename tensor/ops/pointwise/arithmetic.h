#pragma once

// Adding, subtracting and multiplying.

#include "tensor/ops/pointwise/definition.h"

namespace stridelab::ops::pointwise {

struct Add : Binary {
  static constexpr auto name = "add";
  static constexpr Forms forms = kUnbound;
  static constexpr Roles roles = kTwoOperands;
  static constexpr bool vectorized = true;
  static constexpr auto node = "AddBackward0";
  template <class V>
  static V apply(V x, V y) {
    return x + y;
  }
  static Tensor grad_x(const Saved& s) { return s.grad; }
  static Tensor grad_y(const Saved& s) { return s.grad; }
};

inline bool alpha_is_one(const Call& call) {
  return call.settings[0].dtype() == Dtype::Int64 && call.settings[0].to_int() == 1;
}

struct AddScaled : Add {
  static constexpr auto parameters = "input, other, *, alpha=1";
  static constexpr Forms forms = kUsualForms;
  static constexpr int setting_count = 1;
  static constexpr Check check_values = check_alpha;
  static constexpr bool vectorized = false;
  using Shortcut = Add;
  static constexpr auto takes_shortcut = alpha_is_one;
  template <class T>
  static T apply(T x, T y, T alpha) {
    return math::multiply_add(alpha, y, x);
  }
  static constexpr bool rounds_steps = true;
  template <class Storage>
  static float apply_in_steps(float x, float y, float alpha) {
    return x + math::rounded<Storage>(math::rounded<Storage>(alpha) * y);
  }
  static Tensor grad_y(const Saved& s) { return scaled(s.grad, s.settings[0]); }
};

struct Sub : Add {
  static constexpr auto name = "sub";
  static constexpr Check check = check_subtraction;
  static constexpr auto node = "SubBackward0";
  template <class V>
  static V apply(V x, V y) {
    return x - y;
  }
  static Tensor grad_y(const Saved& s) { return -s.grad; }
};

struct SubScaled : AddScaled {
  static constexpr auto name = "sub";
  static constexpr auto aliases = "subtract";
  static constexpr Check check = check_subtraction;
  using Shortcut = Sub;
  static constexpr auto node = "SubBackward0";
  template <class T>
  static T apply(T x, T y, T alpha) {
    return math::multiply_add(-alpha, y, x);
  }
  template <class Storage>
  static float apply_in_steps(float x, float y, float alpha) {
    return AddScaled::apply_in_steps<Storage>(x, y, -alpha);
  }
  static Tensor grad_y(const Saved& s) { return scaled(-s.grad, s.settings[0]); }
};

// rsub(input, other) is other - alpha * input.
struct ReversedSub : Binary {
  static constexpr auto name = "rsub";
  static constexpr auto parameters = "input, other, *, alpha=1";
  static constexpr Forms forms = kFunction;
  static constexpr int setting_count = 1;
  static constexpr bool swaps_operands = true;
  static constexpr Check check = check_subtraction;
  static constexpr Check check_values = check_alpha;
  static constexpr auto node = "RsubBackward0";
  template <class T>
  static T apply(T x, T y, T alpha) {
    return SubScaled::apply(y, x, alpha);
  }
  static constexpr bool rounds_steps = true;
  template <class Storage>
  static float apply_in_steps(float x, float y, float alpha) {
    return SubScaled::apply_in_steps<Storage>(y, x, alpha);
  }
  static constexpr Formula grad_x = SubScaled::grad_y;
  static constexpr Formula grad_y = SubScaled::grad_x;
};

struct SubFromNumber : ReversedSub {
  static constexpr auto parameters = "input, other, alpha=1";
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "RsubBackward1";
};

struct Mul : Binary {
  static constexpr auto name = "mul";
  static constexpr auto aliases = "multiply";
  static constexpr Roles roles = kTwoOperands;
  static constexpr bool keeps_number_precision = true;
  static constexpr bool vectorized = true;
  static constexpr auto node = "MulBackward0";
  static constexpr UsesPerOperand uses{kY, kX};
  template <class V>
  static V apply(V x, V y) {
    return x * y;
  }
  static Tensor grad_x(const Saved& s) { return s.grad * s.y; }
  static Tensor grad_y(const Saved& s) { return s.grad * s.x; }
};

// The three ops behind the C++ operators that take a Scalar.
struct AddNumber : Add {
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "AddBackward1";
};

struct SubNumber : Sub {
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "SubBackward1";
};

struct MulNumber : Mul {
  static constexpr Forms forms = kUnbound;
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "MulBackward1";
  static Tensor grad_x(const Saved& s) { return s.grad * s.y.item(); }
};

struct Neg : Unary {
  static constexpr auto name = "neg";
  static constexpr auto aliases = "negative";
  static constexpr Check check = check_negation;
  static constexpr bool vectorized = true;
  static constexpr auto node = "NegBackward0";
  template <class V>
  static V apply(V x) {
    return -x;
  }
  static Tensor grad_x(const Saved& s) { return -s.grad; }
};

struct AddProduct : Definition {
  static constexpr auto name = "addcmul";
  static constexpr auto parameters = "input, tensor1, tensor2, *, value=1";
  static constexpr Roles roles = kThreeTensors;
  static constexpr int setting_count = 1;
  static constexpr Accepts accepts = Accepts::Numbers;
  static constexpr auto kernel_name = "addcmul_cpu_out";
  static constexpr Check check_values = check_settings_fit;
  static constexpr auto node = "AddcmulBackward0";
  static constexpr UsesPerOperand uses{kNothing, kZ, kY};
  template <class T>
  static T apply(T x, T y, T z, T value) {
    return math::multiply_add(value * y, z, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad; }
  static Tensor grad_y(const Saved& s) { return s.grad * (s.z * s.settings[0]); }
  static Tensor grad_z(const Saved& s) { return s.grad * (s.y * s.settings[0]); }
};

struct AddQuotient : AddProduct {
  static constexpr auto name = "addcdiv";
  static constexpr Accepts accepts = Accepts::Floats;
  static constexpr Check check = check_addcdiv;
  static constexpr bool vectorized = true;
  static constexpr auto node = "AddcdivBackward0";
  static constexpr UsesPerOperand uses{kNothing, kZ, kY | kZ};
  template <class V>
  static V apply(V x, V y, V z, V value) {
    return x + value * y / z;
  }
  static Tensor grad_y(const Saved& s) { return s.grad * (s.settings[0] / s.z); }
  static Tensor grad_z(const Saved& s) { return -s.grad * (s.settings[0] * s.y / (s.z * s.z)); }
};

struct Lerp : Definition {
  static constexpr auto name = "lerp";
  static constexpr auto parameters = "input, end, weight";
  static constexpr Roles roles = kThreeTensors;
  static constexpr Accepts accepts = Accepts::Floats;
  static constexpr auto kernel_name = "lerp_kernel_tensor";
  static constexpr Check check = check_lerp;
  static constexpr auto node = "LerpBackward1";
  static constexpr UsesPerOperand uses{kZ, kZ, kX | kY};
  // Starting from the nearer end keeps both ends exact.
  template <class T>
  static T apply(T x, T y, T weight) {
    return math::abs(weight) < T(0.5) ? math::multiply_add(weight, y - x, x)
                                      : math::multiply_add(weight - 1, y - x, y);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * (1 - s.z); }
  static Tensor grad_y(const Saved& s) { return s.grad * s.z; }
  static Tensor grad_z(const Saved& s) { return s.grad * (s.y - s.x); }
};

struct LerpByNumber : Lerp {
  static constexpr Roles roles = kTwoTensors;
  static constexpr int setting_count = 1;
  static constexpr auto kernel_name = "lerp_kernel_scalar";
  static constexpr auto node = "LerpBackward0";
  static constexpr UsesPerOperand uses{};
  static Tensor grad_x(const Saved& s) { return s.grad * (1 - s.setting(0)); }
  static Tensor grad_y(const Saved& s) { return s.grad * s.settings[0]; }
};

using Arithmetic =
    OpList<Add, AddScaled, Sub, SubScaled, ReversedSub, SubFromNumber, Mul, AddNumber, SubNumber,
           MulNumber, Neg, AddProduct, AddQuotient, Lerp, LerpByNumber>;

}  // namespace stridelab::ops::pointwise
