#include <algorithm>
#include <cmath>
#include <numbers>

#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/casting.h"
#include "tensor/modules/numpy/ufunc.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/pointwise/op_def.h"

namespace stridelab::modules::numpy {
namespace {

using ops::pointwise::run;
using Name = std::string_view;

Tensor unchanged(Name /*op*/, const Tensors& inputs, Name /*label*/) {
  return copy_of(inputs[0], Order::Keep);
}

// Rounding leaves integers alone, and the absolute value leaves bools.
Tensor if_it_matters(Name op, const Tensors& inputs, Name label) {
  const Dtype dtype = inputs[0].dtype();
  const bool matters = op == "abs" ? dtype != Dtype::Bool : is_floating(dtype);
  return matters ? run(op, {inputs[0]}) : unchanged(op, inputs, label);
}

Tensor square(Name /*op*/, const Tensors& inputs, Name /*label*/) {
  return inputs[0] * inputs[0];
}

Tensor keeping_nan(Name op, const Tensors& inputs, Name /*label*/) {
  const Tensor result = inputs.size() == 1 ? run(op, {inputs[0]}) : run(op, {inputs[0], inputs[1]});
  return is_floating(result.dtype()) ? ops::where(ops::isnan(inputs[0]), inputs[0], result)
                                     : result;
}

Tensor cube_root(Name /*op*/, const Tensors& inputs, Name /*label*/) {
  const Tensor result = copy_as(inputs[0], Dtype::Float64);
  auto* cells = result.data<double>();
  std::transform(cells, cells + result.numel(), cells, [](double cell) { return std::cbrt(cell); });
  return cast(result, inputs[0].dtype());
}

// NumPy works the factor out in the precision of the cells.
Tensor to_degrees(Name /*op*/, const Tensors& inputs, Name /*label*/) {
  const bool is_wide = inputs[0].dtype() == Dtype::Float64;
  return inputs[0] * (is_wide ? 180 / std::numbers::pi : 180 / std::numbers::pi_v<float>);
}

// An integer divided by zero gives zero and a warning.
Tensor quotient(Name op, const Tensors& inputs, Name label) {
  const Tensor& dividend = inputs[0];
  const Tensor& divisor = inputs[1];
  if (is_floating(dividend.dtype())) {
    const Tensor result = run(op, {dividend, divisor});
    // A remainder of zero has the divisor's sign too.
    return op == "remainder" ? run("copysign", {result, divisor}) : result;
  }
  const Tensor is_zero = ops::eq(divisor, 0);
  Tensor result = run(op, {dividend, ops::where(is_zero, 1, divisor)});
  if (result.numel() > 0 && has_any(is_zero)) {
    report_fault(Fault::Divide, label);
    result = ops::where(is_zero, 0, result);
  }
  // Only the smallest integer divided by -1 makes two negatives give a negative.
  const Tensor is_negative = ops::lt(divisor, 0);
  if (op == "floor_divide" && has_any(is_negative) &&
      has_any(ops::logical_and(is_negative, ops::lt(ops::maximum(dividend, result), 0)))) {
    report_fault(Fault::Overflow, label);
  }
  return result;
}

Tensor reciprocal(Name op, const Tensors& inputs, Name label) {
  if (is_floating(inputs[0].dtype())) {
    return run(op, {inputs[0]});
  }
  const Tensor exact = run(op, {cast(inputs[0], Dtype::Float64)});
  if (!is_all_finite(exact)) {
    report_fault(Fault::Divide, label);
    report_fault(Fault::Invalid, label);
  }
  const Tensor result = allocate(exact.shape(), inputs[0].dtype());
  kernels::copy(result, exact);
  return result;
}

Tensor power(Name op, const Tensors& inputs, Name /*label*/) {
  const Tensor& exponent = inputs[1];
  if (is_integer(exponent.dtype()) && inputs[0].numel() > 0 && has_any(ops::lt(exponent, 0))) {
    fail(ErrorKind::ValueError, "Integers to negative integer powers are not allowed.");
  }
  return run(op, {inputs[0], exponent});
}

using enum Loops;

constexpr Ufunc kUfuncs[] = {
    {"add", 2},
    {"subtract", 2, NoBool, "sub"},
    {"multiply", 2, All, "mul"},
    {"divide", 2, Division, "div", Poles::ZeroInLast},
    {"floor_divide", 2, Numbers, "", Poles::ZeroInLast, &quotient},
    {"remainder", 2, Numbers, "", Poles::None, &quotient},
    {"fmod", 2, Numbers, "", Poles::None, &quotient},
    {"power", 2, Numbers, "pow", Poles::ZeroInFirst, &power},
    {"float_power", 2, Float64, "pow", Poles::ZeroInFirst},
    {"maximum", 2},
    {"minimum", 2},
    {"fmax", 2},
    {"fmin", 2},
    {"gcd", 2, Divisors},
    {"lcm", 2, Divisors},
    {"arctan2", 2, Floats, "atan2"},
    {"hypot", 2, Floats},
    {"copysign", 2, Floats},
    {"heaviside", 2, Floats, "", Poles::None, &keeping_nan},
    {"logaddexp", 2, Floats},
    {"logaddexp2", 2, Floats},

    {"negative", 1, NoBool, "neg"},
    {"positive", 1, NoBool, "", Poles::None, &unchanged},
    {"conjugate", 1, Numbers, "", Poles::None, &unchanged},
    {"sign", 1, NoBool, "", Poles::None, &keeping_nan},
    {"absolute", 1, All, "abs", Poles::None, &if_it_matters},
    {"floor", 1, All, "", Poles::None, &if_it_matters},
    {"ceil", 1, All, "", Poles::None, &if_it_matters},
    {"trunc", 1, All, "", Poles::None, &if_it_matters},
    {"square", 1, Numbers, "", Poles::None, &square},
    {"reciprocal", 1, Numbers, "", Poles::ZeroInFirst, &reciprocal},
    {"fabs", 1, Floats, "abs"},
    {"rint", 1, Floats, "round"},
    {"sqrt", 1, Floats},
    {"cbrt", 1, Floats, "", Poles::None, &cube_root},
    {"exp", 1, Floats},
    {"exp2", 1, Floats},
    {"expm1", 1, Floats},
    {"log", 1, Floats, "", Poles::All},
    {"log2", 1, Floats, "", Poles::All},
    {"log10", 1, Floats, "", Poles::All},
    {"log1p", 1, Floats, "", Poles::All},
    {"sin", 1, Floats},
    {"cos", 1, Floats},
    {"tan", 1, Floats},
    {"arcsin", 1, Floats, "asin"},
    {"arccos", 1, Floats, "acos"},
    {"arctan", 1, Floats, "atan"},
    {"sinh", 1, Floats},
    {"cosh", 1, Floats},
    {"tanh", 1, Floats},
    {"arcsinh", 1, Floats, "asinh"},
    {"arccosh", 1, Floats, "acosh"},
    {"arctanh", 1, Floats, "atanh", Poles::All},
    {"deg2rad", 1, Floats},
    {"radians", 1, Floats, "deg2rad"},
    {"rad2deg", 1, Floats, "", Poles::None, &to_degrees},
    {"degrees", 1, Floats, "", Poles::None, &to_degrees},

    {"equal", 2, Comparison, "eq"},
    {"not_equal", 2, Comparison, "ne"},
    {"less", 2, Comparison, "lt"},
    {"less_equal", 2, Comparison, "le"},
    {"greater", 2, Comparison, "gt"},
    {"greater_equal", 2, Comparison, "ge"},
    {"isnan", 1, Comparison},
    {"isinf", 1, Comparison},
    {"isfinite", 1, Comparison},
    {"signbit", 1, Comparison},
    {"logical_and", 2, Logical},
    {"logical_or", 2, Logical},
    {"logical_xor", 2, Logical},
    {"logical_not", 1, Logical},
    {"bitwise_and", 2, Bits},
    {"bitwise_or", 2, Bits},
    {"bitwise_xor", 2, Bits},
    {"invert", 1, Bits, "bitwise_not"},
    {"left_shift", 2, Integers, "bitwise_left_shift"},
    {"right_shift", 2, Integers, "bitwise_right_shift"},
};

}  // namespace

std::span<const Ufunc> all_ufuncs() {
  return kUfuncs;
}

const Ufunc& find_ufunc(std::string_view name) {
  return *std::find_if(std::begin(kUfuncs), std::end(kUfuncs),
                       [name](const Ufunc& ufunc) { return ufunc.name == name; });
}

}  // namespace stridelab::modules::numpy
