#include "tensor/rules/matmul.h"

#include <algorithm>
#include <utility>

#include "tensor/base/error.h"

namespace stridelab {
namespace {

Layout transposed(Layout layout) {
  const int64_t last = layout.rank() - 1;
  std::swap(layout.shape[last - 1], layout.shape[last]);
  std::swap(layout.strides[last - 1], layout.strides[last]);
  return layout;
}

MatmulOperand without_first_axis(MatmulOperand operand) {
  operand.layout.shape.erase(0);
  operand.layout.strides.erase(0);
  return operand;
}

// Whether all axes but the last can be read as one without a copy.
bool rows_merge(const Layout& layout) {
  if (layout.shape.contains(0)) {
    return true;
  }
  std::optional<int64_t> needed_stride;
  for (int64_t axis = layout.rank() - 2; axis >= 0; --axis) {
    if (layout.shape[axis] == 1) {
      continue;
    }
    if (needed_stride && layout.strides[axis] != *needed_stride) {
      return false;
    }
    needed_stride = product({layout.strides[axis], layout.shape[axis]});
  }
  return true;
}

bool folds(const MatmulOperand& left, const MatmulOperand& right) {
  const bool left_has_batch = left.layout.rank() > 2;
  if (left_has_batch == (right.layout.rank() > 2)) {
    return false;
  }
  // A copy is cheaper than one gradient of the small operand for every matrix of the batch.
  if ((left_has_batch ? right : left).requires_grad) {
    return true;
  }
  if (left_has_batch) {
    return rows_merge(left.layout);
  }
  return left.layout.rank() == 1 && rows_merge(transposed(right.layout));
}

void choose_method(MatmulPlan& plan, const MatmulOperand& left, const MatmulOperand& right) {
  const Dims& left_shape = left.layout.shape;
  const Dims& right_shape = right.layout.shape;
  if (left_shape.size() == 3 && right_shape.size() == 3 && left_shape[0] != right_shape[0]) {
    plan.squeeze_left = left_shape[0] == 1 && left.requires_grad;
    plan.squeeze_right = right_shape[0] == 1 && right.requires_grad;
  }
  const bool right_is_vector = right_shape.size() == 1;
  if (plan.squeeze_left || plan.squeeze_right || folds(left, right)) {
    plan.method = MatmulMethod::Folded;
  } else if (left_shape.size() > 2 || right_shape.size() > 2) {
    plan.method = MatmulMethod::Batched;
  } else if (left_shape.size() == 1) {
    plan.method = right_is_vector ? MatmulMethod::Dot : MatmulMethod::VectorMatrix;
  } else {
    plan.method = right_is_vector ? MatmulMethod::MatrixVector : MatmulMethod::MatrixMatrix;
  }
}

// The batched operand always goes first, so a batch on the right transposes the whole product.
std::string folded_mismatch(const Layout& left, const Layout& right) {
  const bool swapped = right.rank() > left.rank();
  const Dims batched = swapped ? transposed(right).shape : left.shape;
  const Layout& small = swapped ? left : right;
  const Dims matrix{product(batched.slice(0, batched.size() - 1)), batched.back()};
  if (small.rank() == 1) {
    return mv_mismatch(matrix[0], matrix, small.shape);
  }
  return mm_mismatch(matrix, swapped ? transposed(small).shape : small.shape);
}

std::string inner_mismatch(const MatmulPlan& plan, const MatmulOperand& left,
                           const MatmulOperand& right) {
  switch (plan.method) {
    case MatmulMethod::Dot:
      return dot_mismatch(left.layout.shape, right.layout.shape);
    case MatmulMethod::MatrixVector:
      return mv_mismatch(plan.rows, plan.left, right.layout.shape);
    case MatmulMethod::VectorMatrix:
    case MatmulMethod::MatrixMatrix:
      return mm_mismatch(plan.left, plan.right);
    case MatmulMethod::Folded:
      return folded_mismatch((plan.squeeze_left ? without_first_axis(left) : left).layout,
                             (plan.squeeze_right ? without_first_axis(right) : right).layout);
    case MatmulMethod::Batched:
      break;
  }
  const int64_t count = product(plan.batch.result);
  return bmm_mismatch({count, plan.rows, plan.left_inner}, {count, plan.right_inner, plan.columns});
}

Dims batch_axes(const Dims& shape) {
  return shape.slice(0, shape.size() - 2);
}

}  // namespace

MatmulPlan plan_matmul(const MatmulOperand& left, const MatmulOperand& right) {
  MatmulPlan plan;
  const int64_t left_rank = left.layout.rank();
  const int64_t right_rank = right.layout.rank();
  if (std::min(left_rank, right_rank) == 0) {
    plan.error = text("both arguments to matmul need to be at least 1D, but they are {}D and {}D",
                      left_rank, right_rank);
    return plan;
  }
  plan.left = left_rank == 1 ? Dims{1, left.layout.shape[0]} : left.layout.shape;
  plan.right = right_rank == 1 ? Dims{right.layout.shape[0], 1} : right.layout.shape;
  plan.rows = plan.left[plan.left.size() - 2];
  plan.left_inner = plan.left.back();
  plan.right_inner = plan.right[plan.right.size() - 2];
  plan.columns = plan.right.back();
  plan.batch = plan_broadcast(batch_axes(plan.left), batch_axes(plan.right));
  choose_method(plan, left, right);

  if (plan.batch.error) {
    plan.error = plan.batch.error;
  } else if (plan.left_inner != plan.right_inner) {
    plan.error = inner_mismatch(plan, left, right);
  } else {
    plan.result = plan.batch.result;
    if (left_rank > 1) {
      plan.result.push_back(plan.rows);
    }
    if (right_rank > 1) {
      plan.result.push_back(plan.columns);
    }
  }
  return plan;
}

std::string dot_mismatch(const Dims& left, const Dims& right) {
  return text(
      "inconsistent tensor size, expected tensor [{0}] and src [{1}] to have the same number of "
      "elements, but got {0} and {1} elements respectively",
      left[0], right[0]);
}

std::string mv_mismatch(int64_t result_size, const Dims& matrix, const Dims& vector) {
  return text("size mismatch, got input ({}), mat ({}x{}), vec ({})", result_size, matrix[0],
              matrix[1], vector[0]);
}

std::string mm_mismatch(const Dims& left, const Dims& right) {
  return text("mat1 and mat2 shapes cannot be multiplied ({}x{} and {}x{})", left[0], left[1],
              right[0], right[1]);
}

std::string bmm_mismatch(const Dims& left, const Dims& right) {
  return text(
      "Expected size for first two dimensions of batch2 tensor to be: [{}, {}] but got: [{}, {}].",
      left[0], left[2], right[0], right[1]);
}

}  // namespace stridelab
