#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tensor/rules/layout.h"

namespace stridelab {

enum class AxisVerdict : std::uint8_t { Equal, StretchLeft, StretchRight, Mismatch };

struct BroadcastStep {
  int64_t axis = 0;  // counted in the padded shapes
  int64_t left = 0;
  int64_t right = 0;
  AxisVerdict verdict = AxisVerdict::Equal;
};

struct BroadcastPlan {
  Dims left;  // both padded with 1s to the same rank
  Dims right;
  std::vector<BroadcastStep> steps;  // from the last axis; a mismatch ends them
  Dims result;                       // complete only without an error
  std::optional<std::string> error;  // PyTorch's RuntimeError
};

BroadcastPlan plan_broadcast(const Dims& left, const Dims& right);

// The result of the same rule without the steps; raises its error.
Dims broadcast_shapes(const Dims& left, const Dims& right);

bool can_broadcast_to(const Dims& shape, const Dims& target);

// How an operand is read across `target`: stride 0 on every added or stretched axis.
Dims broadcast_strides(const Layout& layout, const Dims& target);

// The cell of an operand that feeds a cell of the result.
Dims source_index(const Dims& operand_shape, const Dims& result_index);

// Tensor.expand, where -1 keeps a size. Raises PyTorch's errors. Needs sizes for every axis.
Layout expand_layout(const Layout& layout, const Dims& sizes);

}  // namespace stridelab
