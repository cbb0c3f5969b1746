#pragma once

#include <string_view>

#include "tensor/base/error.h"
#include "tensor/core/tensor.h"
#include "tensor/ops/dtype_errors.h"

namespace stridelab::ops {

// `kernel` is PyTorch's name for the code that has no bool form.
inline void refuse_bool(const Tensor& tensor, std::string_view kernel) {
  if (tensor.dtype() == Dtype::Bool) {
    fail_unimplemented(kernel, Dtype::Bool);
  }
}

inline void expect_dtype(const Tensor& tensor, Dtype expected) {
  if (tensor.dtype() != expected) {
    fail("expected scalar type {} but found {}", scalar_type_name(expected),
         scalar_type_name(tensor.dtype()));
  }
}

}  // namespace stridelab::ops
