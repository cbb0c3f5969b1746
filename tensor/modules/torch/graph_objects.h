#pragma once

// The parts of the autograd graph that a script can hold.

#include <memory>

#include "tensor/core/node.h"
#include "tensor/python/object/value.h"

namespace stridelab::modules {

// A `grad_fn`; None for null.
python::Value node_object(const std::shared_ptr<Node>& node);

// Tensor.register_hook: returns the handle that removes the hook.
python::Value add_gradient_hook(const Tensor& tensor, const python::Value& function);

}  // namespace stridelab::modules
