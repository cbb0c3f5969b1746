#pragma once

// A tensor's own autograd settings: requires_grad, .grad, .data and hooks.

#include <memory>

#include "tensor/core/node.h"

namespace stridelab::autograd {

bool is_leaf(const Tensor& tensor);
void set_requires_grad(const Tensor& tensor, bool requires_grad);
void retain_grad(const Tensor& tensor);
void detach_(const Tensor& tensor);

// Warns when a tensor that is not a leaf has none.
Tensor get_grad(const Tensor& tensor);
void set_grad(const Tensor& tensor, const Tensor& grad);

// The same cells with a version of their own, so that autograd does not see writes to them.
Tensor get_data(const Tensor& tensor);
void set_data(const Tensor& tensor, const Tensor& data);

// Emptying the returned function removes the hook.
std::shared_ptr<GradientHook> register_hook(const Tensor& tensor, GradientHook hook);

// What the engine does with a gradient that reaches a leaf, or a tensor that retains it.
void accumulate_grad(const Tensor& leaf, Tensor grad);
void accumulate_retained(const Tensor& tensor, const Tensor& grad);

}  // namespace stridelab::autograd
