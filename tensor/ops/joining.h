#pragma once

#include "tensor/core/tensor.h"

namespace stridelab::ops {

Tensor cat(const Tensors& inputs, int64_t dim = 0);
Tensor stack(const Tensors& inputs, int64_t dim = 0);
Tensor block_diag(const Tensors& inputs);
Tensor cartesian_prod(const Tensors& inputs);
Tensor hstack(const Tensors& inputs);
Tensor vstack(const Tensors& inputs);
Tensor dstack(const Tensors& inputs);
Tensor column_stack(const Tensors& inputs);

// torch.atleast_1d, _2d and _3d.
Tensor atleast(const Tensor& input, int64_t rank);

}  // namespace stridelab::ops
