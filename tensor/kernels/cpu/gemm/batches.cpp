// Chooses a method for each product of a batch.

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "tensor/kernels/cpu/gemm/methods.h"
#include "tensor/kernels/cpu/kernels.h"
#include "tensor/kernels/cpu/tiles.h"
#include "tensor/kernels/gemm.h"

namespace stridelab::kernels::cpu {
namespace {

using std::ptrdiff_t;

// Below this many multiplications PyTorch too sums in plain order, so the last digits agree.
constexpr int64_t kTinyWork = 400;

template <class T>
void add_plain_product(T* result, const MatrixView<T>& left, const MatrixView<T>& right, T alpha,
                       int64_t& work) {
  for (ptrdiff_t row = 0; row < left.rows; ++row) {
    for (ptrdiff_t column = 0; column < right.columns; ++column) {
      T sum = 0;
      for (ptrdiff_t step = 0; step < left.columns; ++step) {
        sum += left.at(row, step) * right.at(step, column);
      }
      *result++ += alpha * sum;
      count_work(work, left.columns);
    }
  }
}

template <class T>
void add_product(T* result, const MatrixView<T>& left, const MatrixView<T>& right, T alpha,
                 int64_t& work) {
  if constexpr (std::is_floating_point_v<T>) {
    if (int64_t{left.rows} * right.columns >= kTinyWork / left.columns) {
      if (right.columns == 1) {
        add_matrix_vector(result, left, right, alpha);
      } else if (left.rows == 1) {
        add_matrix_vector(result, right.transposed(), left.transposed(), alpha);
      } else {
        add_packed_product(result, left, right, alpha);
      }
      return;
    }
  }
  add_plain_product(result, left, right, alpha, work);
}

template <class T>
MatrixView<T> matrix_at(const Tensor& batch, int64_t index) {
  const auto narrow = [](int64_t value) { return static_cast<ptrdiff_t>(value); };
  return {batch.data<T>() + index * batch.stride(0), narrow(batch.size(1)), narrow(batch.size(2)),
          narrow(batch.stride(1)), narrow(batch.stride(2))};
}

template <class T>
void multiply_batches(const Gemm& product, T beta, T alpha) {
  const Tensor& result = product.result;
  T* const cells = result.data<T>();
  T* const end = cells + result.numel();
  if (beta == 0) {
    std::fill(cells, end, T{0});
  } else if (beta != 1) {
    std::transform(cells, end, cells, [beta](T cell) { return beta * cell; });
  }
  if (product.left.size(2) == 0) {
    return;
  }
  int64_t work = 0;
  const int64_t matrix_size = result.size(1) * result.size(2);
  for (int64_t index = 0; index < result.size(0); ++index) {
    add_product(cells + index * matrix_size, matrix_at<T>(product.left, index),
                matrix_at<T>(product.right, index), alpha, work);
  }
}

}  // namespace

void gemm(const Gemm& product) {
  const double beta = product.beta.to_double();
  const double alpha = product.alpha.to_double();
  if (product.result.dtype() == Dtype::Float32) {
    multiply_batches(product, static_cast<float>(beta), static_cast<float>(alpha));
  } else if (product.result.dtype() == Dtype::Float64) {
    multiply_batches(product, beta, alpha);
  } else {  // unsigned, so that overflow wraps
    multiply_batches(product, static_cast<std::uint64_t>(product.beta.to_int()),
                     static_cast<std::uint64_t>(product.alpha.to_int()));
  }
}

}  // namespace stridelab::kernels::cpu
