#pragma once

#include <functional>
#include <string>

#include "tensor/core/tensor.h"

namespace stridelab::modules::numpy {

// Runs a sum of products on operands promoted as NumPy does. The result has their common dtype.
Tensor contract(const Tensors& operands, const std::function<Tensor(const Tensors&)>& product);

// "(2,3)->(2,newaxis,3) ": an operand, and its sizes on an iterator's axes, -1 where it has none.
std::string remapping_text(const Dims& shape, const Dims& remapped);

}  // namespace stridelab::modules::numpy
