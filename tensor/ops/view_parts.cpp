#include <algorithm>

#include "tensor/base/error.h"
#include "tensor/ops/view_base.h"
#include "tensor/ops/views.h"

namespace stridelab::ops {
namespace {

// `take_part` repeats the op on another tensor, which is all that both derivatives need.
template <class Taker>
Tensor part_of(const Tensor& input, Layout layout, const char* node_name,
               const char* gradient_node_name, Taker take_part) {
  return with_derivative(make_view(input, std::move(layout)), input, node_name,
                         [=, shape = input.shape()](const Tensor& grad) {
                           return embed_in_zeros(grad, shape, take_part, gradient_node_name);
                         });
}

int64_t clamped_bound(int64_t bound, int64_t size) {
  return std::clamp<int64_t>(bound < 0 ? bound + size : bound, 0, size);
}

// A step beyond the axis leaves one cell, whose stride may then wrap without harm.
int64_t stepped_stride(int64_t stride, int64_t step) {
  return static_cast<int64_t>(static_cast<std::uint64_t>(stride) *
                              static_cast<std::uint64_t>(step));
}

Layout windows(Layout layout, int64_t axis, int64_t size, int64_t step) {
  layout.strides.push_back(layout.rank() == 0 ? 1 : layout.strides[axis]);
  if (layout.rank() > 0) {
    layout.shape[axis] = (layout.shape[axis] - size) / step + 1;
    layout.strides[axis] = stepped_stride(layout.strides[axis], step);
  }
  layout.shape.push_back(size);
  return layout;
}

}  // namespace

Tensor select(const Tensor& input, int64_t dim, int64_t index) {
  if (input.dim() == 0) {
    fail(ErrorKind::IndexError, "select() cannot be applied to a 0-dim tensor.");
  }
  const int64_t axis = wrap_dim(dim, input.dim());
  const int64_t size = input.shape()[axis];
  if (index < -size || index >= size) {
    fail(ErrorKind::IndexError,
         "select(): index {} out of range for tensor of size {} at dimension {}", index,
         list_text(input.shape()), axis);
  }
  Layout layout = input.layout();
  layout.offset += (index < 0 ? index + size : index) * layout.strides[axis];
  layout.shape.erase(axis);
  layout.strides.erase(axis);
  return part_of(input, std::move(layout), "SelectBackward0", "SelectBackwardBackward0",
                 [=](const Tensor& whole) { return select(whole, axis, index); });
}

Tensor slice(const Tensor& input, int64_t dim, std::optional<int64_t> start,
             std::optional<int64_t> end, int64_t step) {
  if (input.dim() == 0) {
    fail(ErrorKind::IndexError, "slice() cannot be applied to a 0-dim tensor.");
  }
  const int64_t axis = wrap_dim(dim, input.dim());
  if (step <= 0) {
    fail("slice step must be positive");
  }
  const int64_t size = input.shape()[axis];
  const int64_t first = clamped_bound(start.value_or(0), size);
  const int64_t last = std::max(first, clamped_bound(end.value_or(size), size));
  Layout layout = input.layout();
  layout.offset += first * layout.strides[axis];
  layout.shape[axis] = last == first ? 0 : (last - first - 1) / step + 1;
  layout.strides[axis] = stepped_stride(layout.strides[axis], step);
  return part_of(input, std::move(layout), "SliceBackward0", "SliceBackwardBackward0",
                 [=](const Tensor& whole) { return slice(whole, axis, first, last, step); });
}

Tensor narrow(const Tensor& input, int64_t dim, int64_t start, int64_t length) {
  if (input.dim() == 0) {
    fail("narrow() cannot be applied to a 0-dim tensor.");
  }
  if (length < 0) {
    fail("narrow(): length must be non-negative.");
  }
  const int64_t size = input.size(dim);
  if (start < -size || start > size) {
    fail(ErrorKind::IndexError,
         "start out of range (expected to be in range of [{}, {}], but got {})", -size, size,
         start);
  }
  const int64_t first = start < 0 ? start + size : start;
  if (first > size - length) {
    fail("start ({}) + length ({}) exceeds dimension size ({}).", first, length, size);
  }
  return slice(input, dim, first, first + length);
}

Tensor diagonal(const Tensor& input, int64_t offset, int64_t dim1, int64_t dim2) {
  const int64_t row_axis = wrap_dim(dim1, input.dim());
  const int64_t column_axis = wrap_dim(dim2, input.dim());
  if (row_axis == column_axis) {
    fail("diagonal dimensions cannot be identical {}, {}", dim1, dim2);
  }
  Layout layout = input.layout();
  const int64_t first_row = -std::clamp<int64_t>(offset, -layout.shape[row_axis], 0);
  const int64_t first_column = std::clamp<int64_t>(offset, 0, layout.shape[column_axis]);
  const int64_t length =
      std::min(layout.shape[row_axis] - first_row, layout.shape[column_axis] - first_column);
  if (length > 0) {
    layout.offset +=
        first_row * layout.strides[row_axis] + first_column * layout.strides[column_axis];
  }
  layout.shape.push_back(length);
  layout.strides.push_back(layout.strides[row_axis] + layout.strides[column_axis]);
  for (const int64_t axis : {std::max(row_axis, column_axis), std::min(row_axis, column_axis)}) {
    layout.shape.erase(axis);
    layout.strides.erase(axis);
  }
  return part_of(input, std::move(layout), "DiagonalBackward0", "DiagonalBackwardBackward0",
                 [=](const Tensor& whole) { return diagonal(whole, offset, dim1, dim2); });
}

Tensor unfold(const Tensor& input, int64_t dim, int64_t size, int64_t step) {
  const int64_t axis = wrap_dim(dim, input.dim());
  const int64_t available = input.dim() == 0 ? 1 : input.shape()[axis];
  if (size < 0) {
    fail("size is {} but must be >= 0", size);
  }
  if (size > available) {
    fail("maximum size for tensor at dimension {} is {} but size is {}", axis, available, size);
  }
  if (step <= 0) {
    fail("step is {} but must be > 0", step);
  }
  return with_derivative(make_view(input, windows(input.layout(), axis, size, step)), input,
                         "UnfoldBackward0", [=, shape = input.shape()](const Tensor& grad) {
                           const Layout whole = contiguous_layout(shape);
                           return as_strided_gradient(grad, whole,
                                                      windows(whole, axis, size, step));
                         });
}

}  // namespace stridelab::ops
