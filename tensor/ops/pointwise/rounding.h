#pragma once

// Rounding, signs and magnitudes.

#include "tensor/ops/pointwise/definition.h"

namespace stridelab::ops::pointwise {

// Integers pass through unchanged.
struct Floor : Unary {
  static constexpr auto name = "floor";
  static constexpr Accepts accepts = Accepts::Numbers;
  static constexpr auto kernel_name = "floor_vml_cpu";
  static constexpr auto node = "FloorBackward0";
  template <class T>
  static T apply(T x) {
    if constexpr (std::is_integral_v<T>) {
      return x;
    } else {
      return std::floor(x);
    }
  }
};

struct Ceil : Floor {
  static constexpr auto name = "ceil";
  static constexpr auto kernel_name = "ceil_vml_cpu";
  static constexpr auto node = "CeilBackward0";
  template <class T>
  static T apply(T x) {
    return -Floor::apply(-x);
  }
};

struct Trunc : Floor {
  static constexpr auto name = "trunc";
  static constexpr auto aliases = "fix";
  static constexpr auto kernel_name = "trunc_vml_cpu";
  static constexpr auto node = "TruncBackward0";
  template <class T>
  static T apply(T x) {
    return x < 0 ? Ceil::apply(x) : Floor::apply(x);
  }
};

// Halves go to the even neighbour.
struct Round : Floor {
  static constexpr auto name = "round";
  static constexpr auto kernel_name = "round_vml_cpu";
  static constexpr auto node = "RoundBackward0";
  template <class T>
  static T apply(T x) {
    if constexpr (std::is_integral_v<T>) {
      return x;
    } else {
      return std::nearbyint(x);
    }
  }
};

struct RoundToNoDecimals : Round {
  static constexpr Forms forms = kUnbound;
  static constexpr auto node = "RoundBackward1";
};

struct RoundToDecimals : Unary {
  static constexpr auto name = "round";
  static constexpr auto parameters = "input, *, decimals";
  static constexpr int setting_count = 1;
  static constexpr Accepts accepts = Accepts::Floats;
  using Shortcut = RoundToNoDecimals;
  static constexpr auto node = "RoundBackward1";
  static bool takes_shortcut(const Call& call) { return call.settings[0].to_int() == 0; }
  template <class T>
  static T apply(T x, T decimals) {
    const T scale = math::precisely(std::pow, T(10), math::abs(decimals));
    return decimals < 0 ? std::nearbyint(x / scale) * scale : std::nearbyint(x * scale) / scale;
  }
};

struct Frac : Unary {
  static constexpr auto name = "frac";
  static constexpr Accepts accepts = Accepts::Floats;
  static constexpr auto node = "FracBackward0";
  template <class T>
  static T apply(T x) {
    return x - std::trunc(x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad; }
};

struct Abs : Unary {
  static constexpr auto name = "abs";
  static constexpr auto aliases = "absolute";
  static constexpr Accepts accepts = Accepts::Numbers;
  static constexpr bool vectorized = true;
  static constexpr auto node = "AbsBackward0";
  static constexpr UsesPerOperand uses{kX};
  template <class V>
  static V apply(V x) {
    return math::abs(x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * sign(s.x); }
};

struct Sign : Definition {
  static constexpr auto name = "sign";
  static constexpr bool vectorized = true;
  static constexpr auto node = "SignBackward0";
  template <class V>
  static V apply(V x) {
    return math::truth<V>(x > V(0)) - math::truth<V>(x < V(0));
  }
};

struct Sgn : Sign {
  static constexpr auto name = "sgn";
  static constexpr auto node = "SgnBackward0";
  static constexpr UsesPerOperand uses{kX | kResult};
};

struct CopySign : Binary {
  static constexpr auto name = "copysign";
  static constexpr DtypeRule dtypes = DtypeRule::IntToFloat;
  static constexpr auto node = "CopysignBackward0";
  static constexpr UsesPerOperand uses{kX | kResult};
  template <class T>
  static T apply(T x, T y) {
    return std::copysign(x, y);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * where(eq(s.x, 0), 0.0, s.result / s.x); }
};

struct CopySignOfNumber : CopySign {
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "CopysignBackward1";
};

struct Heaviside : Binary {
  static constexpr auto name = "heaviside";
  static constexpr auto parameters = "input, values";
  static constexpr Check check = check_same_dtypes;
  static constexpr auto node = kNoDerivative;
  template <class T>
  static T apply(T x, T y) {
    return x == 0 ? y : math::truth<T>(x > 0);
  }
};

// nan_to_num, whose defaults depend on the dtype.
struct ReplaceNonFinite : Definition {
  static constexpr auto name = "nan_to_num";
  static constexpr Forms forms = kUnbound;
  static constexpr int setting_count = 3;
  static constexpr ResultLayout layout = ResultLayout::LikeInput;
  static constexpr auto node = "NanToNumBackward0";
  static constexpr UsesPerOperand uses{kX};
  template <class T>
  static T apply(T x, T for_nan, T for_positive, T for_negative) {
    if (std::isinf(x)) {
      return x > 0 ? for_positive : for_negative;
    }
    return math::is_nan(x) ? for_nan : x;
  }
  static Tensor grad_x(const Saved& s) { return s.grad * isfinite(s.x); }
};

using RoundingAndSigns =
    OpList<Floor, Ceil, Trunc, Round, RoundToNoDecimals, RoundToDecimals, Frac, Abs, Sign, Sgn,
           CopySign, CopySignOfNumber, Heaviside, ReplaceNonFinite>;

}  // namespace stridelab::ops::pointwise
