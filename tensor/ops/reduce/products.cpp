// The derivative of a product divides by the cell. Where a cell is zero it has to multiply the
// others together instead.

#include "tensor/ops/copying.h"
#include "tensor/ops/dtype_errors.h"
#include "tensor/ops/graph.h"
#include "tensor/ops/joining.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/rearranging.h"
#include "tensor/ops/reduce/reduction.h"
#include "tensor/ops/views.h"

namespace stridelab::ops {
namespace {

bool has_zero(const Tensor& input) {
  return !input.is_meta() && !all(input).item().to_bool();
}

// Moves cells `distance` places towards the start of the axis, or the end if it is negative.
Tensor shifted(const Tensor& input, int64_t axis, int64_t distance, Scalar filler) {
  Dims gap_shape = input.shape();
  gap_shape[axis] = std::abs(distance);
  const Tensor gap = full(gap_shape, filler, options_of(input));
  return distance > 0 ? cat({slice(input, axis, distance, {}), gap}, axis)
                      : cat({gap, slice(input, axis, {}, distance)}, axis);
}

Tensor product_before(const Tensor& input, int64_t axis) {
  return cumprod(shifted(input, axis, -1, 1), axis);
}

Tensor product_of_others(const Tensor& input, int64_t axis) {
  const Tensor after = flip(product_before(flip(input, {axis}), axis), {axis});
  return product_before(input, axis) * after;
}

Tensor prod_gradient(const Backward& step, const Reduction& reduction) {
  const Tensor input = to(step.saved(0), step.grad().dtype());
  const Tensor result = step.saved(1);
  if (input.dim() == 0) {
    return step.grad();
  }
  const Tensor grad = reduction.restore(step.grad());
  if (!has_zero(input)) {
    return grad * (reduction.restore(result) / input);
  }
  // Two zeros make every derivative zero, even beside an infinity.
  const bool is_total = reduction.length() == input.numel();
  if (is_total && !context().grad_enabled && sum(eq(input, 0)).item().to_int() > 1) {
    return zeros_like(input);
  }
  if (reduction.axes().size() == 1) {
    return grad * product_of_others(input, reduction.axes()[0]);
  }
  return grad * reshape(product_of_others(flatten(input), 0), input.shape());
}

Tensor cumprod_gradient(const Backward& step, int64_t axis) {
  const Tensor input = to(step.saved(0), step.grad().dtype());
  const Tensor result = step.saved(1);
  if (input.numel() == 0 || axis_length(input, axis) == 1) {
    return step.grad();
  }
  if (!has_zero(input)) {
    return flip(cumsum(flip(result * step.grad(), {axis}), axis), {axis}) / input;
  }
  // Solves later[i] = grad[i] + input[i + 1] * later[i + 1], doubling the reach each round.
  Tensor later = step.grad();
  Tensor factors = shifted(input, axis, 1, 0);
  for (int64_t reach = 1; reach < input.size(axis); reach *= 2) {
    later = later + factors * shifted(later, axis, reach, 0);
    factors = factors * shifted(factors, axis, reach, 0);
  }
  return product_before(input, axis) * later;
}

}  // namespace

Tensor prod(const Tensor& input, std::optional<int64_t> dim, bool keepdim,
            std::optional<Dtype> dtype) {
  const Reduction reduction = Reduction::along(input, dim, keepdim);
  const Dtype result_dtype = accumulation_dtype(input, dtype);
  Tensor result = reduction.length() == 0
                      ? ones(reduction.result_shape(), {result_dtype, input.device()})
                      : fold(converted(input, result_dtype), reduction, {RowOp::Product}).values;
  if (needs_graph(input)) {
    const auto backward = [reduction](const Backward& step) {
      return Gradients{prod_gradient(step, reduction)};
    };
    record(result, {dim ? "ProdBackward1" : "ProdBackward0", {input}, {input, result}, backward});
  }
  return result;
}

Tensor cumprod(const Tensor& input, int64_t dim, std::optional<Dtype> dtype) {
  const int64_t axis = wrap_dim(dim, input.dim());
  if (dtype == Dtype::Bool && input.dim() != 0 && input.numel() != 0) {
    fail_unimplemented("cumprod_out_cpu", Dtype::Bool);
  }
  const Tensor factors = converted(input, accumulation_dtype(input, dtype));
  Tensor result =
      map_rows(factors, axis, axis_length(input, axis), {RowOp::CumulativeProduct}).values;
  if (needs_graph(input)) {
    const auto backward = [axis](const Backward& step) {
      return Gradients{cumprod_gradient(step, axis)};
    };
    record(result, {"CumprodBackward0", {input}, {input, result}, backward});
  }
  return result;
}

}  // namespace stridelab::ops
