#pragma once

#include <string_view>

#include "tensor/python/object/value.h"

namespace stridelab::modules {

// Stops the run as not supported if the real `owner` (such as torch.Tensor) has this name.
void refuse_if_real(std::string_view owner, std::string_view name);

// The `missing_attribute` hook of every module and type that real_names.inc lists.
python::Value missing_name(const python::Value& owner, std::string_view name);

}  // namespace stridelab::modules
