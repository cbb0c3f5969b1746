#pragma once

// Products of vectors and matrices, and the contractions that are lowered to them.

#include <optional>
#include <string_view>

#include "tensor/core/tensor.h"

namespace stridelab::ops {

// The products with a kernel and a graph node of their own (linalg/products.cpp).
Tensor dot(const Tensor& left, const Tensor& right);
Tensor vdot(const Tensor& left, const Tensor& right);
Tensor mv(const Tensor& matrix, const Tensor& vector);
Tensor mm(const Tensor& left, const Tensor& right);
Tensor bmm(const Tensor& left, const Tensor& right);

// beta * input + alpha * product. With a beta of 0, NaN in `input` is ignored.
struct Scales {
  Scalar beta = 1;
  Scalar alpha = 1;
};
Tensor addmv(const Tensor& input, const Tensor& matrix, const Tensor& vector, Scales scales = {});
Tensor addmm(const Tensor& input, const Tensor& left, const Tensor& right, Scales scales = {});
Tensor baddbmm(const Tensor& input, const Tensor& left, const Tensor& right, Scales scales = {});

// Any ranks (linalg/matmul.cpp). `bias` may be undefined.
Tensor matmul(const Tensor& left, const Tensor& right);
Tensor linear(const Tensor& input, const Tensor& weight, const Tensor& bias = {});
Tensor matrix_power(const Tensor& input, int64_t exponent);

// Other contractions (linalg/contractions.cpp).
Tensor tensordot(const Tensor& left, const Tensor& right, const Dims& left_dims,
                 const Dims& right_dims);
Tensor inner(const Tensor& left, const Tensor& right);
Tensor outer(const Tensor& left, const Tensor& right);
Tensor kron(const Tensor& left, const Tensor& right);
Tensor trace(const Tensor& input);
// Without `dim`, along the first axis of size 3.
Tensor cross(const Tensor& left, const Tensor& right, std::optional<int64_t> dim);

// Contracts from left to right (linalg/einsum.cpp).
Tensor einsum(std::string_view equation, const Tensors& operands);

}  // namespace stridelab::ops
