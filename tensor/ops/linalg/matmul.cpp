// matmul carries out the plan of rules/matmul.h with the same views and products as PyTorch,
// since the graph that they leave is visible.

#include "tensor/ops/matmul.h"

#include "tensor/base/error.h"
#include "tensor/core/observer.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/graph.h"
#include "tensor/ops/linalg/joined.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/views.h"
#include "tensor/rules/matmul.h"

namespace stridelab::ops {
namespace {

Dims leading_axes(const Tensor& tensor) {
  return tensor.shape().slice(0, tensor.dim() - 1);
}

Tensor as_rows(const Tensor& tensor) {
  return reshape(tensor, {product(leading_axes(tensor)), tensor.size(-1)});
}

// PyTorch squeezes the product in place, so the result is no view.
Tensor drop_first_axis(const Tensor& row) {
  Tensor result = row.alias(contiguous_layout({row.size(1)}));
  if (needs_graph(row)) {
    record(result, {"SqueezeBackward4", {row}, {}, [](const Backward& step) -> Gradients {
                      return {unsqueeze(step.grad(), 0)};
                    }});
  }
  return result;
}

Tensor multiply_rows(const Tensor& batched, const Tensor& small) {
  const Tensor rows = as_rows(batched);
  if (small.dim() == 1) {
    return unsafe_view(mv(rows, small), leading_axes(batched));
  }
  return unsafe_view(mm(rows, small), joined({leading_axes(batched), {small.size(1)}}));
}

Tensor folded(const Tensor& left, const Tensor& right) {
  if (left.dim() > right.dim()) {
    return multiply_rows(left, right);
  }
  const Tensor batched = transpose(right, -2, -1);
  if (left.dim() == 1) {
    return multiply_rows(batched, left);
  }
  return contiguous(transpose(multiply_rows(batched, t(left)), -2, -1));
}

Tensor batched(const MatmulPlan& plan, const Tensor& left, const Tensor& right) {
  const Dims& batch = plan.batch.result;
  const auto stacked = [&batch](const Tensor& operand, const Dims& item) {
    return reshape(expand(operand, joined({batch, item})), joined({{product(batch)}, item}));
  };
  const Tensor lefts = stacked(left, {plan.rows, plan.left_inner});
  if (right.dim() == 1) {
    const Tensor columns = unsqueeze(stacked(right, {plan.right_inner}), 2);
    return unsafe_view(squeeze(bmm(lefts, columns), -1), plan.result);
  }
  return unsafe_view(bmm(lefts, stacked(right, {plan.right_inner, plan.columns})), plan.result);
}

// Whether one addmm can add the bias: it must be the same for every row.
bool is_row_bias(const Tensor& bias) {
  int64_t long_axes = 0;
  for (const int64_t size : bias.shape()) {
    long_axes += size != 1 ? 1 : 0;
  }
  return bias.is_contiguous() && (bias.dim() == 1 || long_axes == 1);
}

}  // namespace

Tensor matmul(const Tensor& left, const Tensor& right) {
  report_rule(ShapeRule::Matmul, {}, left, right);
  const MatmulPlan plan =
      plan_matmul({left.layout(), left.requires_grad()}, {right.layout(), right.requires_grad()});
  // dot looks at dtypes before sizes, so it raises its own errors.
  if (plan.error && plan.method != MatmulMethod::Dot) {
    fail("{}", *plan.error);
  }
  switch (plan.method) {
    case MatmulMethod::Dot:
      return dot(left, right);
    case MatmulMethod::MatrixVector:
      return mv(left, right);
    case MatmulMethod::VectorMatrix:
      return drop_first_axis(mm(unsqueeze(left, 0), right));
    case MatmulMethod::MatrixMatrix:
      return mm(left, right);
    case MatmulMethod::Folded:
      return folded(plan.squeeze_left ? squeeze(left, 0) : left,
                    plan.squeeze_right ? squeeze(right, 0) : right);
    case MatmulMethod::Batched:
      break;
  }
  return batched(plan, left, right);
}

Tensor linear(const Tensor& input, const Tensor& weight, const Tensor& bias) {
  if (input.dim() == 0 || weight.dim() == 0) {
    fail("both arguments to linear need to be at least 1D, but they are {}D and {}D", input.dim(),
         weight.dim());
  }
  if (!bias.defined()) {
    return matmul(input, t(weight));
  }
  if (input.dim() == 2) {
    return addmm(bias, input, t(weight));
  }
  if (input.is_contiguous() && is_row_bias(bias)) {
    const Tensor rows = as_rows(input);
    const Tensor result = addmm(bias, rows, t(weight));
    return view(result, joined({leading_axes(input), {result.size(1)}}));
  }
  return add_(matmul(input, t(weight)), bias);
}

Tensor matrix_power(const Tensor& input, int64_t exponent) {
  if (input.dim() < 2) {
    fail("linalg.matrix_power: The input tensor A must have at least 2 dimensions.");
  }
  const int64_t size = input.size(-1);
  if (input.size(-2) != size) {
    fail(
        "linalg.matrix_power: A must be batches of square matrices, but they are {} by {} matrices",
        input.size(-2), size);
  }
  if (exponent < 0) {
    not_supported("torch.matrix_power with a negative exponent");
  }
  if (exponent <= 1) {
    const Tensor result = clone(input, MemoryFormat::Contiguous);
    return exponent == 1 ? result : copy_(result, eye(size, size, options_of(input)));
  }
  if (exponent == 3) {
    return matmul(matmul(input, input), input);
  }
  Tensor result;
  for (Tensor square = input;; square = matmul(square, square)) {
    if (exponent % 2 == 1) {
      result = result.defined() ? matmul(result, square) : square;
    }
    exponent /= 2;
    if (exponent == 0) {
      return result;
    }
  }
}

}  // namespace stridelab::ops
