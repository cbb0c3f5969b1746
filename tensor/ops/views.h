#pragma once

// Ops that give another layout over the same storage.

#include <optional>
#include <string_view>

#include "tensor/core/tensor.h"

namespace stridelab::ops {

// Changing the shape (view_shapes.cpp). reshape and flatten copy when they must.
Tensor view(const Tensor& input, const Dims& shape);
Tensor view_as_dtype(const Tensor& input, Dtype dtype);
Tensor reshape(const Tensor& input, const Dims& shape);
Tensor flatten(const Tensor& input, int64_t start_dim = 0, int64_t end_dim = -1);
Tensor unflatten(const Tensor& input, int64_t dim, const Dims& sizes);
Tensor squeeze(const Tensor& input);
Tensor squeeze(const Tensor& input, int64_t dim);
Tensor squeeze_dims(const Tensor& input, const Dims& dims);
Tensor unsqueeze(const Tensor& input, int64_t dim);
Tensor expand(const Tensor& input, const Dims& sizes);
Tensors broadcast_tensors(const Tensors& inputs);

// Reshapes a temporary that nobody else holds; autograd does not treat the result as a view.
Tensor unsafe_view(const Tensor& input, const Dims& shape);

// Reordering axes (view_axes.cpp).
Tensor permute(const Tensor& input, const Dims& dims);
Tensor transpose(const Tensor& input, int64_t dim0, int64_t dim1);
Tensor t(const Tensor& input);
Tensor movedim(const Tensor& input, const Dims& source, const Dims& destination);

// Taking a part (view_parts.cpp).
Tensor select(const Tensor& input, int64_t dim, int64_t index);
Tensor slice(const Tensor& input, int64_t dim, std::optional<int64_t> start,
             std::optional<int64_t> end, int64_t step = 1);
Tensor narrow(const Tensor& input, int64_t dim, int64_t start, int64_t length);
Tensor diagonal(const Tensor& input, int64_t offset = 0, int64_t dim1 = 0, int64_t dim2 = 1);
Tensor unfold(const Tensor& input, int64_t dim, int64_t size, int64_t step);

// The in-place forms, such as t_(): `self` takes the layout of `view`, a view of itself.
Tensor adopt_view(const Tensor& self, const Tensor& view, std::string_view node_name);

// Cutting into pieces (view_pieces.cpp).
Tensors split(const Tensor& input, int64_t size, int64_t dim = 0);
Tensors split_with_sizes(const Tensor& input, const Dims& sizes, int64_t dim = 0);
Tensors chunk(const Tensor& input, int64_t chunks, int64_t dim = 0);
Tensors tensor_split(const Tensor& input, int64_t sections, int64_t dim = 0);
Tensors tensor_split_at(const Tensor& input, const Dims& indices, int64_t dim = 0);
Tensors unbind(const Tensor& input, int64_t dim = 0);

// The general case (view_base.cpp).
Tensor as_strided(const Tensor& input, const Dims& shape, const Dims& strides,
                  std::optional<int64_t> storage_offset = std::nullopt);
Tensor alias(const Tensor& input);
Tensor detach(const Tensor& input);

}  // namespace stridelab::ops
