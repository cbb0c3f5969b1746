#pragma once

// What the samplers share: the order in which cells are drawn, and the in-place bookkeeping.

#include <functional>
#include <string_view>

#include "tensor/core/tensor.h"
#include "tensor/ops/dtype_errors.h"
#include "tensor/ops/graph.h"
#include "tensor/random/sampling.h"

namespace stridelab::random {

// The same cells with their axes reordered, so that reading order follows `leader` through memory.
Tensor in_memory_order(const Tensor& tensor, const Tensor& leader);

// Stores one draw in each cell, in memory order.
void draw_cells(const Tensor& tensor, const std::function<Scalar()>& draw);

// Runs `write` as an op on `self`, unless there is nothing to write. Its gradients are zero.
// `parameter` is a further input of the graph node.
Tensor fill(const Tensor& self, Target target, const char* node, const std::function<void()>& write,
            const Tensor& parameter = {});

// A random draw does not depend smoothly on its inputs, so each gets zeros.
ops::Derivative zero_derivative(const char* node, Tensors inputs);

// `kernel` is PyTorch's name for the code that lacks the dtype.
void require_floating(std::string_view kernel, Dtype dtype);

// The value as a cell of that dtype holds it.
Scalar rounded_to(Dtype dtype, Scalar value);

// The largest finite value.
double largest_float(Dtype dtype);

}  // namespace stridelab::random
