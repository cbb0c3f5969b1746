#pragma once

#include <string>
#include <string_view>

#include "tensor/core/tensor.h"

namespace stridelab::format {

// repr(tensor), under the run's print options. A subclass of Tensor prints its own name.
std::string tensor_text(const Tensor& tensor, std::string_view class_name = "tensor");

}  // namespace stridelab::format
