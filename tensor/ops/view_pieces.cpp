#include <algorithm>

#include "tensor/base/error.h"
#include "tensor/ops/joining.h"
#include "tensor/ops/view_base.h"
#include "tensor/ops/views.h"

namespace stridelab::ops {
namespace {

constexpr int64_t kMostPieces = 1'000'000;

void check_piece_count(int64_t count) {
  if (count > kMostPieces) {
    limit_exceeded(text("pieces: one tensor cannot be cut into more than {}", kMostPieces));
  }
}

void check_has_axes(const Tensor& input, std::string_view op) {
  if (input.dim() == 0) {
    fail("{} expects at least a 1-dimensional tensor", op);
  }
}

void record_pieces(const Tensors& pieces, const Tensor& input, const char* node_name,
                   Tensor (*join)(const Tensors&, int64_t), int64_t axis) {
  if (!needs_graph(input) || pieces.empty()) {
    return;
  }
  record_all(pieces, {node_name, {input}, {}, [=](const Backward& step) -> Gradients {
                        Tensors grads;
                        for (std::size_t piece = 0; piece < step.node()->slots.size(); ++piece) {
                          grads.push_back(step.grad(static_cast<int>(piece)));
                        }
                        return {join(grads, axis)};
                      }});
}

Tensors cut(const Tensor& input, const Dims& sizes, int64_t dim, const char* node_name) {
  const int64_t axis = wrap_dim(dim, input.dim());
  Tensors pieces;
  Layout layout = input.layout();
  for (const int64_t size : sizes) {
    layout.shape[axis] = size;
    pieces.push_back(make_view(input, layout, ViewOrigin::MultipleOutputs));
    layout.offset += size * layout.strides[axis];
  }
  record_pieces(pieces, input, node_name, &cat, axis);
  return pieces;
}

void check_can_tensor_split(const Tensor& input) {
  if (input.dim() == 0) {
    fail("tensor_split expected at least a 1-dimensional tensor, but got a tensor with 0 dims");
  }
}

}  // namespace

Tensors split(const Tensor& input, int64_t size, int64_t dim) {
  check_has_axes(input, "split");
  if (size < 0) {
    fail("split expects split_size be non-negative, but got split_size={}", size);
  }
  const int64_t length = input.size(dim);
  if (size == 0 && length != 0) {
    fail("split_size can only be 0 if dimension size is 0, but got dimension size of {}", length);
  }
  const int64_t count = length == 0 ? 1 : (length - 1) / size + 1;
  check_piece_count(count);
  Dims sizes = Dims::filled(count, size);
  sizes.back() = length - size * (count - 1);
  return cut(input, sizes, dim, "SplitBackward0");
}

Tensors split_with_sizes(const Tensor& input, const Dims& sizes, int64_t dim) {
  check_has_axes(input, "split");
  const int64_t length = input.size(dim);
  int64_t total = 0;
  bool overflowed = false;
  for (const int64_t size : sizes) {
    if (size < 0) {
      fail(
          "split_with_sizes expects split_sizes have only non-negative entries, but got "
          "split_sizes={}",
          list_text(sizes));
    }
    overflowed |= __builtin_add_overflow(total, size, &total);
  }
  if (overflowed || total != length) {
    fail(
        "split_with_sizes expects split_sizes to sum exactly to {} (input tensor's size at "
        "dimension {}), but got split_sizes={}",
        length, dim, list_text(sizes));
  }
  return cut(input, sizes, dim, "SplitWithSizesBackward0");
}

Tensors chunk(const Tensor& input, int64_t chunks, int64_t dim) {
  check_has_axes(input, "chunk");
  if (chunks <= 0) {
    fail("chunk expects `chunks` to be greater than 0, got: {}", chunks);
  }
  const int64_t length = input.size(dim);
  if (length == 0) {
    check_piece_count(chunks);
    return split_with_sizes(input, Dims::filled(chunks, 0), dim);
  }
  return split(input, (length - 1) / chunks + 1, dim);
}

Tensors tensor_split(const Tensor& input, int64_t sections, int64_t dim) {
  check_can_tensor_split(input);
  const int64_t length = input.size(dim);
  if (sections <= 0) {
    fail("number of sections must be larger than 0, got {}", sections);
  }
  check_piece_count(sections);
  Dims boundaries;
  for (int64_t section = 1; section < sections; ++section) {
    boundaries.push_back(section * (length / sections) + std::min(section, length % sections));
  }
  return tensor_split_at(input, boundaries, dim);
}

Tensors tensor_split_at(const Tensor& input, const Dims& indices, int64_t dim) {
  check_can_tensor_split(input);
  Tensors pieces;
  int64_t start = 0;
  for (const int64_t end : indices) {
    pieces.push_back(slice(input, dim, start, end));
    start = end;
  }
  pieces.push_back(slice(input, dim, start, std::nullopt));
  return pieces;
}

Tensors unbind(const Tensor& input, int64_t dim) {
  const int64_t count = input.size(dim);
  check_piece_count(count);
  const int64_t axis = wrap_dim(dim, input.dim());
  Layout layout = input.layout();
  layout.shape.erase(axis);
  layout.strides.erase(axis);
  Tensors pieces;
  for (int64_t piece = 0; piece < count; ++piece) {
    pieces.push_back(make_view(input, layout, ViewOrigin::MultipleOutputs));
    layout.offset += input.strides()[axis];
  }
  record_pieces(pieces, input, "UnbindBackward0", &stack, axis);
  return pieces;
}

}  // namespace stridelab::ops
