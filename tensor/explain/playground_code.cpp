#include "tensor/explain/playground_code.h"

#include <algorithm>

#include "tensor/base/text.h"
#include "tensor/explain/figure.h"
#include "tensor/rules/broadcast.h"

namespace stridelab::explain {
namespace {

// Counts are doubles here, since typed sizes may multiply to more than 64 bits.
constexpr double kMostNumberedCells = 2048;
constexpr double kMostRealCells = 4e6;

double cell_count(const Dims& shape) {
  double count = 1;
  for (const int64_t size : shape) {
    count *= static_cast<double>(size);
  }
  return count;
}

double span_of(const Dims& shape, const Dims& strides) {
  double span = 1;
  for (int64_t axis = 0; axis < shape.size(); ++axis) {
    span += static_cast<double>(shape[axis] - 1) * static_cast<double>(strides[axis]);
  }
  return shape.contains(0) ? 0 : span;
}

bool is_binary(const ShapeProblem& problem) {
  return problem.operation == ShapeOperation::Broadcast ||
         problem.operation == ShapeOperation::Matmul;
}

double result_count(const ShapeProblem& problem) {
  Dims left = problem.left;
  Dims right = problem.right;
  double matrix = 1;
  if (problem.operation == ShapeOperation::Matmul && left.size() > 1 && right.size() > 1) {
    matrix = cell_count({left[left.size() - 2], right.back()});
    left = left.slice(0, left.size() - 2);
    right = right.slice(0, right.size() - 2);
  }
  const BroadcastPlan plan = plan_broadcast(left, right);
  return plan.error ? 0 : matrix * cell_count(plan.result);
}

Dims seen_shape(const ShapeProblem& problem) {
  Dims shape = problem.left;
  if (problem.transposed) {
    std::swap(shape[shape.size() - 2], shape.back());
  }
  return shape;
}

bool needs_meta(const ShapeProblem& problem) {
  double largest = cell_count(problem.left);
  if (is_binary(problem)) {
    largest = std::max({largest, cell_count(problem.right), result_count(problem)});
  } else if (problem.strides) {
    largest = std::max(largest, span_of(seen_shape(problem), *problem.strides));
  }
  return largest > kMostRealCells;
}

std::string arguments(const Dims& shape) {
  return shape.empty() ? "()" : joined(shape, ", ");
}

std::string options(Dtype dtype, bool meta) {
  return (dtype == Dtype::Float32 ? "" : text(", dtype=torch.{}", dtype_name(dtype))) +
         (meta ? ", device=\"meta\"" : "");
}

std::string creation(const Dims& shape, Dtype dtype, bool meta) {
  const double count = cell_count(shape);
  const bool has_negative_size =
      std::any_of(shape.begin(), shape.end(), [](int64_t size) { return size < 0; });
  if (meta || has_negative_size || count > kMostNumberedCells || count < 2 ||
      element_size(dtype) == 1) {
    return text("torch.{}({}{})", meta ? "empty" : "ones", arguments(shape), options(dtype, meta));
  }
  const std::string numbers = text("torch.arange({}{}{})", product(shape),
                                   dtype == Dtype::Float32 ? ".0" : "", options(dtype, false));
  return shape.size() == 1 ? numbers : text("{}.view({})", numbers, arguments(shape));
}

std::string reshaped_input(const ShapeProblem& problem, bool meta) {
  if (problem.strides) {
    const Dims shape = seen_shape(problem);
    const double span = span_of(shape, *problem.strides);
    if (span > kMostNumberedCells || span < 0) {
      return text("x = torch.empty_strided({}, {}{})\n", tuple_text(shape),
                  tuple_text(*problem.strides), options(problem.dtype, meta));
    }
    return text("base = {}\nx = base.as_strided({}, {})\n",
                creation({static_cast<int64_t>(span)}, problem.dtype, meta), tuple_text(shape),
                tuple_text(*problem.strides));
  }
  const std::string made = creation(problem.left, problem.dtype, meta);
  return problem.transposed ? text("base = {}\nx = base.transpose(-2, -1)\n", made)
                            : text("x = {}\n", made);
}

}  // namespace

std::string code_for(const ShapeProblem& problem) {
  const bool meta = needs_meta(problem);
  if (is_binary(problem)) {
    return text("import torch\n\na = {}\nb = {}\nout = a {} b\nprint(out.shape)\n",
                creation(problem.left, problem.dtype, meta),
                creation(problem.right, problem.dtype, meta),
                problem.operation == ShapeOperation::Matmul ? "@" : "+");
  }
  return text("import torch\n\n{}out = x.{}({})\nprint(out.shape, out.stride())\n",
              reshaped_input(problem, meta),
              problem.operation == ShapeOperation::View ? "view" : "reshape",
              arguments(problem.right));
}

}  // namespace stridelab::explain
