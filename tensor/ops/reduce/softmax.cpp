#include "tensor/base/error.h"
#include "tensor/kernels/copy.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/dtype_errors.h"
#include "tensor/ops/graph.h"
#include "tensor/ops/pointwise/formulas.h"
#include "tensor/ops/reduce/reduction.h"
#include "tensor/ops/views.h"

namespace stridelab::ops {
namespace {

using pointwise::widened;

// Subtracting the largest cell first keeps exp from overflowing.
Tensor plain_logsumexp(const Tensor& input, const Reduction& reduction) {
  const NoGrad no_grad;
  if (input.numel() == 0) {
    return reshape(log(sum(input, reduction.axes())), reduction.result_shape());
  }
  const Tensor largest = amax(input, reduction.axes(), true);
  const Tensor shift = where(isinf(largest), 0, largest);
  const Tensor kept = log(sum(exp(input - shift), reduction.axes(), true)) + shift;
  return reshape(kept, reduction.result_shape());
}

Tensor normalize_rows(RowOp op, const Tensor& original, int64_t dim, std::optional<Dtype> dtype) {
  const bool logarithm = op == RowOp::LogSoftmax;
  const Tensor input = to(original, dtype.value_or(original.dtype()));
  const int64_t axis = wrap_dim(dim, input.dim());
  const bool is_last_axis = axis >= input.dim() - 1;
  if (!is_floating(input.dtype()) && input.numel() != 0) {
    fail_unimplemented(
        text("{}softmax_{}kernel_impl", logarithm ? "log_" : "", is_last_axis ? "lastdim_" : ""),
        input.dtype());
  }
  Tensor result =
      map_rows(input, axis, axis_length(input, axis), {.op = op, .rounds_steps = is_last_axis})
          .values;
  if (needs_graph(input)) {
    const auto backward = [axis, logarithm](const Backward& step) -> Gradients {
      const Tensor output = widened(step.saved(0));
      const Tensor grad = widened(contiguous(step.grad()));
      if (logarithm) {
        return {grad - exp(output) * sum(grad, Dims{axis}, true)};
      }
      return {(grad - sum(grad * output, Dims{axis}, true)) * output};
    };
    const char* node = logarithm ? "LogSoftmaxBackward0" : "SoftmaxBackward0";
    record(result, {node, {input}, {result}, backward});
  }
  return result;
}

}  // namespace

Tensor logsumexp(const Tensor& input, const Dims& dims, bool keepdim) {
  const Reduction reduction(input, dims, keepdim);
  if (dims.empty() && !keepdim && input.dim() != 0 && input.numel() != 0) {
    fail("output with shape [] doesn't match the broadcast shape {}",
         list_text(reduction.kept_shape()));
  }
  const Dtype dtype = is_floating(input.dtype()) ? input.dtype() : context().default_dtype;
  Tensor result = Tensor::allocate(reduction.result_shape(), dtype, input.device());
  kernels::copy(result, plain_logsumexp(converted(input, dtype), reduction));
  if (needs_graph(input)) {
    const auto backward = [reduction](const Backward& step) {
      const Tensor cells = step.saved(0);
      const Tensor shares = exp(cells - reduction.restore(step.saved(1)));
      return Gradients{reduction.restore(step.grad()) * shares};
    };
    record(result, {"LogsumexpBackward0", {input}, {input, result}, backward});
  }
  return result;
}

Tensor softmax(const Tensor& input, int64_t dim, std::optional<Dtype> dtype) {
  return normalize_rows(RowOp::Softmax, input, dim, dtype);
}

Tensor log_softmax(const Tensor& input, int64_t dim, std::optional<Dtype> dtype) {
  return normalize_rows(RowOp::LogSoftmax, input, dim, dtype);
}

}  // namespace stridelab::ops
