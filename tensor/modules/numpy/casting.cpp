#include "tensor/modules/numpy/casting.h"

#include <algorithm>
#include <cmath>

#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/array.h"
#include "tensor/modules/numpy/float_errors.h"
#include "tensor/ops/pointwise.h"

namespace stridelab::modules::numpy {
namespace {

Tensor plain_copy(const Tensor& source, Dtype dtype, const Dims& axis_order) {
  Tensor result = allocate(source.shape(), dtype, axis_order);
  kernels::copy(result, source);
  return result;
}

// The processor converts to 32 or 64 bits, and narrower integers keep the low ones.
Tensor truncated(const Tensor& source, Dtype dtype, const Dims& axis_order) {
  const bool is_wide = dtype == Dtype::Int64;
  const double limit = is_wide ? 0x1p63 : 0x1p31;
  const Tensor exact = plain_copy(source, Dtype::Float64, axis_order);
  const double* cells = exact.data<double>();
  if (!std::all_of(cells, cells + exact.numel(),
                   [limit](double cell) { return std::trunc(cell) >= -limit && cell < limit; })) {
    report_fault(Fault::Invalid, "cast");
  }
  const Tensor whole = plain_copy(exact, is_wide ? Dtype::Int64 : Dtype::Int32, axis_order);
  return whole.dtype() == dtype ? whole : plain_copy(whole, dtype, axis_order);
}

Tensor rounded_to_half(const Tensor& source, const Dims& axis_order) {
  const Tensor exact = plain_copy(source, Dtype::Float64, axis_order);
  auto* cells = exact.data<double>();
  std::transform(cells, cells + exact.numel(), cells, &nearest_half);
  return plain_copy(exact, Dtype::Float16, axis_order);
}

}  // namespace

double nearest_half(double value) {
  if (!std::isfinite(value) || value == 0) {
    return value;
  }
  constexpr int kFractionBits = 10;
  constexpr int kSmallestExponent = -14;
  const int last_place = std::max(std::ilogb(value), kSmallestExponent) - kFractionBits;
  return std::ldexp(std::nearbyint(std::ldexp(value, -last_place)), last_place);
}

Tensor copy_of(const Tensor& source, Order order) {
  return plain_copy(source, source.dtype(), copy_order(source.layout(), order));
}

Tensor copy_as(const Tensor& source, Dtype dtype, Order order) {
  const Dims axis_order = copy_order(source.layout(), order);
  if (is_floating(source.dtype()) && is_integer(dtype)) {
    return truncated(source, dtype, axis_order);
  }
  Tensor result = source.dtype() == Dtype::Float64 && dtype == Dtype::Float16
                      ? rounded_to_half(source, axis_order)
                      : plain_copy(source, dtype, axis_order);
  if (element_size(dtype) < element_size(source.dtype())) {
    report_new_specials("cast", result, {&source, 1}, Poles::None);
  }
  return result;
}

Tensor cast(const Tensor& source, Dtype dtype) {
  return source.dtype() == dtype ? source : copy_as(source, dtype);
}

Tensor dense(const Tensor& source, Dtype dtype) {
  const bool is_ready = source.dtype() == dtype && is_c_contiguous(source.layout());
  return is_ready ? source : copy_as(source, dtype, Order::C);
}

Tensor flattened(const Tensor& source) {
  const Tensor cells = dense(source, source.dtype());
  return cells.alias({{cells.numel()}, {1}, cells.storage_offset()});
}

void require_cast(const Tensor& source, Dtype dtype, Casting casting) {
  if (!casts(source.dtype(), dtype, casting)) {
    fail(ErrorKind::TypeError,
         "Cannot cast {} from dtype('{}') to dtype('{}') according to the rule '{}'",
         source.dim() == 0 ? "scalar" : "array data", info_of(source.dtype()).name,
         info_of(dtype).name, casting_name(casting));
  }
}

}  // namespace stridelab::modules::numpy
