// isclose, allclose and equal.

#include "tensor/base/error.h"
#include "tensor/core/context.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/devices.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/reduce.h"

namespace stridelab::ops {
namespace {

void check_tolerance(std::string_view name, double value) {
  if (!(value >= 0)) {
    fail("{} must be greater than or equal to zero, but got {:g}", name, value);
  }
}

}  // namespace

Tensor isclose(const Tensor& input, const Tensor& other, const Tolerance& tolerance) {
  if (input.dtype() != other.dtype()) {
    fail("{} did not match {}", scalar_type_name(input.dtype()), scalar_type_name(other.dtype()));
  }
  check_tolerance("rtol", tolerance.rtol);
  check_tolerance("atol", tolerance.atol);
  const NoGrad no_grad;
  Tensor close = eq(input, other);
  if (tolerance.equal_nan) {
    close = logical_or(close, logical_and(isnan(input), isnan(other)));
  }
  if (tolerance.rtol == 0 && tolerance.atol == 0) {
    return close;
  }
  const Dtype dtype = is_floating(input.dtype()) ? input.dtype() : context().default_dtype;
  const Tensor reference = to(other, dtype);
  const Tensor error = abs(to(input, dtype) - reference);
  const Tensor allowed = abs(reference * tolerance.rtol) + tolerance.atol;
  return logical_or(close, logical_and(isfinite(error), le(error, allowed)));
}

bool allclose(const Tensor& input, const Tensor& other, const Tolerance& tolerance) {
  return all(isclose(input, other, tolerance)).item().to_bool();
}

bool equal(const Tensor& input, const Tensor& other) {
  check_same_device(input, other, "other", "_equal");
  return input.shape() == other.shape() && all(eq(input, other)).item().to_bool();
}

}  // namespace stridelab::ops
