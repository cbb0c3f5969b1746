#pragma once

#include "tensor/ops/pointwise/activations.h"
#include "tensor/ops/pointwise/arithmetic.h"
#include "tensor/ops/pointwise/choices.h"
#include "tensor/ops/pointwise/comparisons.h"
#include "tensor/ops/pointwise/division.h"
#include "tensor/ops/pointwise/logic.h"
#include "tensor/ops/pointwise/powers.h"
#include "tensor/ops/pointwise/rounding.h"
#include "tensor/ops/pointwise/special.h"
#include "tensor/ops/pointwise/trigonometry.h"

namespace stridelab::ops::pointwise {

// The rows of every table. Ops of one name are overloads, tried in this order.
using AllOps = decltype(Arithmetic{} + Division{} + Powers{} + Trigonometry{} + SpecialFunctions{} +
                        RoundingAndSigns{} + Comparisons{} + Logic{} + Choices{} + Activations{});

template <class Op>
const OpDef& op_def() {
  constexpr int kIndex = AllOps::index_of<Op>();
  static_assert(kIndex >= 0, "list the op in its family");
  return all_ops()[kIndex];
}

template <class Op>
Tensor run(const Call& call, Write write = Write::NewTensor) {
  return run(op_def<Op>(), call, write);
}

}  // namespace stridelab::ops::pointwise
