#pragma once

// The error and gamma functions and their relatives.

#include <numbers>

#include "tensor/ops/pointwise/definition.h"

namespace stridelab::ops::pointwise {

struct Erf : FloatFunction {
  static constexpr auto name = "erf";
  static constexpr auto node = "ErfBackward0";
  static constexpr UsesPerOperand uses{kX};
  template <class T>
  static T apply(T x) {
    return math::precisely(std::erf, x);
  }
  static Tensor grad_x(const Saved& s) {
    return 2 * std::numbers::inv_sqrtpi * exp(-square(s.x)) * s.grad;
  }
};

struct Erfc : Erf {
  static constexpr auto name = "erfc";
  static constexpr auto node = "ErfcBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::erfc, x);
  }
  static Tensor grad_x(const Saved& s) {
    return -2 * std::numbers::inv_sqrtpi * exp(-square(s.x)) * s.grad;
  }
};

struct InverseErf : Erf {
  static constexpr auto name = "erfinv";
  static constexpr Forms forms = kUsualForms;
  static constexpr auto node = "ErfinvBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(math::inverse_erf, x);
  }
  static Tensor grad_x(const Saved& s) {
    return 0.5 / std::numbers::inv_sqrtpi * exp(square(run("erfinv", {s.x}))) * s.grad;
  }
};

struct LogGamma : InverseErf {
  static constexpr auto name = "lgamma";
  static constexpr auto node = "LgammaBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(std::lgamma, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * run("digamma", {s.x}); }
};

struct Digamma : LogGamma {
  static constexpr auto name = "digamma";
  static constexpr auto node = "DigammaBackward0";
  template <class T>
  static T apply(T x) {
    return math::precisely(math::digamma, x);
  }
  static Tensor grad_x(const Saved& s) { return s.grad * polygamma(s.x, 1); }
};

struct Polygamma : LogGamma {
  static constexpr auto name = "polygamma";
  static constexpr Forms forms = kUnbound;
  static constexpr int setting_count = 1;
  static constexpr auto node = "PolygammaBackward0";
  template <class T>
  static T apply(T x, T order) {
    return math::precisely(math::polygamma, order, x);
  }
  static Tensor grad_x(const Saved& s) {
    return s.grad * polygamma(s.x, s.settings[0].to_int() + 1);
  }
};

struct Logit : Erf {
  static constexpr auto name = "logit";
  static constexpr auto node = "LogitBackward0";
  template <class T>
  static T apply(T x) {
    return math::log(x / (1 - x));
  }
  static constexpr bool rounds_steps = true;
  template <class Storage>
  static float apply_in_steps(float x) {
    return math::log(math::rounded<Storage>(x / math::rounded<Storage>(1 - x)));
  }
  static Tensor grad_x(const Saved& s) {
    const Tensor x = widened(s.x);
    const Tensor outside = logical_or(lt(x, 0), gt(x, 1));
    return where(outside, math::kNan<double>, s.grad / abs(x * (1 - x)));
  }
};

// logit(input, eps), which first brings the input into [eps, 1 - eps].
struct ClampedLogit : Logit {
  static constexpr Forms forms = kUnbound;
  static constexpr int setting_count = 1;
  template <class T>
  static T apply(T x, T eps) {
    return Logit::apply(x < eps ? eps : math::minimum(x, 1 - eps));
  }
  template <class Storage>
  static float apply_in_steps(float x, float eps) {
    const float low = math::rounded<Storage>(eps);
    const float high = math::rounded<Storage>(1 - low);
    return Logit::apply_in_steps<Storage>(x < low ? low : math::minimum(x, high));
  }
  static Tensor grad_x(const Saved& s) {
    const Tensor x = widened(s.x);
    const Tensor outside = logical_or(lt(x, s.setting(0)), gt(x, 1 - s.setting(0)));
    return where(outside, 0.0, s.grad / (x * (1 - x)));
  }
};

using SpecialFunctions =
    OpList<Erf, Erfc, InverseErf, LogGamma, Digamma, Polygamma, Logit, ClampedLogit>;

}  // namespace stridelab::ops::pointwise
