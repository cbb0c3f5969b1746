#pragma once

// Copies and casts, with NumPy's rounding and warnings.

#include "tensor/modules/numpy/dtypes.h"
#include "tensor/modules/numpy/layouts.h"

namespace stridelab::modules::numpy {

Tensor copy_of(const Tensor& source, Order order = Order::C);
Tensor copy_as(const Tensor& source, Dtype dtype, Order order = Order::Keep);

// `source` itself if it has the dtype.
Tensor cast(const Tensor& source, Dtype dtype);

// `source` itself if it has the dtype and is C-contiguous.
Tensor dense(const Tensor& source, Dtype dtype);

// All cells along one axis, in C order; a view if possible.
Tensor flattened(const Tensor& source);

// Raises "Cannot cast array data from...".
void require_cast(const Tensor& source, Dtype dtype, Casting casting);

// The float16 nearest to a double. Going through float32 would round twice.
double nearest_half(double value);

}  // namespace stridelab::modules::numpy
