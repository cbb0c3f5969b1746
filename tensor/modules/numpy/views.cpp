// Views that reorder, stretch or reinterpret axes.

#include <algorithm>

#include "tensor/modules/numpy/binding.h"
#include "tensor/rules/broadcast.h"

namespace stridelab::modules::numpy {
namespace {

Value transpose(const Value& self, const Value& axes) {
  const Ref<ArrayObject> array = as_any_array(self);
  const Layout& layout = array->tensor.layout();
  if (!given(axes)) {
    return self.is<ScalarObject>() ? self : Value(view_of(*array, transposed(layout)));
  }
  const Dims listed = to_dims(axes);
  if (listed.size() != layout.rank()) {
    fail(ErrorKind::ValueError, "axes don't match array");
  }
  Dims order;
  for (const int64_t axis : listed) {
    if (order.contains(normalize_axis(axis, layout.rank()))) {
      fail(ErrorKind::ValueError, "repeated axis in transpose");
    }
    order.push_back(normalize_axis(axis, layout.rank()));
  }
  return view_of(*array, permuted(layout, order));
}

Value swap_axes(const Value& self, int64_t first, int64_t second) {
  const Ref<ArrayObject> array = as_any_array(self);
  Dims order = Dims::iota(array->tensor.dim());
  first = normalize_axis(first, order.size(), "axis1");
  std::swap(order[first], order[normalize_axis(second, order.size(), "axis2")]);
  return view_of(*array, permuted(array->tensor.layout(), order));
}

Value matrix_transpose(const Value& self) {
  if (as_any_array(self)->tensor.dim() < 2) {
    fail(ErrorKind::ValueError, "matrix transpose with ndim < 2 is undefined");
  }
  return swap_axes(self, -2, -1);
}

Value move_axis(const Value& self, const Value& source, const Value& destination) {
  const Ref<ArrayObject> array = as_any_array(self);
  const int64_t rank = array->tensor.dim();
  const Dims from = to_axes(source, rank, "repeated axis in `source` argument", "source");
  const Dims to =
      to_axes(destination, rank, "repeated axis in `destination` argument", "destination");
  if (from.size() != to.size()) {
    fail(ErrorKind::ValueError,
         "`source` and `destination` arguments must have the same number of elements");
  }
  Dims order = Dims::filled(rank, -1);
  for (int64_t index = 0; index < from.size(); ++index) {
    order[to[index]] = from[index];
  }
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (!from.contains(axis)) {
      *std::find(order.begin(), order.end(), -1) = axis;
    }
  }
  return view_of(*array, permuted(array->tensor.layout(), order));
}

Value flip(const Value& self, const Value& axis) {
  const Ref<ArrayObject> array = as_any_array(self);
  const Dims axes = given(axis) ? to_axes(axis, array->tensor.dim(), "repeated axis")
                                : Dims::iota(array->tensor.dim());
  Layout layout = array->tensor.layout();
  if (layout.rank() == 0) {
    return new_scalar(copy_of(array->tensor), array->is_uint64);
  }
  for (const int64_t index : axes) {
    if (index < layout.rank() && layout.shape[index] > 0) {
      layout.offset += (layout.shape[index] - 1) * layout.strides[index];
      layout.strides[index] = -layout.strides[index];
    }
  }
  return view_of(*array, std::move(layout));
}

Value read_only_view(ArrayObject& array, Layout layout) {
  const Ref<ArrayObject> view = view_of(array, std::move(layout));
  view->writeable = false;
  return view;
}

Value broadcast_to(const Value& self, const Value& sizes) {
  const Ref<ArrayObject> array = as_any_array(self);
  const Dims shape = to_dims(sizes);
  const Layout& layout = array->tensor.layout();
  if (shape.empty() && layout.rank() > 0) {
    fail(ErrorKind::ValueError, "cannot broadcast a non-scalar to a scalar array");
  }
  if (std::any_of(shape.begin(), shape.end(), [](int64_t size) { return size < 0; })) {
    fail(ErrorKind::ValueError, "all elements of broadcast shape must be non-negative");
  }
  if (shape.size() < layout.rank()) {
    fail(ErrorKind::ValueError,
         "input operand has more dimensions than allowed by the axis remapping");
  }
  if (!can_broadcast_to(layout.shape, shape)) {
    fail(ErrorKind::ValueError, "{}{}  and requested shape {}", kRemappingError,
         shape_text(layout.shape), shape_text(shape));
  }
  check_shape(shape, array->tensor.dtype());
  Dims strides = broadcast_strides(layout, shape);
  for (int64_t axis = 0; axis < shape.size(); ++axis) {
    strides[axis] = shape[axis] == 1 ? 0 : strides[axis];
  }
  return read_only_view(*array, {shape, strides, layout.offset});
}

Value broadcast_shapes(std::span<const Value> arguments) {
  std::vector<Dims> shapes;
  for (const Value& argument : arguments) {
    check_shape(shapes.emplace_back(to_dims(argument)), Dtype::Bool);
  }
  return dims_tuple(broadcast_arguments(shapes));
}

Value diagonal(const Value& self, int64_t offset, int64_t first, int64_t second) {
  const Ref<ArrayObject> array = as_any_array(self);
  Layout layout = array->tensor.layout();
  if (layout.rank() < 2) {
    fail(ErrorKind::ValueError, "diag requires an array of at least two dimensions");
  }
  first = normalize_axis(first, layout.rank(), "axis1");
  second = normalize_axis(second, layout.rank(), "axis2");
  if (first == second) {
    fail(ErrorKind::ValueError, "axis1 and axis2 cannot be the same");
  }
  const int64_t row = -std::clamp<int64_t>(offset, -layout.shape[first], 0);
  const int64_t column = std::clamp<int64_t>(offset, 0, layout.shape[second]);
  layout.shape.push_back(std::min(layout.shape[first] - row, layout.shape[second] - column));
  layout.strides.push_back(layout.strides[first] + layout.strides[second]);
  if (layout.shape.back() > 0) {
    layout.offset += row * layout.strides[first] + column * layout.strides[second];
  }
  for (const int64_t axis : {std::max(first, second), std::min(first, second)}) {
    layout.shape.erase(axis);
    layout.strides.erase(axis);
  }
  return read_only_view(*array, std::move(layout));
}

// Tensors count in elements, so nothing may fall between two of them.
int64_t whole_elements(int64_t bytes, int64_t element_bytes) {
  if (bytes % element_bytes != 0) {
    not_supported("NumPy views that are not aligned to their elements");
  }
  return bytes / element_bytes;
}

Layout reinterpreted(Layout layout, int64_t old_size, int64_t new_size) {
  if (layout.rank() == 0) {
    fail(ErrorKind::ValueError,
         "Changing the dtype of a 0d array is only supported if the itemsize is unchanged");
  }
  if (layout.strides.back() != 1 && layout.shape.back() != 1 && !layout.shape.contains(0)) {
    fail(ErrorKind::ValueError,
         "To change to a dtype of a different size, the last axis must be contiguous");
  }
  if (layout.shape.back() * old_size % new_size != 0) {
    fail(ErrorKind::ValueError,
         "When changing to a larger dtype, its size must be a divisor of the total size in bytes "
         "of the last axis of the array.");
  }
  layout.shape.back() = layout.shape.back() * old_size / new_size;
  layout.strides.pop_back();
  for (int64_t& stride : layout.strides) {
    stride = layout.shape.contains(0) ? 0 : whole_elements(stride * old_size, new_size);
  }
  layout.strides.push_back(1);
  layout.offset = whole_elements(layout.offset * old_size, new_size);
  return layout;
}

Value view(const Value& self, const Value& dtype, const Value& type) {
  const Value plain = &python::type_of<ArrayObject>();
  if (given(type) && !type.is_same(plain)) {
    fail(ErrorKind::ValueError, "Type must be a sub-type of ndarray type");
  }
  const Ref<ArrayObject> array = as_any_array(self);
  const Tensor& tensor = array->tensor;
  const Ref<ArrayObject> result = view_of(*array, tensor.layout());
  if (given(dtype) && !dtype.is_same(plain)) {
    const Dtype wanted = *to_dtype(dtype);
    if (wanted == Dtype::Bool && tensor.dtype() != Dtype::Bool) {
      not_supported("viewing a NumPy array as bool");
    }
    const int64_t old_size = element_size(tensor.dtype());
    result->tensor =
        Tensor::over(tensor.impl().storage,
                     old_size == element_size(wanted)
                         ? tensor.layout()
                         : reinterpreted(tensor.layout(), old_size, element_size(wanted)),
                     wanted);
    result->is_uint64 = false;
  }
  return self.is<ScalarObject>() ? new_scalar(result->tensor, result->is_uint64) : Value(result);
}

Value as_strided(const Value& self, const Value& shape, const Value& strides,
                 const Value& writeable) {
  const Ref<ArrayObject> array = as_any_array(self);
  const int64_t width = element_size(array->tensor.dtype());
  Layout layout = array->tensor.layout();
  if (given(shape)) {
    layout.shape = to_dims(shape);
    check_shape(layout.shape, array->tensor.dtype());
  }
  if (given(strides)) {
    layout.strides = to_dims(strides);
    for (int64_t& stride : layout.strides) {
      stride = whole_elements(stride, width);
    }
  } else if (is_c_contiguous(array->tensor.layout())) {
    layout.strides = contiguous_strides(layout.shape);
  }
  if (layout.strides.size() != layout.rank()) {
    fail(ErrorKind::ValueError, "mismatch in length of strides and shape");
  }
  // NumPy would read whatever lies there.
  const Extent reach = extent(layout);
  if (reach.first < 0 || reach.end > array->tensor.storage().byte_count() / width) {
    not_supported("as_strided beyond the memory of its array");
  }
  return python::truth(writeable) ? Value(view_of(*array, layout)) : read_only_view(*array, layout);
}

}  // namespace

