#pragma once

// What the forms of indexing share: checked offsets in, a reported write out.

#include <functional>
#include <span>

#include "tensor/kernels/indexed_copy.h"
#include "tensor/ops/indexing.h"

namespace stridelab::ops {

using kernels::CellSelection;

bool is_index_dtype(Dtype dtype);

// A private, contiguous int64 copy of `index`, with each entry replaced by `offset_of(entry)`,
// which raises for one that is out of range. On `meta` there are no entries to look at.
Tensor index_offsets(const Tensor& index, const std::function<int64_t(int64_t)>& offset_of);

Tensor read_selection(const Tensor& input, const CellSelection& cells);

// The kernel and end_write, after the caller's begin_write and checks.
void write_selection(const Tensor& self, const CellSelection& cells, const Tensor& values,
                     ScatterMode mode);

// A 0-d tensor as one of shape (1,), outside the graph.
Tensor with_an_axis(const Tensor& tensor);

}  // namespace stridelab::ops
