#pragma once

#include <string_view>

#include "tensor/modules/numpy/array.h"

namespace stridelab::modules::numpy {

// As the script gave them; any may be empty.
struct ReduceOptions {
  Value axis;
  Value dtype;
  Value out;
  Value keepdims;
  Value initial;
  Value where;
};

// ufunc.reduce and ufunc.accumulate, for the ufunc of this name.
Value reduce(std::string_view ufunc, const Value& array, const ReduceOptions& options);
Value accumulate(std::string_view ufunc, const Value& array, const Value& axis, const Value& dtype,
                 const Value& out);

// Sums floats in NumPy's order, which decides the last digits. The `axes` stay, with size 1.
Tensor pairwise_sum(const Tensor& input, const Dims& axes);

}  // namespace stridelab::modules::numpy
