#pragma once

// The CPU's side of the Backend interface.

#include "tensor/kernels/backend.h"

namespace stridelab::kernels::cpu {

void copy(const LoopPlan& plan);
void pointwise(const Pointwise& task);
void sum(const LoopPlan& plan);
void gemm(const Gemm& product);

// reduce_rows, in two parts: the ops that do arithmetic, and from SortAscending on those that
// order.
void fold_rows(const Rows& rows);
void order_rows(const Rows& rows);

}  // namespace stridelab::kernels::cpu
