// Contractions that are other ops in disguise.

#include <algorithm>

#include "tensor/base/error.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/devices.h"
#include "tensor/ops/graph.h"
#include "tensor/ops/linalg/checks.h"
#include "tensor/ops/linalg/joined.h"
#include "tensor/ops/matmul.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/rearranging.h"
#include "tensor/ops/reduce.h"
#include "tensor/ops/views.h"
#include "tensor/rules/broadcast.h"

namespace stridelab::ops {
namespace {

// One side of a tensordot: the axes that are summed over, and those that stay.
struct Side {
  Dims summed;
  Dims kept;
  Dims kept_sizes;
};

Side split_axes(const Tensor& tensor, const Dims& dims) {
  Side side{wrap_dims(dims, tensor.dim())};
  for (int64_t axis = 0; axis < tensor.dim(); ++axis) {
    if (!side.summed.contains(axis)) {
      side.kept.push_back(axis);
      side.kept_sizes.push_back(tensor.size(axis));
    }
  }
  return side;
}

Tensor contract_all(const Tensor& left, const Tensor& right) {
  if (left.is_contiguous() && right.is_contiguous()) {
    const Tensor flat_left = flatten(left);
    return dot(flat_left, flatten(right));
  }
  const Tensor squeezed_left = squeeze(left);
  return sum(squeezed_left * squeeze(right), {}, false, left.dtype());
}

int64_t first_axis_of_three(const Tensor& tensor) {
  const int64_t* found = std::ranges::find(tensor.shape(), 3);
  if (found == tensor.shape().end()) {
    fail("no dimension of size 3 in input");
  }
  return found - tensor.shape().begin();
}

Tensor cross_values(const Tensor& left, const Tensor& right, int64_t dim) {
  const NoGrad no_grad;
  const auto turned = [dim](const Tensor& tensor, int64_t shift) {
    return roll(tensor, {shift}, {dim});
  };
  const Tensor values = turned(left, -1) * turned(right, 1) - turned(left, 1) * turned(right, -1);
  return clone(values, MemoryFormat::Contiguous);
}

}  // namespace

Tensor tensordot(const Tensor& left, const Tensor& right, const Dims& left_dims,
                 const Dims& right_dims) {
  if (left_dims.size() != right_dims.size()) {
    fail("both dimension lists should have same length");
  }
  if (left.dtype() != right.dtype()) {
    fail("both inputs should have same dtype");
  }
  Tensor first = left;
  Tensor second = right;
  Dims summed_sizes;
  for (int64_t pair = 0; pair < left_dims.size(); ++pair) {
    const int64_t left_size = left.size(left_dims[pair]);
    const int64_t right_size = right.size(right_dims[pair]);
    if (right_size == 1) {  // broadcast: the other side is summed alone
      first = sum(first, Dims{left_dims[pair]}, true, first.dtype());
    } else if (left_size == 1) {
      second = sum(second, Dims{right_dims[pair]}, true, second.dtype());
    } else if (left_size == right_size) {
      summed_sizes.push_back(left_size);
    } else {
      fail(
          "contracted dimensions need to match, but first has size {} in dim {} and second has "
          "size {} in dim {}",
          left_size, left_dims[pair], right_size, right_dims[pair]);
    }
  }
  const Side rows = split_axes(first, left_dims);
  const Side columns = split_axes(second, right_dims);
  const Dims shape = joined({rows.kept_sizes, columns.kept_sizes});
  const int64_t row_count = product(rows.kept_sizes);
  const int64_t column_count = product(columns.kept_sizes);
  first = permute(first, joined({rows.kept, rows.summed}));
  second = permute(second, joined({columns.summed, columns.kept}));
  if (row_count == 1 && column_count == 1) {
    return reshape(contract_all(first, second), shape);
  }
  first = reshape(first, {row_count, product(summed_sizes)});
  second = reshape(second, {product(summed_sizes), column_count});
  return reshape(mm(first, second), shape);
}

Tensor inner(const Tensor& left, const Tensor& right) {
  if (left.dim() == 0 || right.dim() == 0) {
    return left * right;
  }
  if (left.size(-1) != right.size(-1)) {
    fail("inner() the last dimension must match on both input tensors but got shapes {} and {}",
         list_text(left.shape()), list_text(right.shape()));
  }
  return tensordot(left, right, {-1}, {-1});
}

Tensor outer(const Tensor& left, const Tensor& right) {
  if (left.dim() != 1 || right.dim() != 1) {
    fail("outer: Expected 1-D argument {}, but got {}-D", left.dim() != 1 ? "self" : "vec2",
         (left.dim() != 1 ? left : right).dim());
  }
  return reshape(left, {left.size(0), 1}) * right;
}

Tensor kron(const Tensor& left, const Tensor& right) {
  const int64_t rank = std::max(left.dim(), right.dim());
  Dims left_shape;
  Dims right_shape;
  Dims shape;
  for (int64_t axis = -rank; axis < 0; ++axis) {
    const int64_t left_size = -axis <= left.dim() ? left.size(axis) : 1;
    const int64_t right_size = -axis <= right.dim() ? right.size(axis) : 1;
    left_shape.append({left_size, 1});
    right_shape.append({1, right_size});
    shape.push_back(product({left_size, right_size}));
  }
  const Tensor blocks = unsafe_view(left, left_shape);
  return unsafe_view(blocks * unsafe_view(right, right_shape), shape);
}

Tensor trace(const Tensor& input) {
  refuse_bool(input, "trace");
  if (input.dim() != 2) {
    fail("trace: expected a matrix, but got tensor with dim {}", input.dim());
  }
  Tensor result;
  {
    const NoGrad no_grad;
    result = sum(diagonal(input));
  }
  if (needs_graph(input)) {
    const auto backward = [shape = input.shape()](const Backward& step) -> Gradients {
      const Tensor on_diagonal = eye(shape[0], shape[1], {Dtype::Bool, step.grad().device()});
      return {where(on_diagonal, step.grad(), 0)};
    };
    record(result, {"TraceBackward0", {input}, {}, backward});
  }
  return result;
}

Tensor cross(const Tensor& left, const Tensor& right, std::optional<int64_t> dim) {
  const int64_t axis = dim ? *dim : first_axis_of_three(left);
  check_same_device(left, right, "other", "linalg_cross");
  if (left.dim() != right.dim()) {
    fail("linalg.cross: inputs must have the same number of dimensions.");
  }
  if (left.size(axis) != 3 || right.size(axis) != 3) {
    fail("linalg.cross: inputs dimension {} must have length 3. Got {} and {}", axis,
         left.size(axis), right.size(axis));
  }
  broadcast_shapes(left.shape(), right.shape());
  refuse_bool(left, "cross");
  expect_dtype(right, left.dtype());
  Tensor result = cross_values(left, right, axis);
  if (needs_graph(left, right)) {
    const auto backward = [axis](const Backward& step) -> Gradients {
      return {step.needs(0) ? cross(step.saved(1), step.grad(), axis) : Tensor(),
              step.needs(1) ? cross(step.grad(), step.saved(0), axis) : Tensor()};
    };
    Tensors saved{right.requires_grad() ? left : Tensor(), left.requires_grad() ? right : Tensor()};
    record(result, {"LinalgCrossBackward0", {left, right}, std::move(saved), backward});
  }
  return result;
}

}  // namespace stridelab::ops
