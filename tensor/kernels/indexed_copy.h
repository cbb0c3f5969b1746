#pragma once

#include <vector>

#include "tensor/core/tensor.h"

namespace stridelab::kernels {

// A choice of cells from a tensor, arranged in `shape`. The cell at an index lies at
// storage_offset + sum(index x strides) + offsets[index]. Every form of indexing reduces to this.
struct CellSelection {
  Dims shape;
  Dims strides;
  Tensor offsets;  // int64, broadcast to `shape`; already checked against the bounds
};

// `result` has the selection's shape and the source's dtype.
void read_cells(const Tensor& result, const Tensor& source, const CellSelection& cells);

// `values` broadcasts to the selection and has the target's dtype. Cells go in reading order.
void write_cells(const Tensor& target, const CellSelection& cells, const Tensor& values);
void add_to_cells(const Tensor& target, const CellSelection& cells, const Tensor& values);

std::vector<int64_t> storage_positions(const Tensor& tensor, const CellSelection& cells);

}  // namespace stridelab::kernels
