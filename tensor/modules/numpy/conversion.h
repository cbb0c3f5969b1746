#pragma once

// From whatever a script passes to an array.

#include <optional>
#include <span>

#include "tensor/modules/numpy/array.h"

namespace stridelab::modules::numpy {

// An array, a NumPy scalar, a tensor, a number or a sequence.
bool is_array_like(const Value& value);

// np.asarray. The result may be uint64, so callers must pass `is_uint64` on.
Ref<ArrayObject> as_any_array(const Value& value);

// The cells of np.asarray(value, dtype), which may be the argument's own. uint64 needs a dtype.
Tensor as_tensor(const Value& value, std::optional<Dtype> dtype = std::nullopt);

// What `array[i] = value` stores.
Scalar to_element(const Value& value, Dtype dtype);

// The same storage, or PyTorch's reason why not.
Ref<ArrayObject> array_of_tensor(const Tensor& tensor);

// An operand of a function that promotes as NEP 50 says: Python ints and floats adapt to arrays.
struct Input {
  explicit Input(const Value& value);

  bool is_weak() const { return !number.empty(); }

  // Raises OverflowError for a Python int that does not fit.
  Tensor as(Dtype dtype) const;

  Tensor tensor;
  Value number;  // a Python int or float
  bool is_uint64 = false;
};

struct CommonDtype {
  Dtype dtype;
  bool is_uint64 = false;
};
CommonDtype common_dtype(std::span<const Input> inputs);

}  // namespace stridelab::modules::numpy
