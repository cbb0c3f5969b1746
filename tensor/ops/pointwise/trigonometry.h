#pragma once

// Circular and hyperbolic functions.

#include <numbers>

#include "tensor/ops/pointwise/definition.h"

namespace stridelab::ops::pointwise {

struct Sin : FloatFunction {
  static constexpr auto name = "sin";
  static constexpr auto node = "SinBackward0";
  static constexpr UsesPerOperand uses{kX};
  template <class T>
  static T apply(T x) {
    return math::precisely(std::sin, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * cos(s.x); }
};

struct Cos : Sin {
  static constexpr auto name = "cos";
  static constexpr auto node = "CosBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::cos, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * -sin(s.x); }
};

struct Tan : FloatFunction {
  static constexpr auto name = "tan";
  static constexpr auto node = "TanBackward0";
  static constexpr UsesPerOperand uses{kResult};
  template <class T>
  static T apply(T x) {
    return math::precisely(std::tan, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * (1 + square(s.result)); }
};

struct Asin : Sin {
  static constexpr auto name = "asin";
  static constexpr auto aliases = "arcsin";
  static constexpr auto node = "AsinBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::asin, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * rsqrt(-s.x * s.x + 1); }
};

struct Acos : Sin {
  static constexpr auto name = "acos";
  static constexpr auto aliases = "arccos";
  static constexpr auto node = "AcosBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::acos, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * -rsqrt(-s.x * s.x + 1); }
};

struct Atan : Sin {
  static constexpr auto name = "atan";
  static constexpr auto aliases = "arctan";
  static constexpr auto node = "AtanBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::atan, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad / (s.x * s.x + 1); }
};

struct Atan2 : Binary {
  static constexpr auto name = "atan2";
  static constexpr auto aliases = "arctan2";
  static constexpr DtypeRule dtypes = DtypeRule::IntToFloat;
  static constexpr auto node = "Atan2Backward0";
  static constexpr UsesPerOperand uses{kX | kY, kX | kY};
  template <class T>
  static T apply(T x, T y) {
    return math::precisely(std::atan2, x, y);
  }
  static Tensor inverse_square_radius(const Saved& s) {
    const Tensor squared = s.x * s.x + s.y * s.y;
    return where(eq(squared, 0), 0.0, reciprocal(squared));
  }
  static Tensor grad_x(const Saved& s) { return s.grad * s.y * inverse_square_radius(s); }
  static Tensor grad_y(const Saved& s) { return s.grad * -s.x * inverse_square_radius(s); }
};

struct Sinh : Sin {
  static constexpr auto name = "sinh";
  static constexpr auto node = "SinhBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::sinh, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * cosh(s.x); }
};

struct Cosh : Sin {
  static constexpr auto name = "cosh";
  static constexpr auto node = "CoshBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::cosh, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * sinh(s.x); }
};

struct Tanh : Tan {
  static constexpr auto name = "tanh";
  static constexpr Forms forms = Unary::forms | kFunctional;
  static constexpr auto node = "TanhBackward0";
  template <class T>
  static T apply(T x) {
    return math::tanh(x);
  }
  static Tensor grad_x(const Saved& s) { return tanh_backward(s.grad, s.result); }
};

struct TanhBackward : Binary {
  static constexpr auto name = "tanh_backward";
  static constexpr Forms forms = kUnbound;
  static constexpr Accepts accepts = Accepts::Floats;
  static constexpr auto node = "TanhBackwardBackward0";
  static constexpr UsesPerOperand uses{kY, kX | kY};
  template <class T>
  static T apply(T grad, T result) {
    return grad * math::multiply_add(-result, result, T(1));
  }
  static Tensor grad_x(const Saved& s) { return tanh_backward(s.grad, s.y); }
  static Tensor grad_y(const Saved& s) { return s.grad * (-2 * s.y * s.x); }
};

struct Asinh : Sin {
  static constexpr auto name = "asinh";
  static constexpr auto aliases = "arcsinh";
  static constexpr auto node = "AsinhBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::asinh, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * rsqrt(square(s.x) + 1); }
};

struct Acosh : Sin {
  static constexpr auto name = "acosh";
  static constexpr auto aliases = "arccosh";
  static constexpr auto node = "AcoshBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::acosh, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * rsqrt(s.x * s.x - 1); }
};

struct Atanh : Sin {
  static constexpr auto name = "atanh";
  static constexpr auto aliases = "arctanh";
  static constexpr auto node = "AtanhBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::atanh, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * 1 / (1 - square(s.x)); }
};

struct Sinc : Sin {
  static constexpr auto name = "sinc";
  static constexpr auto node = "SincBackward0";
  template <class T>
  static T apply(T x) {
    const T angle = std::numbers::pi_v<T> * x;
    return x == 0 ? 1 : Sin::apply(angle) / angle;
  }
  static Tensor grad_x(const Saved& s) {
    const Tensor angle = s.x * std::numbers::pi;
    const Tensor slope = (angle * cos(angle) - sin(angle)) / (s.x * s.x * std::numbers::pi);
    return where(eq(s.x, 0), 0.0, s.grad * slope);
  }
};

struct Deg2Rad : FloatFunction {
  static constexpr auto name = "deg2rad";
  static constexpr ResultLayout layout = ResultLayout::LikeInput;
  static constexpr bool vectorized = true;
  static constexpr auto node = "Deg2RadBackward0";
  static constexpr double kFactor = std::numbers::pi / 180;
  template <class V>
  static V apply(V x) {
    return x * V(kFactor);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * kFactor; }
};

struct Rad2Deg : Deg2Rad {
  static constexpr auto name = "rad2deg";
  static constexpr auto node = "Rad2DegBackward0";
  static constexpr double kFactor = 180 / std::numbers::pi;
  template <class V>
  static V apply(V x) {
    return x * V(kFactor);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * kFactor; }
};

using Trigonometry = OpList<Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh, TanhBackward,
                            Asinh, Acosh, Atanh, Sinc, Deg2Rad, Rad2Deg>;

}  // namespace stridelab::ops::pointwise
