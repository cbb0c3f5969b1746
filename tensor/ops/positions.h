#pragma once

// Ops that answer "where": in a sorted row, in a set, in a triangle or in a shape.

#include "tensor/ops/creation.h"

namespace stridelab::ops {

// For each value, how many of the sorted cells come before it. With `right`, equal cells do.
Tensor searchsorted(const Tensor& sorted, const Tensor& values, bool right);

Tensor isin(const Tensor& elements, const Tensor& candidates);

// The rows, then the columns, of the cells that tril (`lower`) or triu keeps.
Tensor triangle_indices(int64_t rows, int64_t columns, int64_t offset, bool lower,
                        const TensorOptions& options);

Tensors unravel_index(const Tensor& positions, const Dims& shape);

}  // namespace stridelab::ops
