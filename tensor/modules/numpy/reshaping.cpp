// Giving the same cells another shape.

#include <algorithm>

#include "tensor/core/observer.h"
#include "tensor/modules/numpy/binding.h"

namespace stridelab::modules::numpy {
namespace {

// Any negative size stands for the unknown one.
Dims resolve_shape(const Dims& requested, int64_t cells) {
  Dims shape = requested;
  int64_t* unknown = nullptr;
  int64_t known = 1;
  bool overflowed = false;
  for (int64_t& size : shape) {
    if (size >= 0) {
      overflowed |= __builtin_mul_overflow(known, size, &known);
    } else if (std::exchange(unknown, &size) != nullptr) {
      fail(ErrorKind::ValueError, "can only specify one unknown dimension");
    }
  }
  if (overflowed || (unknown != nullptr ? known == 0 || cells % known != 0 : known != cells)) {
    fail(ErrorKind::ValueError, "cannot reshape array of size {} into shape {}", cells,
         shape_text(requested));
  }
  if (unknown != nullptr) {
    *unknown = cells / known;
  }
  return shape;
}

// The diagrams read cells in C order only.
void report_reshape(ShapeRule rule, const Tensor& tensor, Dims requested, Order order) {
  if (order == Order::C) {
    std::replace_if(requested.begin(), requested.end(), [](int64_t size) { return size < 0; }, -1);
    report_rule(rule, requested, tensor);
  }
}

Value reshape(const Value& self, const Value& sizes, const Value& given_order, const Value& copy) {
  Ref<ArrayObject> array = as_any_array(self);
  const Dims requested = sizes.is_none() ? array->tensor.shape() : to_dims(sizes);
  const Order order = resolve_any(to_order(given_order, Order::C), array->tensor.layout());
  if (order == Order::Keep) {
    fail(ErrorKind::ValueError, "order 'K' is not permitted for reshaping");
  }
  const bool must_copy = given(copy) && python::truth(copy);
  const bool may_copy = must_copy || !given(copy);
  if (!must_copy) {
    report_reshape(may_copy ? ShapeRule::Reshape : ShapeRule::View, array->tensor, requested,
                   order);
  }
  const Dims shape = resolve_shape(requested, array->tensor.numel());
  if (must_copy || !reshaped(array->tensor.layout(), shape, order)) {
    if (!may_copy) {
      fail(ErrorKind::ValueError, "Unable to avoid creating a copy while reshaping.");
    }
    array = new_array(copy_of(array->tensor, order), array->is_uint64);
  }
  return view_of(*array, *reshaped(array->tensor.layout(), shape, order));
}

Value reshape_method(const Value& self, std::span<const Value> sizes, const Value& order,
                     const Value& copy) {
  if (sizes.empty()) {
    fail(ErrorKind::TypeError, "reshape() takes exactly 1 argument (0 given)");
  }
  return reshape(self,
                 sizes.size() == 1 ? sizes[0] : python::make_tuple({sizes.begin(), sizes.end()}),
                 order, copy);
}

// The array with its axes from the slowest to the fastest in the order asked for.
Tensor in_reading_order(const Tensor& tensor, Order order) {
  return tensor.alias(permuted(tensor.layout(), reversed(copy_order(tensor.layout(), order))));
}

Value flatten(const Value& self, const Value& order) {
  const Ref<ArrayObject> array = as_any_array(self);
  const Tensor copy = copy_of(in_reading_order(array->tensor, to_order(order, Order::C)));
  return new_array(flattened(copy), array->is_uint64);
}

// Unlike reshape(-1), this gives a view only if that is contiguous.
Value ravel(const Value& self, const Value& given_order) {
  const Ref<ArrayObject> array = as_any_array(self);
  const Tensor& tensor = array->tensor;
  const Order order = to_order(given_order, Order::C);
  const bool is_view = is_c_contiguous(in_reading_order(tensor, order).layout());
  if (is_view || !reshaped(tensor.layout(), {tensor.numel()}, Order::C)) {
    report_reshape(ShapeRule::Reshape, tensor, {-1}, order);
  }
  return is_view ? view_of(*array, {{tensor.numel()}, {1}, tensor.storage_offset()})
                 : flatten(array, given_order);
}

Value squeeze(const Value& self, const Value& axis) {
  const Ref<ArrayObject> array = as_any_array(self);
  const Layout& layout = array->tensor.layout();
  const bool is_lone_axis =
      layout.rank() == 0 && axis.is_int() && (axis.as_int() == 0 || axis.as_int() == -1);
  const Dims named = given(axis) && !is_lone_axis
                         ? to_axes(axis, layout.rank(), "duplicate value in 'axis'")
                         : Dims{};
  Dims kept;
  for (int64_t index = 0; index < layout.rank(); ++index) {
    if (named.contains(index) && layout.shape[index] != 1) {
      fail(ErrorKind::ValueError,
           "cannot select an axis to squeeze out which has size not equal to one");
    }
    if (given(axis) ? !named.contains(index) : layout.shape[index] != 1) {
      kept.push_back(index);
    }
  }
  if (kept.size() == layout.rank()) {
    return self.is<ScalarObject>() ? self : Value(array);
  }
  return view_of(*array, permuted(layout, kept));
}

Value expand_dims(const Value& self, const Value& axis) {
  const Ref<ArrayObject> array = as_any_array(self);
  const int64_t added = python::sequence_items(axis) != nullptr ? python::length(axis) : 1;
  Dims axes = to_axes(axis, array->tensor.dim() + added, "repeated axis");
  std::sort(axes.begin(), axes.end());
  Dims shape = array->tensor.shape();
  for (const int64_t index : axes) {
    shape.insert(std::min(index, shape.size()), 1);
  }
  return view_of(*array, *reshaped(array->tensor.layout(), shape, Order::C));
}

}  // namespace

void bind_reshaping(const Numpy& np) {
  def({np.module, &kReturnsTensor}, "reshape(a, /, shape, order='C', *, copy=None)", &reshape);
  np.method("reshape(self, *shape, order='C', copy=None)", &reshape_method);
  np.method("flatten(self, order='C')", &flatten);
  np.everywhere("ravel(a, order='C')", &ravel);
  np.everywhere("squeeze(a, axis=None)", &squeeze, &kReturnsTensor);
  def(np.module, "expand_dims(a, axis)", &expand_dims);
}

}  // namespace stridelab::modules::numpy
