#include <cmath>

#include "tensor/base/error.h"
#include "tensor/ops/creation.h"
#include "tensor/ops/graph.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/reduce/reduction.h"

namespace stridelab::ops {
namespace {

void check_dtypes(std::string_view op_name, const Tensor& input, std::optional<Dtype> dtype) {
  if (!is_floating(input.dtype())) {
    fail("{}: Expected a floating point or complex tensor as input. Got {}", op_name,
         scalar_type_name(input.dtype()));
  }
  if (dtype && !is_floating(*dtype)) {
    fail("{}: dtype should be floating point or complex, but got {}", op_name,
         scalar_type_name(*dtype));
  }
  if (dtype && promote_types(input.dtype(), *dtype) != *dtype) {
    fail(
        "{}: the dtype of the input ({}) should be convertible without narrowing to the specified "
        "dtype ({})",
        op_name, scalar_type_name(input.dtype()), scalar_type_name(*dtype));
  }
}

void check_has_identity(const Tensor& input, double order, const OptionalDims& dims) {
  if (input.numel() != 0 || (order >= 0 && !std::isinf(order))) {
    return;
  }
  if (!dims || dims->empty()) {
    fail(
        "linalg.vector_norm cannot compute the {:g} norm on an empty tensor because the operation "
        "does not have an identity",
        order);
  }
  for (const int64_t dim : *dims) {
    if (input.size(dim) == 0) {
      fail(
          "linalg.vector_norm cannot compute the {:g} norm on the dimension {}because this "
          "dimension is empty and the operation does not have an identity",
          order, dim);
    }
  }
}

void check_matrix(const Tensor& input, const Dims& dims, std::optional<Dtype> dtype) {
  if (input.dim() < 2) {
    fail("linalg.matrix_norm: The input tensor A must have at least 2 dimensions.");
  }
  check_dtypes("linalg.matrix_norm", input, dtype);
  if (dims.size() != 2) {
    std::string listed;
    for (const int64_t dim : dims) {
      listed += text("{}{}", listed.empty() ? "" : " ", dim);
    }
    fail("linalg.matrix_norm: dim must be a 2-tuple. Got {}", listed);
  }
  if (wrap_dim(dims[0], input.dim()) == wrap_dim(dims[1], input.dim())) {
    fail("linalg.matrix_norm: dims must be different. Got {}", tuple_text(dims));
  }
}

Tensor plain_norm(const Tensor& input, const Reduction& reduction, double order) {
  // Every norm of a single cell is its size, which a power and a root would only blur.
  if (reduction.length() == 1 && order != 0) {
    order = 1;
  }
  return reduction.length() == 0 ? zeros(reduction.result_shape(), options_of(input))
                                 : fold(input, reduction, {RowOp::Norm, order}).values;
}

// Where the norm is not differentiable, at zero, PyTorch takes the slope to be zero.
Tensor norm_gradient(const Tensor& result_grad, const Tensor& input, const Tensor& result,
                     const Reduction& reduction, double order) {
  const Tensor grad = reduction.restore(result_grad);
  const Tensor norm = reduction.restore(result);
  if (order == 0) {
    return {};
  }
  if (order == 1) {
    return sign(input) * grad;
  }
  if (order == 2) {
    return grad * where(eq(norm, 0), 0, input / norm);
  }
  if (std::isinf(order)) {
    const Tensor is_source = logical_or(eq(abs(input), norm), isnan(input));
    return sign(input) * (grad / sum(is_source, reduction.axes(), true) * is_source);
  }
  const Tensor slopes = sign(input) * pow(abs(input), order - 1);
  if (order < 1) {
    return where(eq(input, 0), 0, slopes) * grad * pow(norm, 1 - order);
  }
  return slopes * where(eq(norm, 0), 0, grad / pow(norm, order - 1));
}

}  // namespace

Tensor vector_norm(const Tensor& input, double order, const OptionalDims& dims, bool keepdim,
                   std::optional<Dtype> dtype) {
  check_dtypes("linalg.vector_norm", input, std::nullopt);
  check_has_identity(input, order, dims);
  check_dtypes("linalg.vector_norm", input, dtype);
  const Reduction reduction(input, dims, keepdim);
  Tensor result = plain_norm(converted(input, dtype.value_or(input.dtype())), reduction, order);
  if (needs_graph(input)) {
    const auto backward = [reduction, order](const Backward& step) {
      const Tensor cells = step.saved(0);
      return Gradients{norm_gradient(step.grad(), cells, step.saved(1), reduction, order)};
    };
    record(result, {"LinalgVectorNormBackward0", {input}, {input, result}, backward});
  }
  return result;
}

Tensor matrix_norm(const Tensor& input, double order, const Dims& dims, bool keepdim,
                   std::optional<Dtype> dtype) {
  const double size = std::abs(order);
  if (size != 1 && size != 2 && !std::isinf(size)) {
    fail("linalg.matrix_norm: Order {:g} not supported.", order);
  }
  check_matrix(input, dims, dtype);
  if (size == 2) {
    not_supported("the spectral norm of a matrix");
  }
  // Order 1 compares the sums of columns, and infinity those of rows.
  const int64_t summed = wrap_dim(dims[size == 1 ? 0 : 1], input.dim());
  int64_t compared = wrap_dim(dims[size == 1 ? 1 : 0], input.dim());
  if (!keepdim && compared > summed) {
    --compared;
  }
  const Tensor sums = vector_norm(input, 1, Dims{summed}, keepdim, dtype);
  if (order < 0) {
    return amin(sums, Dims{compared}, keepdim);
  }
  return sums.size(compared) == 0
             ? zeros(Reduction::along(sums, compared, keepdim).result_shape(), options_of(sums))
             : amax(sums, Dims{compared}, keepdim);
}

Tensor matrix_norm(const Tensor& input, std::string_view order, const Dims& dims, bool keepdim,
                   std::optional<Dtype> dtype) {
  if (order != "fro" && order != "nuc") {
    fail("linalg.matrix_norm: Order {} not supported.", order);
  }
  check_matrix(input, dims, dtype);
  if (order == "nuc") {
    not_supported("the nuclear norm of a matrix");
  }
  return vector_norm(input, 2, dims, keepdim, dtype);
}

Tensor dist(const Tensor& input, const Tensor& other, double order) {
  const Tensor difference = [&] {
    const NoGrad no_grad;
    return input - other;
  }();
  if (!is_floating(difference.dtype())) {
    fail("norm(): input dtype should be either floating point or complex. Got {} instead.",
         scalar_type_name(difference.dtype()));
  }
  Tensor result = vector_norm(difference, order);
  if (needs_graph(input, other)) {
    const auto backward = [order](const Backward& step) {
      const Tensor cells = step.saved(0) - step.saved(1);
      const Tensor grad =
          norm_gradient(step.grad(), cells, step.saved(2), {cells, {}, false}, order);
      return Gradients{grad, grad.defined() ? -grad : grad};
    };
    record(result, {"DistBackward0", {input, other}, {input, other, result}, backward});
  }
  return result;
}

}  // namespace stridelab::ops
