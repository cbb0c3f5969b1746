#pragma once

#include "tensor/ops/graph.h"
#include "tensor/ops/pointwise/op_def.h"

namespace stridelab::ops::pointwise {

// The graph node of one call. In place, ask before the write: the old value may have to be copied.
Derivative derivative_of(const OpDef& op, const Call& call, const Tensor& result, Write write);

}  // namespace stridelab::ops::pointwise
