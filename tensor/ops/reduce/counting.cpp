#include <algorithm>
#include <limits>

#include "tensor/base/error.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/dtype_errors.h"
#include "tensor/ops/graph.h"
#include "tensor/ops/indexing.h"
#include "tensor/ops/joining.h"
#include "tensor/ops/pointwise/formulas.h"
#include "tensor/ops/reduce/reduction.h"
#include "tensor/ops/views.h"

namespace stridelab::ops {
namespace {

// The order that sorts a matrix's rows as words: stable sorts by each column, from the last.
Tensor dictionary_order(const Tensor& rows, Tensor order) {
  for (int64_t column = rows.size(1) - 1; column >= 0; --column) {
    const Tensor keys = index_select(select(rows, 1, column), 0, order);
    order = index_select(order, 0, argsort(keys));
  }
  return order;
}

// Groups the equal slices of `input` along an axis.
UniqueValues group_slices(const Tensor& input, int64_t axis, bool sort_first) {
  const TensorOptions index_options{Dtype::Int64, input.device()};
  const int64_t count = input.size(axis);
  if (count == 0) {
    return {clone(input), zeros({0}, index_options), zeros({0}, index_options)};
  }
  const Tensor rows = reshape(movedim(input, {axis}, {0}), {count, -1});
  const Tensor as_given = arange(0, count, 1, index_options);
  const Tensor order = sort_first ? dictionary_order(rows, as_given) : as_given;
  const Tensor ordered = index_select(rows, 0, order);

  const Tensor differs = any(ne(slice(ordered, 0, 1, {}), slice(ordered, 0, {}, -1)), Dims{1});
  const Tensor starts_group = cat({ones({1}, options_of(differs)), differs});
  const Tensor starts = flatten(nonzero(starts_group));
  const Tensor slices =
      index_select(movedim(input, {axis}, {0}), 0, index_select(order, 0, starts));
  return {clone(movedim(contiguous(slices), {0}, {axis})),
          scatter(as_given, 0, order, cumsum(starts_group, 0) - 1),
          diff(starts, 1, 0, {}, full({1}, count, index_options))};
}

void check_empty_axes(const Tensor& input, int64_t dim) {
  const auto empty_axes = std::count(input.shape().begin(), input.shape().end(), 0);
  if (input.size(dim) == 0 && empty_axes > 1) {
    fail("Number of zero sized dimensions is more than one, so unique cannot be applied ");
  }
  if (input.size(dim) != 0 && empty_axes > 0) {
    fail("There are 0 sized dimensions, and they aren't selected, so unique cannot be applied");
  }
}

UniqueValues group(const Tensor& input, std::optional<int64_t> dim, bool sort_first) {
  const NoGrad no_grad;
  if (dim) {
    check_empty_axes(input, *dim);
    return group_slices(input, wrap_dim(*dim, input.dim()), sort_first);
  }
  UniqueValues groups = group_slices(flatten(input), 0, sort_first);
  groups.inverse = clone(reshape(groups.inverse, input.shape()));
  return groups;
}

UniqueValues without_derivative(const char* node, const char* op_name, const Tensor& input,
                                UniqueValues groups) {
  if (needs_graph(input)) {
    const auto backward = [op_name](const Backward& /*step*/) -> Gradients {
      fail(ErrorKind::NotImplementedError, "the derivative for '{}' is not implemented.", op_name);
    };
    record(groups.values, {node, {input}, {}, backward});
  }
  return groups;
}

Tensor count_bins(const Tensor& input, const Tensor& weights, int64_t minlength) {
  const NoGrad no_grad;
  if (input.dim() == 1 && input.numel() == 0) {
    return zeros({minlength}, {Dtype::Int64, input.device()});
  }
  if (input.dim() != 1 || min(input).item().to_int() < 0) {
    fail("bincount only supports 1-d non-negative integral inputs.");
  }
  if (weights.defined() && weights.shape() != input.shape()) {
    fail("weights should be 1-d and have the same length as input");
  }
  const int64_t largest = max(input).item().to_int();
  if (largest == std::numeric_limits<int64_t>::max()) {
    fail("maximum value of input overflowed, it should be < {0} but got {0}", largest);
  }
  const Tensor terms =
      weights.defined()
          ? to(weights, weights.dtype() == Dtype::Float32 ? Dtype::Float32 : Dtype::Float64)
          : ones(input.shape(), {Dtype::Int64, input.device()});
  const Tensor bins = zeros({std::max(largest + 1, minlength)}, options_of(terms));
  return scatter(bins, 0, to(input, Dtype::Int64), terms, ScatterMode::Add);
}

}  // namespace

UniqueValues unique(const Tensor& input, std::optional<int64_t> dim) {
  return without_derivative(dim ? "UniqueDimBackward0" : "Unique2Backward0",
                            dim ? "unique_dim" : "_unique2", input, group(input, dim, true));
}

UniqueValues unique_consecutive(const Tensor& input, std::optional<int64_t> dim) {
  return without_derivative("UniqueConsecutiveBackward0", "unique_consecutive", input,
                            group(input, dim, false));
}

Tensor bincount(const Tensor& input, const Tensor& weights, int64_t minlength) {
  if (!is_integer(input.dtype())) {
    fail_unimplemented("bincount_cpu", input.dtype());
  }
  if (minlength < 0) {
    fail("minlength should be >= 0");
  }
  Tensor result = count_bins(input, weights, minlength);
  if (needs_graph(weights)) {
    const auto backward = [](const Backward& /*step*/) -> Gradients {
      fail("derivative for aten::bincount is not implemented");
    };
    record(result, {pointwise::kNoDerivative, {weights}, {}, backward});
  }
  return result;
}

}  // namespace stridelab::ops
