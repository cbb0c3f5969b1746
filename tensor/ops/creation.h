#pragma once

#include <optional>

#include "tensor/core/tensor.h"

namespace stridelab::ops {

// What is left out comes from the op's own rule, from the tensor it imitates, or from the context.
struct TensorOptions {
  std::optional<Dtype> dtype;
  std::optional<Device> device;
  std::optional<MemoryFormat> memory_format;
};

inline TensorOptions options_of(const Tensor& tensor) {
  return {tensor.dtype(), tensor.device()};
}

// Not initialised: for ops that fill every cell.
Tensor allocate(const Dims& shape, const TensorOptions& options = {});
Tensor allocate_like(const Tensor& input, const TensorOptions& options = {});

Tensor empty(const Dims& shape, const TensorOptions& options = {});
Tensor empty_like(const Tensor& input, const TensorOptions& options = {});
Tensor empty_strided(const Dims& shape, const Dims& strides, const TensorOptions& options = {});
Tensor zeros(const Dims& shape, const TensorOptions& options = {});
Tensor zeros_like(const Tensor& input, const TensorOptions& options = {});
Tensor ones(const Dims& shape, const TensorOptions& options = {});
Tensor ones_like(const Tensor& input, const TensorOptions& options = {});
Tensor full(const Dims& shape, Scalar value, const TensorOptions& options = {});
Tensor full_like(const Tensor& input, Scalar value, const TensorOptions& options = {});

Tensor arange(Scalar start, Scalar end, Scalar step = 1, const TensorOptions& options = {});
Tensor linspace(Scalar start, Scalar end, int64_t steps, const TensorOptions& options = {});
Tensor logspace(Scalar start, Scalar end, int64_t steps, double base,
                const TensorOptions& options = {});
Tensor eye(int64_t rows, int64_t columns, const TensorOptions& options = {});

// The dtype of torch.tensor(value): bool, int64 or the default float.
Dtype natural_dtype(Scalar value);

}  // namespace stridelab::ops
