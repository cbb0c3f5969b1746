#pragma once

#include "tensor/core/tensor.h"

namespace stridelab::autograd {

struct BackwardOptions {
  bool retain_graph = false;
  bool create_graph = false;
};

// Adds to the `.grad` of every leaf, or of `inputs` alone if any are given. An absent or undefined
// output gradient means 1, which only an output with one element allows.
void backward(const Tensors& outputs, const Tensors& output_grads = {},
              const BackwardOptions& options = {}, const Tensors& inputs = {});

// The gradients of `inputs`, undefined for one that the outputs do not use. No `.grad` changes.
Tensors grad(const Tensors& outputs, const Tensors& inputs, const Tensors& output_grads = {},
             const BackwardOptions& options = {});

}  // namespace stridelab::autograd
