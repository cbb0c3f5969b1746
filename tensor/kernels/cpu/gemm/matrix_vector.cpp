// A matrix times a vector reads every cell once, so packing would only double the traffic.

#include <algorithm>
#include <numeric>

#include "tensor/core/context.h"
#include "tensor/kernels/cpu/gemm/methods.h"
#include "tensor/kernels/cpu/simd.h"

namespace stridelab::kernels::cpu {
namespace {

using std::ptrdiff_t;

// Sums restart after this many terms, which keeps the rounding error of long ones small.
constexpr ptrdiff_t kStretch = 1024;

// The cells themselves if they are adjacent, or else a copy in `buffer`.
template <class T>
const T* adjacent(const T* cells, ptrdiff_t stride, ptrdiff_t count, T* buffer) {
  if (stride == 1) {
    return cells;
  }
  for (ptrdiff_t index = 0; index < count; ++index) {
    buffer[index] = cells[index * stride];
  }
  return buffer;
}

template <class T>
T dot(const T* left, const T* right, ptrdiff_t count) {
  using V = Vector<T>;
  constexpr ptrdiff_t kWidth = kLanes<V, T>;
  V even(T{0});
  V odd(T{0});
  ptrdiff_t index = 0;
  for (; index + 2 * kWidth <= count; index += 2 * kWidth) {
    even += load_lanes<V>(left + index) * load_lanes<V>(right + index);
    odd += load_lanes<V>(left + index + kWidth) * load_lanes<V>(right + index + kWidth);
  }
  T lanes[kWidth];
  store_lanes<V>(lanes, even + odd);
  T total = std::accumulate(lanes, lanes + kWidth, T{0});
  for (; index < count; ++index) {
    total += left[index] * right[index];
  }
  return total;
}

template <class T>
void add_scaled(T* target, const T* source, T factor, ptrdiff_t count) {
  using V = Vector<T>;
  constexpr ptrdiff_t kWidth = kLanes<V, T>;
  const V factors(factor);
  ptrdiff_t index = 0;
  for (; index + kWidth <= count; index += kWidth) {
    store_lanes<V>(target + index,
                   load_lanes<V>(target + index) + factors * load_lanes<V>(source + index));
  }
  for (; index < count; ++index) {
    target[index] += factor * source[index];
  }
}

// Writes the product of at most kStretch rows and kStretch columns to `sums`.
template <class T>
void multiply_stretch(T* sums, const MatrixView<T>& matrix, const T* factors) {
  if (matrix.row_stride == 1 && matrix.column_stride != 1 && matrix.rows >= kLanes<Vector<T>, T>) {
    std::fill_n(sums, matrix.rows, T{0});
    for (ptrdiff_t column = 0; column < matrix.columns; ++column) {
      add_scaled(sums, &matrix.at(0, column), factors[column], matrix.rows);
    }
    return;
  }
  T buffer[kStretch];
  for (ptrdiff_t row = 0; row < matrix.rows; ++row) {
    const T* cells = adjacent(&matrix.at(row, 0), matrix.column_stride, matrix.columns, buffer);
    sums[row] = dot(cells, factors, matrix.columns);
  }
}

}  // namespace

template <class T>
void add_matrix_vector(T* result, const MatrixView<T>& matrix, const MatrixView<T>& vector,
                       T alpha) {
  T buffer[kStretch];
  T sums[kStretch];
  for (ptrdiff_t column = 0; column < matrix.columns; column += kStretch) {
    const ptrdiff_t depth = std::min(kStretch, matrix.columns - column);
    const T* factors = adjacent(&vector.at(column, 0), vector.row_stride, depth, buffer);
    for (ptrdiff_t row = 0; row < matrix.rows; row += kStretch) {
      poll();
      const MatrixView<T> part{&matrix.at(row, column), std::min(kStretch, matrix.rows - row),
                               depth, matrix.row_stride, matrix.column_stride};
      multiply_stretch(sums, part, factors);
      add_scaled(result + row, sums, alpha, part.rows);
    }
  }
}

template void add_matrix_vector(float*, const MatrixView<float>&, const MatrixView<float>&, float);
template void add_matrix_vector(double*, const MatrixView<double>&, const MatrixView<double>&,
                                double);

}  // namespace stridelab::kernels::cpu
