// The kernels only find indices; the values are then gathered from the input.

#include "tensor/base/error.h"
#include "tensor/kernels/copy.h"
#include "tensor/kernels/math.h"
#include "tensor/ops/creation.h"
#include "tensor/ops/dtype_errors.h"
#include "tensor/ops/graph.h"
#include "tensor/ops/indexing.h"
#include "tensor/ops/reduce/reduction.h"
#include "tensor/ops/views.h"

namespace stridelab::ops {
namespace {

RowTask finding(RowOp op, double parameter = 0) {
  return {.op = op, .parameter = parameter, .has_values = false, .has_indices = true};
}

Tensor cells_at(const Tensor& input, int64_t axis, const Tensor& indices) {
  const NoGrad no_grad;
  return gather(input, axis, indices);
}

Tensor copy_with_strides(const Tensor& source, const Dims& shape, const Dims& strides) {
  Tensor result = Tensor::allocate(shape, strides, source.dtype(), source.device());
  kernels::copy(result, source.alias(contiguous_layout(shape)));
  return result;
}

// A sorted tensor keeps the layout of the input.
Tensor laid_out_like(const Tensor& input, const Tensor& sorted) {
  const Dims strides = preserved_strides(input.layout());
  return strides == sorted.strides() ? sorted : copy_with_strides(sorted, input.shape(), strides);
}

Tensor sorting_indices(const Tensor& input, int64_t axis, bool descending, bool stable) {
  const RowTask task =
      finding(descending ? RowOp::SortDescending : RowOp::SortAscending, stable ? 1 : 0);
  return map_rows(input, axis, axis_length(input, axis), task).indices;
}

// One cell of each row along an axis.
ValuesAndIndices pick(const RowTask& task, const char* node, const Tensor& input, int64_t dim,
                      bool keepdim) {
  const int64_t axis = wrap_dim(dim, input.dim());
  const Dims shape = Reduction::along(input, dim, keepdim).result_shape();
  const Tensor indices = map_rows(input, axis, 1, task).indices;
  ValuesAndIndices result{
      copy_with_strides(cells_at(input, axis, indices), shape, contiguous_strides(shape)),
      copy_with_strides(indices, shape, contiguous_strides(shape))};
  record_selection(node, input, axis, result);
  return result;
}

void check_rows(const Tensor& input, int64_t dim, std::string_view op_name) {
  Reduction::along(input, dim, false).require_cells(op_name);
}

void refuse_bool(const Tensor& input, std::string_view kernel) {
  if (input.dtype() == Dtype::Bool && input.numel() != 0 && input.dim() != 0) {
    fail_unimplemented(kernel, Dtype::Bool);
  }
}

Tensor plain_median(RowOp op, const Tensor& input) {
  const NoGrad no_grad;
  if (input.numel() == 0) {
    return converted(full({}, math::kNan<double>, {Dtype::Float32, input.device()}), input.dtype());
  }
  const Tensor cells = flatten(input);
  refuse_bool(cells, "median_cpu");
  return pick(finding(op), "", cells, 0, false).values;
}

Tensor median_of_all(RowOp op, const char* node, const Tensor& input) {
  Tensor result = plain_median(op, input);
  record_shared_value(node, input, result);
  return result;
}

ValuesAndIndices median_along(RowOp op, const char* node, const Tensor& input, int64_t dim,
                              bool keepdim) {
  check_rows(input, dim, "median()");
  refuse_bool(input.dim() == 0 ? unsqueeze(input, 0) : input, "median_out");
  return pick(finding(op), node, input, dim, keepdim);
}

}  // namespace

ValuesAndIndices sort(const Tensor& input, int64_t dim, bool descending,
                      std::optional<bool> stable) {
  const int64_t axis = wrap_dim(dim, input.dim());
  const Tensor indices = sorting_indices(input, axis, descending, stable.value_or(false));
  ValuesAndIndices result{laid_out_like(input, cells_at(input, axis, indices)),
                          laid_out_like(input, indices)};
  record_selection(stable ? "SortBackward1" : "SortBackward0", input, axis, result);
  return result;
}

Tensor argsort(const Tensor& input, int64_t dim, bool descending, bool stable) {
  return laid_out_like(input,
                       sorting_indices(input, wrap_dim(dim, input.dim()), descending, stable));
}

ValuesAndIndices topk(const Tensor& input, int64_t k, int64_t dim, bool largest, bool sorted) {
  const int64_t axis = wrap_dim(dim, input.dim());
  if (k < 0 || k > axis_length(input, axis)) {
    fail("selected index k out of range");
  }
  if (input.dtype() == Dtype::Bool) {
    fail("topk does not support bool dtypes on CPU");
  }
  const RowTask task = finding(largest ? RowOp::Largest : RowOp::Smallest, sorted ? 1 : 0);
  const Tensor indices = map_rows(input, axis, k, task).indices;
  ValuesAndIndices result{cells_at(input, axis, indices), indices};
  record_selection("TopkBackward0", input, axis, result);
  return result;
}

ValuesAndIndices kthvalue(const Tensor& input, int64_t k, int64_t dim, bool keepdim) {
  const int64_t axis = wrap_dim(dim, input.dim());
  check_rows(input, dim, "kthvalue()");
  if (k < 1 || k > axis_length(input, axis)) {
    fail("kthvalue(): selected number k out of range for dimension {}", axis);
  }
  refuse_bool(input, "kthvalue_cpu");
  const RowTask task = finding(RowOp::Kth, static_cast<double>(k - 1));
  return pick(task, "KthvalueBackward0", input, dim, keepdim);
}

Tensor median(const Tensor& input) {
  return median_of_all(RowOp::Median, "MedianBackward0", input);
}

ValuesAndIndices median(const Tensor& input, int64_t dim, bool keepdim) {
  return median_along(RowOp::Median, "MedianBackward1", input, dim, keepdim);
}

Tensor nanmedian(const Tensor& input) {
  return median_of_all(RowOp::NanMedian, "NanmedianBackward0", input);
}

ValuesAndIndices nanmedian(const Tensor& input, int64_t dim, bool keepdim) {
  return median_along(RowOp::NanMedian, "NanmedianBackward1", input, dim, keepdim);
}

ValuesAndIndices mode(const Tensor& input, int64_t dim, bool keepdim) {
  check_rows(input, dim, "mode()");
  return pick(finding(RowOp::Mode), "ModeBackward0", input, dim, keepdim);
}

}  // namespace stridelab::ops
