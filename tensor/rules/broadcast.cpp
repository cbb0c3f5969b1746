#include "tensor/rules/broadcast.h"

#include <algorithm>

#include "tensor/base/error.h"

namespace stridelab {
namespace {

Dims padded(const Dims& shape, int64_t rank) {
  Dims result = Dims::filled(rank - shape.size(), 1);
  result.append(shape);
  return result;
}

BroadcastStep decide_axis(int64_t axis, int64_t left, int64_t right) {
  AxisVerdict verdict = AxisVerdict::Mismatch;
  if (left == right) {
    verdict = AxisVerdict::Equal;
  } else if (left == 1) {
    verdict = AxisVerdict::StretchLeft;
  } else if (right == 1) {
    verdict = AxisVerdict::StretchRight;
  }
  return {axis, left, right, verdict};
}

BroadcastPlan apply_rule(const Dims& left, const Dims& right, bool keep_steps) {
  const int64_t rank = std::max(left.size(), right.size());
  BroadcastPlan plan{padded(left, rank), padded(right, rank), {}, Dims::filled(rank, 0)};
  for (int64_t axis = rank - 1; axis >= 0 && !plan.error; --axis) {
    const BroadcastStep step = decide_axis(axis, plan.left[axis], plan.right[axis]);
    if (keep_steps) {
      plan.steps.push_back(step);
    }
    if (step.verdict == AxisVerdict::Mismatch) {
      plan.error = text(
          "The size of tensor a ({}) must match the size of tensor b ({}) at non-singleton "
          "dimension {}",
          step.left, step.right, axis);
    } else {
      plan.result[axis] = step.verdict == AxisVerdict::StretchLeft ? step.right : step.left;
    }
  }
  return plan;
}

}  // namespace

BroadcastPlan plan_broadcast(const Dims& left, const Dims& right) {
  return apply_rule(left, right, true);
}

Dims broadcast_shapes(const Dims& left, const Dims& right) {
  if (left == right) {
    return left;
  }
  BroadcastPlan plan = apply_rule(left, right, false);
  if (plan.error) {
    fail("{}", *plan.error);
  }
  return std::move(plan.result);
}

bool can_broadcast_to(const Dims& shape, const Dims& target) {
  const int64_t added = target.size() - shape.size();
  for (int64_t axis = 0; added >= 0 && axis < shape.size(); ++axis) {
    if (shape[axis] != 1 && shape[axis] != target[axis + added]) {
      return false;
    }
  }
  return added >= 0;
}

Dims broadcast_strides(const Layout& layout, const Dims& target) {
  const int64_t added = target.size() - layout.rank();
  Dims strides = Dims::filled(target.size(), 0);
  for (int64_t axis = 0; axis < layout.rank(); ++axis) {
    if (layout.shape[axis] == target[axis + added]) {
      strides[axis + added] = layout.strides[axis];
    }
  }
  return strides;
}

Dims source_index(const Dims& operand_shape, const Dims& result_index) {
  Dims index = result_index.slice(result_index.size() - operand_shape.size(), result_index.size());
  for (int64_t axis = 0; axis < index.size(); ++axis) {
    if (operand_shape[axis] == 1) {
      index[axis] = 0;
    }
  }
  return index;
}

Layout expand_layout(const Layout& layout, const Dims& sizes) {
  const int64_t rank = sizes.size();
  const int64_t added = rank - layout.rank();
  Layout result{sizes, Dims::filled(rank, 0), layout.offset};
  for (int64_t axis = rank - 1; axis >= 0; --axis) {
    const int64_t source = axis - added;
    const int64_t existing = source >= 0 ? layout.shape[source] : 1;
    if (sizes[axis] == -1 && source < 0 && layout.rank() > 0) {
      fail(
          "The expanded size of the tensor ({}) isn't allowed in a leading, non-existing "
          "dimension {}",
          sizes[axis], axis);
    }
    const int64_t wanted = sizes[axis] == -1 && source >= 0 ? existing : sizes[axis];
    if (wanted != existing && existing != 1) {
      fail(
          "The expanded size of the tensor ({}) must match the existing size ({}) at "
          "non-singleton dimension {}.  Target sizes: {}.  Tensor sizes: {}",
          wanted, existing, axis, list_text(sizes), list_text(layout.shape));
    }
    if (wanted < 0) {
      fail("numel: integer multiplication overflow");
    }
    result.shape[axis] = wanted;
    if (wanted == existing && source >= 0) {
      result.strides[axis] = layout.strides[source];
    } else if (wanted == existing && layout.rank() > 0) {
      result.strides[axis] = result.shape[axis + 1] * result.strides[axis + 1];
    }
  }
  return result;
}

}  // namespace stridelab
