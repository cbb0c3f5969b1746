#pragma once

// The dtype and the strides that PyTorch gives a pointwise result.

#include "tensor/ops/pointwise/op_def.h"

namespace stridelab::ops::pointwise {

// The dtype in which the op computes.
Dtype common_dtype(const OpDef& op, const Call& call);

Dims result_strides(const OpDef& op, const Call& call, const Dims& shape, Dtype common);

}  // namespace stridelab::ops::pointwise
