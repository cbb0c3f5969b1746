#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "tensor/rules/layout.h"

namespace stridelab {

// Replaces a -1 in `requested` and checks the element count. Raises PyTorch's errors.
Dims infer_shape(const Dims& requested, int64_t element_count);

// Neighbouring axes [first_axis, last_axis] that one stride walks from end to end,
// and the new axes [first_new_axis, end_new_axis) that are cut from them.
struct StrideRun {
  int64_t first_axis = 0;
  int64_t last_axis = 0;
  int64_t elements = 0;
  int64_t stride = 0;
  int64_t first_new_axis = 0;
  int64_t end_new_axis = 0;
};

// `new_axis` would have to span two old axes that do not merge: to continue where `inner_axis`
// ends, `outer_axis` needs `needed_stride` (the inner size times the inner stride).
struct MergeConflict {
  int64_t outer_axis = 0;
  int64_t inner_axis = 0;
  int64_t needed_stride = 0;
  int64_t new_axis = 0;
};

struct ViewPlan {
  std::vector<StrideRun> runs;  // from the last axis; with a conflict, the last one is overrun
  std::optional<Dims> strides;  // absent when only a copy can have the shape
  std::optional<MergeConflict> conflict;
};

// Whether the same cells can be read as `shape`, which comes from infer_shape.
ViewPlan plan_view(const Layout& layout, const Dims& shape);

inline constexpr std::string_view kViewError =
    "view size is not compatible with input tensor's size and stride (at least one dimension "
    "spans across two contiguous subspaces). Use .reshape(...) instead.";

}  // namespace stridelab
