#include <algorithm>

#include "tensor/base/error.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/dtype_errors.h"
#include "tensor/ops/graph.h"
#include "tensor/ops/indexing.h"
#include "tensor/ops/joining.h"
#include "tensor/ops/pointwise/formulas.h"
#include "tensor/ops/rearranging.h"
#include "tensor/ops/reduce/reduction.h"
#include "tensor/ops/views.h"

namespace stridelab::ops {
namespace {

ValuesAndIndices scan(const Tensor& input, int64_t axis, const RowTask& task) {
  return map_rows(input, axis, axis_length(input, axis), task);
}

ValuesAndIndices running_extreme(RowOp op, const char* node, const Tensor& input, int64_t dim) {
  if (input.dim() == 0 && dim != 0 && dim != -1) {
    fail(ErrorKind::IndexError, "{}(): Expected reduction dim -1 or 0 for scalar but got {}",
         op == RowOp::CumulativeMax ? "cummax" : "cummin", dim);
  }
  const int64_t axis = wrap_dim(dim, input.dim());
  ValuesAndIndices result = scan(input, axis, {.op = op, .has_indices = true});
  if (needs_graph(input)) {
    const auto backward = [axis](const Backward& step) {
      const Tensor indices = step.saved(1);
      const Tensor nothing = zeros(step.saved(0).shape(), options_of(step.grad()));
      return Gradients{scatter(nothing, axis, indices, step.grad(), ScatterMode::Add)};
    };
    record(result.values, {node, {input}, {input, result.indices}, backward});
  }
  return result;
}

// The sum over j >= i of grad[j] * exp(input[i] - result[j]), for the positive part of `grad`.
// It is taken among logarithms, where nothing overflows.
Tensor positive_share(const Tensor& grad, const Tensor& input, const Tensor& result, int64_t axis) {
  const Tensor counts = gt(grad, 0);
  const double lowest = -pointwise::largest_finite(grad.dtype());
  const Tensor logarithms = where(counts, log(where(counts, grad, 1)), lowest) - result;
  return exp(flip(logcumsumexp(flip(logarithms, {axis}), axis), {axis}) + input);
}

void check_addition(const Tensor& input, const Tensor& addition, int64_t axis) {
  if (addition.dim() != input.dim()) {
    fail("diff expects prepend or append to be the same dimension as input");
  }
  for (int64_t other = 0; other < input.dim(); ++other) {
    if (other != axis && addition.size(other) != input.size(other)) {
      fail(
          "diff expects the shape of tensor to prepend or append to match that of input except "
          "along the differencing dimension; input.size({0}) = {1}, but got tensor.size({0}) = {2}",
          other, input.size(other), addition.size(other));
    }
  }
}

}  // namespace

Tensor cumsum(const Tensor& input, int64_t dim, std::optional<Dtype> dtype) {
  const int64_t axis = wrap_dim(dim, input.dim());
  if (dtype == Dtype::Bool && input.dim() != 0 && input.numel() != 0) {
    fail_unimplemented("cumsum_out_cpu", Dtype::Bool);
  }
  const Tensor terms = converted(input, accumulation_dtype(input, dtype));
  Tensor result = scan(terms, axis, {RowOp::CumulativeSum}).values;
  if (needs_graph(input)) {
    const auto backward = [axis](const Backward& step) {
      return Gradients{flip(cumsum(flip(step.grad(), {axis}), axis), {axis})};
    };
    record(result, {"CumsumBackward0", {input}, {}, backward});
  }
  return result;
}

Tensor logcumsumexp(const Tensor& input, int64_t dim) {
  const int64_t axis = wrap_dim(dim, input.dim());
  if (!is_floating(input.dtype())) {
    fail_unimplemented("logcumsumexp_out_cpu", input.dtype());
  }
  Tensor result = scan(input, axis, {RowOp::CumulativeLogSumExp}).values;
  if (needs_graph(input)) {
    const auto backward = [axis](const Backward& step) {
      const Tensor cells = step.saved(0);
      const Tensor totals = step.saved(1);
      return Gradients{positive_share(step.grad(), cells, totals, axis) -
                       positive_share(-step.grad(), cells, totals, axis)};
    };
    record(result, {"LogcumsumexpBackward0", {input}, {input, result}, backward});
  }
  return result;
}

ValuesAndIndices cummax(const Tensor& input, int64_t dim) {
  return running_extreme(RowOp::CumulativeMax, "CummaxBackward0", input, dim);
}

ValuesAndIndices cummin(const Tensor& input, int64_t dim) {
  return running_extreme(RowOp::CumulativeMin, "CumminBackward0", input, dim);
}

Tensor diff(const Tensor& input, int64_t n, int64_t dim, const Tensor& prepend,
            const Tensor& append) {
  if (input.dim() == 0) {
    fail("diff expects input to be at least one-dimensional");
  }
  if (n < 0) {
    fail("order must be non-negative but got {}", n);
  }
  Tensors parts;
  for (const Tensor& part : {prepend, input, append}) {
    if (part.defined()) {
      if (!part.is_same(input)) {
        check_addition(input, part, wrap_dim(dim, input.dim()));
      }
      parts.push_back(part);
    }
  }
  if (n == 0) {
    return copy_(allocate_like(input), input);
  }
  Tensor result = parts.size() == 1 ? input : cat(parts, dim);
  for (int64_t round = std::min(n, result.size(dim)); round > 0; --round) {
    const int64_t length = result.size(dim) - 1;
    const Tensor earlier = narrow(result, dim, 0, length);
    const Tensor later = narrow(result, dim, 1, length);
    result = result.dtype() == Dtype::Bool ? ne(later, earlier) : later - earlier;
  }
  return result;
}

}  // namespace stridelab::ops
