#pragma once

#include "tensor/modules/numpy/array.h"

namespace stridelab::modules::numpy {

Value get_item(ArrayObject& array, const Value& key);

// np.add.at: unlike `array[key] += values`, a cell that is named twice gets both values.
void add_at(ArrayObject& array, const Value& key, const Value& values);

// `values` ready to broadcast to `shape` in an assignment, which may drop leading axes of size 1.
Tensor fitted_to(const Tensor& values, const Dims& shape);

// Contiguous int64 positions or counts.
Tensor to_positions(const Value& value);

// What a function with an `axis` argument works on: None means all cells in a row.
struct AlongAxis {
  Tensor tensor;
  int64_t axis = 0;
};
AlongAxis along_axis(const Tensor& tensor, const Value& axis);

Tensor take(const Tensor& source, const Tensor& positions, int64_t axis);

}  // namespace stridelab::modules::numpy
