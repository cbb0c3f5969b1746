#pragma once

#include <string_view>

#include "tensor/base/error.h"
#include "tensor/rules/dtype.h"

namespace stridelab::ops {

// PyTorch's error for a dtype that one of its kernels was not compiled for.
[[noreturn]] inline void fail_unimplemented(std::string_view kernel, Dtype dtype) {
  fail(ErrorKind::NotImplementedError, "\"{}\" not implemented for '{}'", kernel,
       scalar_type_name(dtype));
}

// For a result of this dtype that would need a gradient.
[[noreturn]] inline void fail_not_differentiable(Dtype dtype) {
  fail("Autograd not support dtype: {}", scalar_type_name(dtype));
}

}  // namespace stridelab::ops
