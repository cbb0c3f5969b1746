#pragma once

// What op definitions call besides the public ops.

#include "tensor/ops/pointwise.h"
#include "tensor/ops/pointwise/op_def.h"

namespace stridelab::ops::pointwise {

// Pieces of derivative formulas (functions.cpp).
Tensor square(const Tensor& x);
Tensor log1p(const Tensor& x);
Tensor xlogy(const Tensor& x, const Tensor& y);
Tensor polygamma(const Tensor& x, int64_t order);
Tensor sigmoid_backward(const Tensor& grad, const Tensor& result);
Tensor tanh_backward(const Tensor& grad, const Tensor& result);
Tensor threshold_backward(const Tensor& grad, const Tensor& x, Scalar threshold);

// `grad` where the condition holds, and 0 elsewhere.
Tensor only_where(const Tensor& condition, const Tensor& grad);

// Skips the multiplication when the factor is 1.
Tensor scaled(const Tensor& grad, Scalar factor);

// float16 and bfloat16 as float32, for a formula that PyTorch rounds only once.
Tensor widened(const Tensor& x);

double largest_finite(Dtype dtype);

// PyTorch's argument errors (checks.cpp).
void check_alpha(const Call& call, Dtype common);
void check_subtraction(const Call& call, Dtype common);
void check_negation(const Call& call, Dtype common);
void check_divisor(const Call& call, Dtype common);
void check_exponent(const Call& call, Dtype common);
void check_same_dtypes(const Call& call, Dtype common);
void check_addcdiv(const Call& call, Dtype common);
void check_lerp(const Call& call, Dtype common);
void check_decimals(const Call& call, Dtype common);
void check_relu(const Call& call, Dtype common);
void check_hardtanh(const Call& call, Dtype common);
void check_celu(const Call& call, Dtype common);
void check_softshrink(const Call& call, Dtype common);
void check_numbers_fit(const Call& call, Dtype common);
void check_settings_fit(const Call& call, Dtype common);

}  // namespace stridelab::ops::pointwise
