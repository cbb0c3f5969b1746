// Joining arrays, and repeating their cells.

#include <algorithm>
#include <cstdlib>

#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/indexing.h"

namespace stridelab::modules::numpy {
namespace {

Tensors to_tensors(const Value& arrays) {
  if (!python::has_special(arrays, "__getitem__")) {
    fail(ErrorKind::TypeError, "The first input argument needs to be a sequence");
  }
  Tensors tensors;
  for (const Value& item : python::collect(arrays)) {
    tensors.push_back(as_tensor(item));
  }
  return tensors;
}

Dims joined_shape(const Tensors& parts, int64_t axis) {
  Dims shape = parts[0].shape();
  for (std::size_t index = 1; index < parts.size(); ++index) {
    const Dims& sizes = parts[index].shape();
    if (sizes.size() != shape.size()) {
      fail(ErrorKind::ValueError,
           "all the input arrays must have same number of dimensions, but the array at index 0 has "
           "{} dimension(s) and the array at index {} has {} dimension(s)",
           shape.size(), index, sizes.size());
    }
    for (int64_t other = 0; other < shape.size(); ++other) {
      if (other != axis && sizes[other] != shape[other]) {
        fail(ErrorKind::ValueError,
             "all the input array dimensions except for the concatenation axis must match exactly, "
             "but along dimension {}, the array at index 0 has size {} and the array at index {} "
             "has size {}",
             other, shape[other], index, sizes[other]);
      }
    }
    if (__builtin_add_overflow(shape[axis], sizes[axis], &shape[axis])) {
      fail(ErrorKind::ValueError, "total number of elements too large to concatenate");
    }
  }
  return shape;
}

// The order on which the parts agree. This sort starts from the slowest axis.
Dims joined_order(const Tensors& parts) {
  Dims axes = Dims::iota(parts[0].dim());
  for (int64_t next = 1; next < axes.size(); ++next) {
    int64_t place = next;
    for (int64_t earlier = next - 1; earlier >= 0; --earlier) {
      std::optional<bool> slower;
      for (const Tensor& part : parts) {
        if (part.shape()[axes[next]] != 1 && part.shape()[axes[earlier]] != 1) {
          slower = slower.value_or(true) &&
                   std::abs(part.strides()[axes[next]]) > std::abs(part.strides()[axes[earlier]]);
        }
      }
      if (slower == false) {
        break;
      }
      place = slower ? earlier : place;
    }
    std::rotate(axes.begin() + place, axes.begin() + next, axes.begin() + next + 1);
  }
  return reversed(axes);
}

Value join(const Tensors& parts, int64_t axis, const Value& out, const Value& given_dtype) {
  const Dims shape = joined_shape(parts, axis);
  Dtype dtype = Dtype::Bool;
  for (const Tensor& part : parts) {
    dtype = promote(dtype, part.dtype());
  }
  dtype = given(out) ? output_array(out).tensor.dtype() : to_dtype(given_dtype).value_or(dtype);
  const Tensor result = allocate(shape, dtype, joined_order(parts));
  Layout window = result.layout();
  for (const Tensor& part : parts) {
    require_cast(part, dtype, Casting::SameKind);
    window.shape = part.shape();
    kernels::copy(result.alias(window), cast(part, dtype));
    window.offset += window.shape[axis] * window.strides[axis];
  }
  return deliver(result, out);
}

Value concatenate(const Value& arrays, const Value& axis, const Value& out, const Value& dtype) {
  const int64_t requested = given(axis) ? python::to_int64(axis) : 0;
  Tensors parts = to_tensors(arrays);
  if (parts.empty()) {
    fail(ErrorKind::ValueError, "need at least one array to concatenate");
  }
  if (!given(axis)) {
    std::transform(parts.begin(), parts.end(), parts.begin(), &flattened);
  }
  if (parts[0].dim() == 0) {
    fail(ErrorKind::ValueError, "zero-dimensional arrays cannot be concatenated");
  }
  return join(parts, normalize_axis(requested, parts[0].dim()), out, dtype);
}

Value stack(const Value& arrays, const Value& given_axis, const Value& out, const Value& dtype) {
  if (!python::has_special(arrays, "__getitem__")) {
    fail(ErrorKind::TypeError,
         "arrays to stack must be passed as a \"sequence\" type such as list or tuple.");
  }
  Tensors parts = to_tensors(arrays);
  if (parts.empty()) {
    fail(ErrorKind::ValueError, "need at least one array to stack");
  }
  const Dims shape = parts[0].shape();
  if (std::any_of(parts.begin(), parts.end(),
                  [&shape](const Tensor& part) { return part.shape() != shape; })) {
    fail(ErrorKind::ValueError, "all input arrays must have the same shape");
  }
  const int64_t axis = to_axis(given_axis, shape.size() + 1);
  for (Tensor& part : parts) {
    Layout layout = part.layout();
    layout.shape.insert(axis, 1);
    layout.strides.insert(axis, 0);
    part = part.alias(std::move(layout));
  }
  return join(parts, axis, out, dtype);
}

Value repeat(const Value& self, const Value& repeats, const Value& given_axis) {
  const Tensor counts = to_positions(repeats);
  if (counts.dim() > 1) {
    fail(ErrorKind::ValueError, "object too deep for desired array");
  }
  const auto [source, axis] = along_axis(as_tensor(self), given_axis);
  const int64_t length = source.shape()[axis];
  if (counts.numel() != 1 && counts.numel() != length) {
    fail(ErrorKind::ValueError, "operands could not be broadcast together with shape ({},) ({},)",
         length, counts.numel());
  }
  const auto count_at = [&counts](int64_t index) {
    return counts.data<int64_t>()[counts.numel() == 1 ? 0 : index];
  };
  int64_t total = 0;
  for (int64_t index = 0; index < length; ++index) {
    if (count_at(index) < 0) {
      fail(ErrorKind::ValueError, "{}",
           counts.numel() == 1 ? "negative dimensions are not allowed"
                               : "repeats may not contain negative values.");
    }
    if (__builtin_add_overflow(total, count_at(index), &total)) {
      limit_exceeded("too many repeats");
    }
  }
  const Tensor positions = allocate({total}, Dtype::Int64);
  auto* next = positions.data<int64_t>();
  for (int64_t index = 0; index < length; ++index) {
    next = std::fill_n(next, count_at(index), index);
  }
  return new_array(take(source, positions, axis));
}

}  // namespace

void bind_joining(const Numpy& np) {
  def(np.module, "concatenate(arrays, /, axis=0, out=None, *, dtype=None)", &concatenate);
  np.module.set("concat", np.module.get("concatenate"));
  def(np.module, "stack(arrays, axis=0, out=None, *, dtype=None)", &stack);
  np.everywhere("repeat(a, repeats, axis=None)", &repeat, &kReturnsTensor);
}

}  // namespace stridelab::modules::numpy
