#pragma once

// The math that op definitions are written with. `V` is a number or a vector of numbers; functions
// on `T` take numbers only.

#include <cmath>
#include <limits>
#include <type_traits>

#include "tensor/rules/element.h"

namespace stridelab::math {

template <class T>
inline constexpr T kInfinity = std::numeric_limits<T>::infinity();
template <class T>
inline constexpr T kNan = std::numeric_limits<T>::quiet_NaN();

template <class Mask, class V>
V choose(Mask mask, V if_true, V if_false) {
  if constexpr (std::is_same_v<Mask, bool>) {
    return mask ? if_true : if_false;
  } else {
    return select(mask, if_true, if_false);
  }
}

// 1 where the mask holds, and 0 elsewhere.
template <class V, class Mask>
V truth(Mask mask) {
  return choose(mask, V(1), V(0));
}

template <class V>
auto is_nan(V x) {
  return x != x;  // NOLINT(misc-redundant-expression)
}

// NaN in either operand wins.
template <class V>
V maximum(V x, V y) {
  return choose((x < y) || is_nan(y), y, x);
}

template <class V>
V minimum(V x, V y) {
  return choose((y < x) || is_nan(y), y, x);
}

template <class V>
V abs(V x) {
  if constexpr (std::is_integral_v<V>) {
    return x < 0 ? -x : x;
  } else {
    using std::abs;
    return abs(x);
  }
}

template <class V>
V sqrt(V x) {
  using std::sqrt;
  return sqrt(x);
}

// x * y + z with one rounding, as PyTorch's x86 kernels have it. WASM has no such instruction, but
// the product of two floats is exact in a double.
template <class T>
T multiply_add(T x, T y, T z) {
  if constexpr (std::is_same_v<T, float>) {
    return static_cast<float>(double{x} * y + z);
  } else if constexpr (std::is_same_v<T, double>) {
    return std::fma(x, y, z);
  } else {
    return x * y + z;
  }
}

// The nearest value that the storage type holds.
template <class Storage, class T>
T rounded(T x) {
  return convert<T>(convert<Storage>(x));
}

// Transcendental functions run in double and round once, so a float result is all but always the
// correctly rounded one, whichever C library the host has.
template <class T>
T precisely(double (*function)(double), T x) {
  return static_cast<T>(function(x));
}

template <class T>
T precisely(double (*function)(double, double), T x, T y) {
  return static_cast<T>(function(x, y));
}

template <class T>
T exp(T x) {
  return precisely(std::exp, x);
}

template <class T>
T log(T x) {
  return precisely(std::log, x);
}

template <class T>
T log1p(T x) {
  return precisely(std::log1p, x);
}

template <class T>
T tanh(T x) {
  return precisely(std::tanh, x);
}

template <class T>
T log_add_exp(T x, T y) {
  if (std::isinf(x) && x == y) {
    return x;
  }
  return maximum(x, y) + math::log1p(math::exp(-math::abs(x - y)));
}

double inverse_erf(double x);
double digamma(double x);
// The derivative of digamma of this order, which is 1 or more.
double polygamma(double order, double x);

}  // namespace stridelab::math
