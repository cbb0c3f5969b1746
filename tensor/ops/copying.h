#pragma once

// Ops that copy or overwrite cells without arithmetic.

#include <functional>

#include "tensor/ops/creation.h"

namespace stridelab::ops {

Tensor clone(const Tensor& input, MemoryFormat format = MemoryFormat::Preserve);

// These return `input` itself when nothing has to change.
Tensor contiguous(const Tensor& input, MemoryFormat format = MemoryFormat::Contiguous);
Tensor to(const Tensor& input, const TensorOptions& options, bool force_copy = false);
Tensor to(const Tensor& input, Dtype dtype);

// An out-of-place op made from its in-place form: `update` changes a copy of `input`,
// and the node that it records leads straight to `input`.
Tensor updated_copy(const Tensor& input, const std::function<void(const Tensor&)>& update,
                    MemoryFormat format = MemoryFormat::Contiguous);

Tensor copy_(const Tensor& self, const Tensor& source);
Tensor fill_(const Tensor& self, Scalar value);
Tensor fill_(const Tensor& self, const Tensor& value);
Tensor zero_(const Tensor& self);
Tensor resize_(const Tensor& self, const Dims& shape);

}  // namespace stridelab::ops
