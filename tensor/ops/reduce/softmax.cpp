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

// The backward pass of softmax and log_softmax, which PyTorch records as one node of its own.
struct SoftmaxRows {
  int64_t axis;
  bool logarithm;

  Tensor row_sum(const Tensor& cells) const { return sum(cells, Dims{axis}, true); }

  Tensor plain_gradient(const Tensor& result_grad, const Tensor& result) const {
    const NoGrad no_grad;
    const Tensor grad = widened(contiguous(result_grad));
    const Tensor output = widened(result);
    const Tensor wide =
        logarithm ? grad - exp(output) * row_sum(grad) : (grad - row_sum(grad * output)) * output;
    return contiguous_as(wide, result.dtype());
  }

  Gradients second_gradients(const Backward& step) const {
    const Tensor outer = step.grad();
    const Tensor grad = step.saved(0);
    const Tensor output = step.saved(1);
    if (logarithm) {
      const Tensor weighted = outer * exp(output);
      return {outer - row_sum(weighted), -row_sum(grad) * weighted};
    }
    return {gradient(outer, output),
            outer * (grad - row_sum(output * grad)) - grad * row_sum(output * outer)};
  }

  Tensor gradient(const Tensor& grad, const Tensor& result) const {
    Tensor input_grad = plain_gradient(grad, result);
    if (needs_graph(grad, result)) {
      const char* node =
          logarithm ? "LogSoftmaxBackwardDataBackward0" : "SoftmaxBackwardDataBackward0";
      record(input_grad,
             {node, {grad, result}, {grad, result}, [rows = *this](const Backward& step) {
                return rows.second_gradients(step);
              }});
    }
    return input_grad;
  }
};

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
      return {SoftmaxRows{axis, logarithm}.gradient(step.grad(), step.saved(0))};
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
