#pragma once

// Ops that copy cells into a new arrangement.

#include <optional>
#include <string_view>

#include "tensor/core/tensor.h"

namespace stridelab::ops {

Tensor flip(const Tensor& input, const Dims& dims);
Tensor roll(const Tensor& input, const Dims& shifts, const Dims& dims);
Tensor rot90(const Tensor& input, int64_t turns, const Dims& dims);
Tensor repeat(const Tensor& input, const Dims& repeats);
Tensor tile(const Tensor& input, const Dims& repeats);
Tensor repeat_interleave(const Tensor& input, const Tensor& repeats, std::optional<int64_t> dim);
Tensor repeat_interleave(const Tensor& input, int64_t repeats, std::optional<int64_t> dim);
Tensor tril(const Tensor& input, int64_t diagonal = 0);
Tensor triu(const Tensor& input, int64_t diagonal = 0);
Tensor tril_(const Tensor& self, int64_t diagonal = 0);
Tensor triu_(const Tensor& self, int64_t diagonal = 0);
// With `wrap`, the diagonal of a tall matrix starts again after one free row.
Tensor fill_diagonal_(const Tensor& self, Scalar value, bool wrap = false);
Tensor diag(const Tensor& input, int64_t diagonal = 0);
Tensor diag_embed(const Tensor& input, int64_t offset = 0, int64_t dim1 = -2, int64_t dim2 = -1);
Tensors meshgrid(const Tensors& inputs, std::string_view indexing);

}  // namespace stridelab::ops
