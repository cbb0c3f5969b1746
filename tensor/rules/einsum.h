#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tensor/rules/dims.h"

namespace stridelab {

// An einsum equation has one index for each distinct letter, and one for each axis under the
// ellipsis. They are numbered with the result's axes first; the rest are summed over.
struct EinsumPlan {
  static constexpr char kEllipsis = '.';

  std::string letters;  // for each index
  Dims sizes;           // for each index, after broadcasting
  int64_t result_rank = 0;
  std::vector<Dims> operand_indices;  // the index of each axis; a repeated one is a diagonal

  Dims result_shape() const { return sizes.slice(0, result_rank); }
};

// Raises PyTorch's errors.
EinsumPlan plan_einsum(std::string_view equation, std::span<const Dims> shapes);

}  // namespace stridelab
