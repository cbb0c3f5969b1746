#pragma once

// Comparisons and tests of single values. Only their in-place forms ever leave a graph node.

#include "tensor/ops/pointwise/definition.h"

namespace stridelab::ops::pointwise {

struct Comparison : Binary {
  static constexpr DtypeRule dtypes = DtypeRule::ToBool;
  static constexpr bool vectorized = true;
};

struct Eq : Comparison {
  static constexpr auto name = "eq";
  static constexpr auto node = "EqBackward1";
  template <class V>
  static V apply(V x, V y) {
    return math::truth<V>(x == y);
  }
};

struct Ne : Comparison {
  static constexpr auto name = "ne";
  static constexpr auto aliases = "not_equal";
  static constexpr auto node = "NeBackward1";
  template <class V>
  static V apply(V x, V y) {
    return math::truth<V>(x != y);
  }
};

struct Lt : Comparison {
  static constexpr auto name = "lt";
  static constexpr auto aliases = "less";
  static constexpr auto node = "LtBackward1";
  template <class V>
  static V apply(V x, V y) {
    return math::truth<V>(x < y);
  }
};

struct Le : Comparison {
  static constexpr auto name = "le";
  static constexpr auto aliases = "less_equal";
  static constexpr auto node = "LeBackward1";
  template <class V>
  static V apply(V x, V y) {
    return math::truth<V>(x <= y);
  }
};

struct Gt : Comparison {
  static constexpr auto name = "gt";
  static constexpr auto aliases = "greater";
  static constexpr auto node = "GtBackward1";
  template <class V>
  static V apply(V x, V y) {
    return math::truth<V>(x > y);
  }
};

struct Ge : Comparison {
  static constexpr auto name = "ge";
  static constexpr auto aliases = "greater_equal";
  static constexpr auto node = "GeBackward1";
  template <class V>
  static V apply(V x, V y) {
    return math::truth<V>(x >= y);
  }
};

struct EqNumber : Eq {
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "EqBackward0";
};

struct NeNumber : Ne {
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "NeBackward0";
};

struct LtNumber : Lt {
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "LtBackward0";
};

struct LeNumber : Le {
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "LeBackward0";
};

struct GtNumber : Gt {
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "GtBackward0";
};

struct GeNumber : Ge {
  static constexpr Roles roles = kTensorAndNumber;
  static constexpr auto node = "GeBackward0";
};

struct Test : Definition {
  static constexpr Forms forms = kFunction | kMethod;
  static constexpr DtypeRule dtypes = DtypeRule::ToBool;
};

struct IsNan : Test {
  static constexpr auto name = "isnan";
  template <class T>
  static T apply(T x) {
    return math::truth<T>(math::is_nan(x));
  }
};

struct IsInf : Test {
  static constexpr auto name = "isinf";
  template <class T>
  static T apply(T x) {
    return math::truth<T>(std::isinf(x));
  }
};

struct IsFinite : Test {
  static constexpr auto name = "isfinite";
  template <class T>
  static T apply(T x) {
    return math::truth<T>(std::isfinite(x));
  }
};

struct IsPositiveInf : Test {
  static constexpr auto name = "isposinf";
  template <class T>
  static T apply(T x) {
    return math::truth<T>(std::isinf(x) && x > 0);
  }
};

struct IsNegativeInf : Test {
  static constexpr auto name = "isneginf";
  template <class T>
  static T apply(T x) {
    return math::truth<T>(std::isinf(x) && x < 0);
  }
};

struct SignBit : Test {
  static constexpr auto name = "signbit";
  template <class T>
  static T apply(T x) {
    return math::truth<T>(std::signbit(x));
  }
};

using Comparisons = OpList<Eq, Ne, Lt, Le, Gt, Ge, EqNumber, NeNumber, LtNumber, LeNumber, GtNumber,
                           GeNumber, IsNan, IsInf, IsFinite, IsPositiveInf, IsNegativeInf, SignBit>;

}  // namespace stridelab::ops::pointwise
