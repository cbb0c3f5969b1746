// Blocks of both operands are copied into panels that one small tile kernel reads in sequence.
// The copy absorbs any strides and pads ragged edges with zeros.

#include <algorithm>
#include <memory>

#include "tensor/core/context.h"
#include "tensor/kernels/cpu/gemm/methods.h"
#include "tensor/kernels/cpu/simd.h"

namespace stridelab::kernels::cpu {
namespace {

using std::ptrdiff_t;

// Eight accumulators, two vectors of the right operand, a splat and a product: 12 of 16 registers.
constexpr ptrdiff_t kTileRows = 4;
template <class T>
constexpr ptrdiff_t kTileColumns = ptrdiff_t{2} * kLanes<Vector<T>, T>;

constexpr ptrdiff_t round_up(ptrdiff_t count, ptrdiff_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

template <class T>
MatrixView<T> block_of(const MatrixView<T>& matrix, ptrdiff_t row, ptrdiff_t most_rows,
                       ptrdiff_t column, ptrdiff_t most_columns) {
  return {&matrix.at(row, column), std::min(most_rows, matrix.rows - row),
          std::min(most_columns, matrix.columns - column), matrix.row_stride, matrix.column_stride};
}

// Cuts `block` into panels of kWidth columns, and stores each panel row after row.
template <ptrdiff_t kWidth, class T>
void pack(T* packed, const MatrixView<T> block) {
  for (ptrdiff_t first = 0; first < block.columns; first += kWidth) {
    const ptrdiff_t width = std::min(kWidth, block.columns - first);
    for (ptrdiff_t row = 0; row < block.rows; ++row, packed += kWidth) {
      const T* source = &block.at(row, first);
      if (width == kWidth && block.column_stride == 1) {
        std::copy_n(source, kWidth, packed);
        continue;
      }
#pragma GCC unroll 16
      for (ptrdiff_t column = 0; column < kWidth; ++column) {
        packed[column] = column < width ? source[column * block.column_stride] : T{0};
      }
    }
  }
}

template <class T>
void add_tile(T* result, ptrdiff_t row_stride, const T* left, const T* right, ptrdiff_t depth,
              T alpha) {
  using V = Vector<T>;
  constexpr int kWidth = kLanes<V, T>;
  const V zero(T{0});
  V first[kTileRows] = {zero, zero, zero, zero};
  V second[kTileRows] = {zero, zero, zero, zero};
  for (ptrdiff_t step = 0; step < depth; ++step, left += kTileRows, right += kTileColumns<T>) {
    const V right_first = load_lanes<V>(right);
    const V right_second = load_lanes<V>(right + kWidth);
#pragma GCC unroll 4
    for (ptrdiff_t row = 0; row < kTileRows; ++row) {
      const V factor(left[row]);
      first[row] += factor * right_first;
      second[row] += factor * right_second;
    }
  }
  const V scale(alpha);
#pragma GCC unroll 4
  for (ptrdiff_t row = 0; row < kTileRows; ++row) {
    T* cells = result + row * row_stride;
    store_lanes<V>(cells, load_lanes<V>(cells) + scale * first[row]);
    store_lanes<V>(cells + kWidth, load_lanes<V>(cells + kWidth) + scale * second[row]);
  }
}

template <class T>
struct PackedBlocks {
  const T* left;
  const T* right;
  ptrdiff_t rows;
  ptrdiff_t depth;
  ptrdiff_t columns;
};

template <class T>
void add_block(T* result, ptrdiff_t row_stride, const PackedBlocks<T>& blocks, T alpha) {
  for (ptrdiff_t column = 0; column < blocks.columns; column += kTileColumns<T>) {
    const ptrdiff_t width = std::min(kTileColumns<T>, blocks.columns - column);
    const T* right = blocks.right + column * blocks.depth;
    for (ptrdiff_t row = 0; row < blocks.rows; row += kTileRows) {
      const ptrdiff_t height = std::min(kTileRows, blocks.rows - row);
      const T* left = blocks.left + row * blocks.depth;
      T* corner = result + row * row_stride + column;
      if (width == kTileColumns<T> && height == kTileRows) {
        add_tile(corner, row_stride, left, right, blocks.depth, alpha);
        continue;
      }
      T edge[kTileRows * kTileColumns<T>] = {};
      add_tile(edge, kTileColumns<T>, left, right, blocks.depth, alpha);
      for (ptrdiff_t down = 0; down < height; ++down) {
        for (ptrdiff_t across = 0; across < width; ++across) {
          corner[down * row_stride + across] += edge[down * kTileColumns<T> + across];
        }
      }
    }
  }
}

template <class T>
std::unique_ptr<T[]> panel_buffer(ptrdiff_t width, ptrdiff_t depth) {
  return std::make_unique_for_overwrite<T[]>(
      static_cast<std::size_t>(width * std::min(depth, kBlockDepth)));
}

}  // namespace

template <class T>
void add_packed_product(T* result, const MatrixView<T>& left, const MatrixView<T>& right, T alpha) {
  const ptrdiff_t depth = left.columns;
  const auto left_panels =
      panel_buffer<T>(round_up(std::min(left.rows, kBlockRows), kTileRows), depth);
  const auto right_panels =
      panel_buffer<T>(round_up(std::min(right.columns, kBlockColumns), kTileColumns<T>), depth);

  for (ptrdiff_t column = 0; column < right.columns; column += kBlockColumns) {
    for (ptrdiff_t step = 0; step < depth; step += kBlockDepth) {
      const MatrixView<T> right_block = block_of(right, step, kBlockDepth, column, kBlockColumns);
      pack<kTileColumns<T>>(right_panels.get(), right_block);
      for (ptrdiff_t row = 0; row < left.rows; row += kBlockRows) {
        poll();
        const MatrixView<T> left_block = block_of(left, row, kBlockRows, step, kBlockDepth);
        pack<kTileRows>(left_panels.get(), left_block.transposed());
        const PackedBlocks<T> blocks{left_panels.get(), right_panels.get(), left_block.rows,
                                     right_block.rows, right_block.columns};
        add_block(result + row * right.columns + column, right.columns, blocks, alpha);
      }
    }
  }
}

template void add_packed_product(float*, const MatrixView<float>&, const MatrixView<float>&, float);
template void add_packed_product(double*, const MatrixView<double>&, const MatrixView<double>&,
                                 double);

}  // namespace stridelab::kernels::cpu
