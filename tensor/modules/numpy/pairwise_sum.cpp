// NumPy adds pairwise along the fastest-moving axis, and one after another along all others.

#include <array>

#include "tensor/kernels/backend.h"
#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/casting.h"
#include "tensor/modules/numpy/reduction.h"
#include "tensor/rules/broadcast.h"
#include "tensor/rules/element.h"

namespace stridelab::modules::numpy {
namespace {

constexpr int64_t kLanes = 8;
constexpr int64_t kLongestBlock = 128;

template <class Float>
Float sum_of_run(const Float* cells, int64_t count) {
  if (count > kLongestBlock) {
    const int64_t half = count / 2 / kLanes * kLanes;
    return sum_of_run(cells, half) + sum_of_run(cells + half, count - half);
  }
  std::array<Float, kLanes> lanes{};
  int64_t next = 0;
  for (; next + kLanes <= count; next += kLanes) {
    for (int64_t lane = 0; lane < kLanes; ++lane) {
      lanes[lane] += cells[next + lane];
    }
  }
  Float sum = ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) +
              ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]));
  for (; next < count; ++next) {
    sum += cells[next];
  }
  return sum;
}

// `cells` is contiguous. `targets` says where in `sums` each of its cells goes.
template <class Float>
void add_rows(const Float* cells, const Layout& targets, Float* sums, bool rounds_to_half) {
  const auto add = [rounds_to_half](Float& sum, Float value) {
    sum = rounds_to_half ? to_float(convert<Half>(sum + value)) : sum + value;
  };
  const int64_t length = targets.shape.back();
  const Dims outer = targets.shape.slice(0, targets.rank() - 1);
  Dims index = Dims::filled(outer.size(), 0);
  do {
    Float* target = sums + storage_position(targets, index);
    if (targets.strides.back() == 0) {
      add(*target, sum_of_run(cells, length));
    } else {
      for (int64_t cell = 0; cell < length; ++cell) {
        add(target[cell * targets.strides.back()], cells[cell]);
      }
    }
    cells += length;
  } while (next_index(index, outer));
}

// Drops axes of size 1, and joins neighbours that are both summed over.
Layout merged(const Layout& targets) {
  Layout result{{1}, {0}};
  for (int64_t axis = 0; axis < targets.rank(); ++axis) {
    if (targets.strides[axis] == 0 && result.strides.back() == 0) {
      result.shape.back() *= targets.shape[axis];
    } else if (targets.shape[axis] != 1) {
      result.shape.push_back(targets.shape[axis]);
      result.strides.push_back(targets.strides[axis]);
    }
  }
  return result;
}

}  // namespace

Tensor pairwise_sum(const Tensor& input, const Dims& axes) {
  const Dtype working = kernels::compute_dtype(input.dtype());
  const Dims order = iteration_order(input.shape(), {&input.layout(), 1});
  Dims shape = input.shape();
  for (const int64_t axis : axes) {
    shape[axis] = 1;
  }
  const Tensor sums = allocate(shape, working, order);
  kernels::copy(sums, constant(0, working));
  if (input.numel() > 0) {
    const Tensor cells = dense(input.alias(permuted(input.layout(), reversed(order))), working);
    const Layout targets = merged(permuted(
        {input.shape(), broadcast_strides(sums.layout(), input.shape())}, reversed(order)));
    if (working == Dtype::Float64) {
      add_rows(cells.data<double>(), targets, sums.data<double>(), false);
    } else {
      add_rows(cells.data<float>(), targets, sums.data<float>(), input.dtype() == Dtype::Float16);
    }
  }
  return cast(sums, input.dtype());
}

}  // namespace stridelab::modules::numpy
