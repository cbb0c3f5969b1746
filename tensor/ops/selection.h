#pragma once

// What the forms of indexing share: checked offsets in, a reported write out.

#include <functional>
#include <span>

#include "tensor/core/context.h"
#include "tensor/kernels/indexed_copy.h"
#include "tensor/ops/indexing.h"

namespace stridelab::ops {

using kernels::CellSelection;

// For loops that visit one cell at a time.
inline void poll_now_and_then(int64_t cells_done) {
  if (cells_done % (1 << 20) == 0 && cells_done > 0) {
    poll();
  }
}

// gather, scatter and the like want their index on the tensor's device; `meta` takes any.
void check_index_device(const Tensor& input, const Tensor& index, std::string_view op_name);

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
