#pragma once

#include <cstddef>

namespace stridelab::kernels::cpu {

// Strides count elements, and may be negative or 0.
template <class T>
struct MatrixView {
  const T* data = nullptr;
  std::ptrdiff_t rows = 0;
  std::ptrdiff_t columns = 0;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t column_stride = 0;

  const T& at(std::ptrdiff_t row, std::ptrdiff_t column) const {
    return data[row * row_stride + column * column_stride];
  }
  MatrixView transposed() const { return {data, columns, rows, column_stride, row_stride}; }
};

// The packed product works on blocks of this many rows, steps of the sum, and columns. The two
// panels that one tile reads then fit in a first-level cache, and a block of rows in the second.
inline constexpr std::ptrdiff_t kBlockRows = 128;
inline constexpr std::ptrdiff_t kBlockDepth = 256;
inline constexpr std::ptrdiff_t kBlockColumns = 1024;

// Each adds alpha * (left @ right) to the dense rows at `result`. They exist for float and double.
template <class T>
void add_packed_product(T* result, const MatrixView<T>& left, const MatrixView<T>& right, T alpha);

// `vector` has one column.
template <class T>
void add_matrix_vector(T* result, const MatrixView<T>& matrix, const MatrixView<T>& vector,
                       T alpha);

}  // namespace stridelab::kernels::cpu
