// Every operand gets one axis for each index of the equation. Pairs then contract through bmm.

#include "tensor/rules/einsum.h"

#include <algorithm>

#include "tensor/ops/linalg/joined.h"
#include "tensor/ops/matmul.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/reduce.h"
#include "tensor/ops/views.h"

namespace stridelab::ops {
namespace {

// Takes the diagonals of repeated indices, and adds an axis of size 1 for each missing one.
Tensor aligned(Tensor operand, const Dims& indices, int64_t index_count) {
  Dims axis_of_index = Dims::filled(index_count, -1);
  int64_t axis = 0;
  for (const int64_t index : indices) {
    const int64_t earlier = axis_of_index[index];
    if (earlier < 0) {
      axis_of_index[index] = axis++;
    } else {
      operand = movedim(diagonal(operand, 0, earlier, axis), {-1}, {earlier});
    }
  }
  for (int64_t& position : axis_of_index) {
    if (position < 0) {
      operand = unsqueeze(operand, axis);
      position = axis++;
    }
  }
  return permute(operand, axis_of_index);
}

Dims sizes_of(const Tensor& tensor, const Dims& axes) {
  Dims sizes;
  for (const int64_t axis : axes) {
    sizes.push_back(tensor.size(axis));
  }
  return sizes;
}

// Multiplies and sums over `summed`, which both operands have in full. The rank stays.
Tensor contract(const Tensor& left, const Tensor& right, const Dims& summed) {
  if (summed.empty()) {
    return left * right;
  }
  Dims batch;
  Dims rows;
  Dims columns;
  for (int64_t axis = 0; axis < left.dim(); ++axis) {
    if (!summed.contains(axis)) {
      (left.size(axis) == 1 ? columns : right.size(axis) == 1 ? rows : batch).push_back(axis);
    }
  }
  // Putting the earlier axes into the rows makes the result contiguous more often.
  const bool swap = !rows.empty() && !columns.empty() && columns.back() < rows[0];
  const Tensor& first = swap ? right : left;
  const Tensor& second = swap ? left : right;
  if (swap) {
    std::swap(rows, columns);
  }

  const Dims batch_sizes = sizes_of(first, batch);
  const Dims row_sizes = sizes_of(first, rows);
  const Dims column_sizes = sizes_of(second, columns);
  const int64_t count = product(batch_sizes);
  const int64_t depth = product(sizes_of(first, summed));
  const Dims order = joined({batch, rows, summed, columns});
  const Tensor lefts = reshape(permute(first, order), {count, product(row_sizes), depth});
  const Tensor rights = reshape(permute(second, joined({batch, summed, columns, rows})),
                                {count, depth, product(column_sizes)});

  Dims back = order;
  for (int64_t position = 0; position < order.size(); ++position) {
    back[order[position]] = position;
  }
  const Dims shape = joined({batch_sizes, row_sizes, Dims::filled(summed.size(), 1), column_sizes});
  return permute(view(bmm(lefts, rights), shape), back);
}

// Folds operands[next] into `result`, summing over each index that no later operand has.
Tensor absorb(Tensor result, const Tensors& operands, std::size_t next, int64_t result_rank) {
  Tensor other = operands[next];
  Dims shared;
  Dims only_result;
  Dims only_other;
  for (int64_t axis = result_rank; axis < result.dim(); ++axis) {
    const auto has_axis = [axis](const Tensor& operand) { return operand.size(axis) != 1; };
    if (std::ranges::any_of(std::span(operands).subspan(next + 1), has_axis)) {
      continue;
    }
    if (has_axis(result)) {
      (has_axis(other) ? shared : only_result).push_back(axis);
    } else if (has_axis(other)) {
      only_other.push_back(axis);
    }
  }
  if (!only_result.empty()) {
    result = sum(result, only_result, true);
  }
  if (!only_other.empty()) {
    other = sum(other, only_other, true);
  }
  return contract(result, other, shared);
}

}  // namespace

Tensor einsum(std::string_view equation, const Tensors& operands) {
  std::vector<Dims> shapes;
  for (const Tensor& operand : operands) {
    shapes.push_back(operand.shape());
  }
  const EinsumPlan plan = plan_einsum(equation, shapes);
  const int64_t index_count = plan.sizes.size();

  Tensors terms;
  for (std::size_t operand = 0; operand < operands.size(); ++operand) {
    terms.push_back(aligned(operands[operand], plan.operand_indices[operand], index_count));
  }
  Tensor result = terms.front();
  for (std::size_t next = 1; next < terms.size(); ++next) {
    result = absorb(result, terms, next, plan.result_rank);
  }
  if (index_count == plan.result_rank) {
    return result;
  }
  if (terms.size() > 1) {
    return view(result, plan.result_shape());
  }
  return sum(result, Dims::iota(index_count).slice(plan.result_rank, index_count));
}

}  // namespace stridelab::ops
