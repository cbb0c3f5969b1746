#pragma once

#include "tensor/ops/creation.h"
#include "tensor/python/object/value.h"

namespace stridelab::modules {

// torch.tensor(data): a number, nested sequences, an array or a tensor, always copied.
Tensor tensor_from_data(const python::Value& data, const ops::TensorOptions& options = {});

// torch.from_numpy(array): the same storage.
Tensor tensor_from_array(const python::Value& array);

// A list, a tuple, a range, an array with axes, or an object of the script's that acts like one.
bool is_sequence(const python::Value& value);

}  // namespace stridelab::modules