void bind_views(const Numpy& np) {
  def({np.module, &kReturnsTensor}, "transpose(a, axes=None)", &transpose);
  def(np.module, "permute_dims(a, axes=None)", &transpose);
  np.method("transpose(self, *axes)", [](const Value& self, std::span<const Value> axes) {
    if (axes.size() > 1) {
      return transpose(self, python::make_tuple({axes.begin(), axes.end()}));
    }
    return transpose(self, axes.empty() ? Value() : axes[0]);
  });
  np.property("T", [](const Value& self) { return transpose(self, {}); });
  np.property("real", [](const Value& self) { return self; });
  def_property(np.array, "mT", &matrix_transpose);
  def(np.module, "matrix_transpose(x, /)", &matrix_transpose);
  np.everywhere("swapaxes(a, axis1, axis2)", &swap_axes, &kReturnsTensor);
  def(np.module, "moveaxis(a, source, destination)", &move_axis);
  def(np.module, "flip(m, axis=None)", &flip);
  def(np.module, "broadcast_to(array, shape)", &broadcast_to);
  def(np.module, "broadcast_shapes(*args)", &broadcast_shapes);
  np.everywhere("diagonal(a, offset=0, axis1=0, axis2=1)", &diagonal);
  np.method("view(self, dtype=None, type=None)", &view);
  def(np.module, "_as_strided(x, shape=None, strides=None, *, writeable=True)", &as_strided);
}

}  // namespace stridelab::modules::numpy
