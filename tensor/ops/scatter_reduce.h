#pragma once

#include <cstdint>

#include "tensor/core/tensor.h"

namespace stridelab::ops {

enum class ScatterReduction : std::uint8_t { Sum, Product, Mean, Largest, Smallest };

// Like scatter_, but the values that meet in one cell are combined, with or without its own.
Tensor scatter_reduce_(const Tensor& self, int64_t dim, const Tensor& index, const Tensor& source,
                       ScatterReduction reduction, bool include_self = true);

}  // namespace stridelab::ops
