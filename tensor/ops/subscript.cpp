#include "tensor/base/error.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/indexing.h"
#include "tensor/ops/views.h"

namespace stridelab::ops {
namespace {

bool is_mask_dtype(Dtype dtype) {
  return dtype == Dtype::Bool || dtype == Dtype::UInt8;
}

int64_t axes_consumed(const Index& index) {
  if (const auto* tensor = std::get_if<Tensor>(&index)) {
    return is_mask_dtype(tensor->dtype()) ? tensor->dim() : 1;
  }
  return std::holds_alternative<int64_t>(index) || std::holds_alternative<SliceIndex>(index) ? 1
                                                                                             : 0;
}

Tensor select_entry(const Tensor& input, int64_t axis, int64_t entry, int64_t written_position) {
  if (input.dim() == 0) {
    fail(ErrorKind::IndexError,
         "invalid index of a 0-dim tensor. Use `tensor.item()` in Python or `tensor.item<T>()` in "
         "C++ to convert a 0-dim tensor to a number");
  }
  const int64_t size = input.size(axis);
  if (entry < -size || entry >= size) {
    fail(ErrorKind::IndexError, "index {} is out of bounds for dimension {} with size {}", entry,
         written_position, size);
  }
  return select(input, axis, entry);
}

Tensor slice_entry(const Tensor& input, int64_t axis, const SliceIndex& range, bool skip_whole) {
  if (range.step <= 0) {
    fail(ErrorKind::ValueError, "step must be greater than zero");
  }
  const bool whole = input.dim() > 0 && range.start.value_or(0) == 0 && range.step == 1 &&
                     (!range.stop || *range.stop >= input.size(axis));
  return whole && skip_whole ? input : slice(input, axis, range.start, range.stop, range.step);
}

// Applies the entries that give views, and collects those that index by tensor.
class Subscript {
 public:
  Subscript(const Tensor& input, const std::vector<Index>& indices) : view_(input) {
    ellipsis_axes_ = input.dim();
    for (const Index& index : indices) {
      ellipsis_axes_ -= axes_consumed(index);
    }
    if (ellipsis_axes_ < 0) {
      fail(ErrorKind::IndexError, "too many indices for tensor of dimension {}", input.dim());
    }
    for (const Index& index : indices) {
      std::visit([this](const auto& entry) { apply(entry); }, index);
      ++position_;
    }
  }

  const Tensor& view() const { return view_; }
  const Tensors& tensor_indices() const { return tensor_indices_; }

 private:
  void apply(int64_t entry) { view_ = select_entry(view_, axis_, entry, position_); }
  void apply(const SliceIndex& range) { view_ = slice_entry(view_, axis_++, range, true); }
  void apply(NewAxis /*entry*/) { view_ = unsqueeze(view_, axis_++); }
  void apply(Ellipsis /*entry*/) { axis_ += ellipsis_axes_; }

  // True and False add an axis of length 1 or 0.
  void apply(bool keep) {
    view_ = unsqueeze(view_, axis_);
    collect(zeros({keep ? 1 : 0}, {Dtype::Int64, view_.device()}), 1);
  }

  void apply(const Tensor& index) {
    if (index.dim() > 0 || is_floating(index.dtype())) {
      collect(index, axes_consumed(index));
    } else if (is_mask_dtype(index.dtype())) {
      apply(index.item().to_bool());
    } else {
      apply(index.item().to_int());
    }
  }

  void collect(const Tensor& index, int64_t axes) {
    tensor_indices_.resize(tensor_indices_.size() + static_cast<std::size_t>(axis_ - covered_));
    tensor_indices_.push_back(index);
    axis_ += axes;
    covered_ = axis_;
  }

  Tensor view_;
  Tensors tensor_indices_;
  int64_t ellipsis_axes_ = 0;
  int64_t axis_ = 0;      // of the view, for the next entry
  int64_t covered_ = 0;   // the axes that tensor_indices_ accounts for
  int64_t position_ = 0;  // of the entry between the brackets
};

Tensor without_leading_unit_axes(const Tensor& value) {
  int64_t first = 0;
  while (first < value.dim() && value.shape()[first] == 1) {
    ++first;
  }
  return first == 0 ? value : view(value, value.shape().slice(first, value.dim()));
}

void assign(const Tensor& target, const Tensor& value) {
  if (target.shape() == value.shape()) {
    copy_(target, value);
  } else if (value.dim() == 0) {
    fill_(target, value);
  } else {
    copy_(target, expand(without_leading_unit_axes(value), target.shape()));
  }
}

// A lone integer or slice has its own messages for a 0-d tensor, and a lone `:` still makes a view.
std::optional<Tensor> lone_entry_view(const Tensor& input, const std::vector<Index>& indices,
                                      bool skip_whole) {
  if (indices.size() == 1) {
    if (const auto* entry = std::get_if<int64_t>(indices.data())) {
      return select_entry(input, 0, *entry, 0);
    }
    if (const auto* range = std::get_if<SliceIndex>(indices.data())) {
      return slice_entry(input, 0, *range, skip_whole);
    }
  }
  return std::nullopt;
}

}  // namespace

Tensor get_item(const Tensor& input, const std::vector<Index>& indices) {
  if (std::optional<Tensor> part = lone_entry_view(input, indices, false)) {
    return *part;
  }
  const Subscript subscript(input, indices);
  if (!subscript.tensor_indices().empty()) {
    return index(subscript.view(), subscript.tensor_indices());
  }
  return subscript.view().is_same(input) ? alias(input) : subscript.view();
}

void set_item(const Tensor& self, const std::vector<Index>& indices, const Tensor& value) {
  const Tensor source = value.is_python_scalar() ? full({}, value.item(), options_of(self)) : value;
  if (const std::optional<Tensor> part = lone_entry_view(self, indices, true)) {
    assign(*part, source);
    return;
  }
  const Subscript subscript(self, indices);
  if (subscript.tensor_indices().empty()) {
    assign(subscript.view(), source);
  } else {
    index_put_(subscript.view(), subscript.tensor_indices(), without_leading_unit_axes(source));
  }
}

}  // namespace stridelab::ops
