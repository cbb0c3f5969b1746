#include "tensor/ops/pointwise/irregular.h"

#include <limits>

#include "tensor/base/error.h"
#include "tensor/ops/pointwise/all_ops.h"

namespace stridelab::ops::pointwise {
namespace {

[[noreturn]] void fail_without_bounds() {
  fail("torch.clamp: At least one of 'min' or 'max' must not be None");
}

Tensor as_double(const Tensor& operand) {
  return operand.is_python_scalar() ? Operand(operand.item().to_double())
                                    : Operand(to(operand, Dtype::Float64));
}

}  // namespace

double largest_finite(Dtype dtype) {
  switch (dtype) {
    case Dtype::Float16:
      return 65504;
    case Dtype::BFloat16:
      return 0x1.FEp127;
    case Dtype::Float32:
      return std::numeric_limits<float>::max();
    default:
      return std::numeric_limits<double>::max();
  }
}

Tensor subtract_from(const Tensor& input, const Tensor& other) {
  const Call call{{input, other}, {1}};
  return other.is_python_scalar() ? run<SubFromNumber>(call) : run<ReversedSub>(call);
}

Tensor div_with_mode(const Tensor& input, const Tensor& other, Rounding rounding, Write write) {
  const Call call{{input, other}};
  if (rounding == Rounding::None) {
    return run<DivUnrounded>(call, write);
  }
  return rounding == Rounding::Trunc ? run<DivTrunc>(call, write) : run<DivFloor>(call, write);
}

Tensor clamp_to_numbers(const Tensor& input, std::optional<Scalar> min, std::optional<Scalar> max,
                        Write write) {
  const Dtype promoted = promote_types(result_type(input, min.value_or(false)),
                                       result_type(input, max.value_or(false)));
  if (write == Write::InPlace && promoted != input.dtype()) {
    fail("result type {} can't be cast to the desired output type {}", scalar_type_name(promoted),
         cpp_type_name(input.dtype()));
  }
  if (min && max) {
    return run<ClampNumbers>({{input}, {*min, *max}}, write);
  }
  if (min) {
    return run<ClampBelowNumber>({{input}, {*min}}, write);
  }
  if (max) {
    return run<ClampAboveNumber>({{input}, {*max}}, write);
  }
  fail_without_bounds();
}

Tensor clamp_to_tensors(const Tensor& input, const Tensor& min, const Tensor& max, Write write) {
  if (min.defined() && max.defined()) {
    return run<Clamp>({{input, min, max}}, write);
  }
  if (min.defined()) {
    return run<ClampBelow>({{input, min}}, write);
  }
  if (max.defined()) {
    return run<ClampAbove>({{input, max}}, write);
  }
  fail_without_bounds();
}

Tensor nan_to_num(const Tensor& input, const Replacements& replacements, Write write) {
  const double largest = largest_finite(input.dtype());
  const Settings settings{replacements.nan.value_or(0),
                          replacements.positive_infinity.value_or(largest),
                          replacements.negative_infinity.value_or(-largest)};
  return run<ReplaceNonFinite>({{input}, settings}, write);
}

Tensor logit(const Tensor& input, std::optional<double> eps, Write write) {
  return eps && *eps >= 0 ? run<ClampedLogit>({{input}, {*eps}}, write)
                          : run<Logit>({{input}}, write);
}

Tensor gelu(const Tensor& input, std::string_view approximate) {
  if (approximate != "none" && approximate != "tanh") {
    fail("approximate argument must be either none or tanh.");
  }
  return approximate == "none" ? run<Gelu>({{input}}) : run<TanhGelu>({{input}});
}

Tensor raise_to(const Tensor& input, const Tensor& exponent, Write write) {
  if (exponent.is_python_scalar()) {
    return run<PowNumber>({{input}, {exponent.item()}}, write);
  }
  const Call call{{input, exponent}};
  return input.is_python_scalar() ? run<PowOfNumber>(call) : run<Pow>(call, write);
}

Tensor float_power(const Tensor& input, const Tensor& exponent, Write write) {
  if (input.is_python_scalar() && exponent.is_python_scalar()) {
    fail(ErrorKind::TypeError, "float_power() needs at least one Tensor");
  }
  if (write == Write::InPlace && input.dtype() != Dtype::Float64) {
    fail(
        "the base given to float_power_ has dtype {} but the operation's result requires dtype "
        "Double",
        scalar_type_name(input.dtype()));
  }
  return raise_to(as_double(input), as_double(exponent), write);
}

Tensor positive(const Tensor& input) {
  if (input.dtype() == Dtype::Bool) {
    fail(ErrorKind::NotImplementedError, "The `+` operator, on a bool tensor is not supported.");
  }
  return input;
}

}  // namespace stridelab::ops::pointwise
