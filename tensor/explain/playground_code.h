#pragma once

#include <optional>
#include <string>

#include "tensor/explain/playground.h"

namespace stridelab::explain {

// The playground's form once it has been read.
struct ShapeProblem {
  ShapeOperation operation = ShapeOperation::Broadcast;
  Dims left;
  Dims right;
  bool transposed = false;
  std::optional<Dims> strides;
  Dtype dtype = Dtype::Float32;
};

// A script that does the same with real tensors, or on the meta device when they would be large.
std::string code_for(const ShapeProblem& problem);

}  // namespace stridelab::explain
