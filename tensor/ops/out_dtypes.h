#pragma once

#include <string_view>

#include "tensor/rules/dtype.h"

namespace stridelab::ops {

// Most ops cast their result into `out=`. This raises the error of those that do not.
void check_out_dtype(std::string_view op_name, Dtype out, Dtype result);

// Whether the op computes in the dtype of `out=`, as if that were its `dtype` argument.
bool takes_dtype_from_out(std::string_view op_name);

}  // namespace stridelab::ops
