#include "tensor/rules/reshape.h"

#include <algorithm>

#include "tensor/base/error.h"

namespace stridelab {
namespace {

// The longest run that ends at `last_axis`. Axes of size 1 join any run.
StrideRun run_ending_at(const Layout& layout, int64_t last_axis) {
  StrideRun run{last_axis, last_axis, layout.shape[last_axis], layout.strides[last_axis]};
  while (run.first_axis > 0) {
    const int64_t outer = run.first_axis - 1;
    if (layout.shape[outer] != 1 && layout.strides[outer] != run.elements * run.stride) {
      break;
    }
    run.elements *= layout.shape[outer];
    run.first_axis = outer;
  }
  return run;
}

MergeConflict conflict_before(const Layout& layout, const StrideRun& run, const Dims& shape) {
  MergeConflict conflict{run.first_axis - 1, run.first_axis, run.elements * run.stride,
                         run.first_new_axis};
  while (layout.shape[conflict.inner_axis] == 1 && conflict.inner_axis < run.last_axis) {
    ++conflict.inner_axis;
  }
  while (shape[conflict.new_axis] == 1) {
    ++conflict.new_axis;
  }
  return conflict;
}

}  // namespace

Dims infer_shape(const Dims& requested, int64_t element_count) {
  std::optional<int64_t> unknown_axis;
  int64_t known = 1;
  bool overflowed = false;
  for (int64_t axis = 0; axis < requested.size(); ++axis) {
    if (requested[axis] >= 0) {
      overflowed |= __builtin_mul_overflow(known, requested[axis], &known);
    } else if (requested[axis] != -1) {
      fail("invalid shape dimension {} at index {} of shape {}", requested[axis], axis,
           list_text(requested));
    } else if (unknown_axis) {
      fail("only one dimension can be inferred");
    } else {
      unknown_axis = axis;
    }
  }
  const bool divides = unknown_axis && known > 0 && element_count % known == 0;
  if (overflowed || (known != element_count && !divides)) {
    fail("shape '{}' is invalid for input of size {}", list_text(requested), element_count);
  }
  Dims shape = requested;
  if (unknown_axis) {
    if (known == 0) {
      fail(
          "cannot reshape tensor of 0 elements into shape {} because the unspecified dimension "
          "size -1 can be any value and is ambiguous",
          list_text(requested));
    }
    shape[*unknown_axis] = element_count / known;
  }
  return shape;
}

ViewPlan plan_view(const Layout& layout, const Dims& shape) {
  ViewPlan plan;
  if (layout.rank() == 0 || layout.shape.contains(0)) {
    plan.strides = layout.shape == shape ? layout.strides : contiguous_strides(shape);
    return plan;
  }
  Dims strides = Dims::filled(shape.size(), 0);
  int64_t unassigned = shape.size();
  for (int64_t axis = layout.rank() - 1; axis >= 0;) {
    StrideRun run = run_ending_at(layout, axis);
    run.end_new_axis = unassigned;
    int64_t covered = 1;
    while (unassigned > 0 && (covered < run.elements || shape[unassigned - 1] == 1)) {
      --unassigned;
      strides[unassigned] = covered * run.stride;
      covered *= shape[unassigned];
    }
    run.first_new_axis = unassigned;
    plan.runs.push_back(run);
    if (covered != run.elements) {
      plan.conflict = conflict_before(layout, run, shape);
      return plan;
    }
    axis = run.first_axis - 1;
  }
  plan.strides = std::move(strides);
  return plan;
}

}  // namespace stridelab
