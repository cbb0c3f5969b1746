#include "tensor/modules/numpy/binding.h"
#include "tensor/python/object/exception.h"

namespace stridelab::modules::numpy {

Order to_order(const Value& value, Order fallback) {
  if (!given(value)) {
    return fallback;
  }
  const auto* name = value.as<python::Str>();
  if (name == nullptr) {
    fail(ErrorKind::TypeError, "order must be str, not {}", python::type_name(value));
  }
  const std::size_t found = std::string_view("CFAKcfak").find(name->utf8());
  if (name->utf8().size() != 1 || found == std::string_view::npos) {
    fail(ErrorKind::ValueError, "order must be one of 'C', 'F', 'A', or 'K' (got {})",
         python::repr(value));
  }
  return static_cast<Order>(found % 4);
}

Dims to_dims(const Value& value) {
  if (value.is_none()) {
    fail(ErrorKind::TypeError, "Use () not None as shape arguments");
  }
  const auto to_size = [](const Value& item) {
    if (item.is_bool()) {
      fail(ErrorKind::TypeError, "an integer is required");
    }
    const Value size = python::to_index(item);
    if (!size.is_int()) {
      fail(ErrorKind::ValueError, "Maximum allowed dimension exceeded");
    }
    return size.as_int();
  };
  const TensorHolder* holder = tensor_holder(value);
  if (holder != nullptr ? holder->tensor.dim() == 0 : python::has_index(value)) {
    return {to_size(value)};
  }
  if (!python::has_special(value, "__getitem__")) {
    fail(ErrorKind::TypeError, "expected a sequence of integers or a single integer, got '{}'",
         python::repr(value));
  }
  Dims dims;
  for (const Value& item : python::collect(value)) {
    dims.push_back(to_size(item));
  }
  return dims;
}

Value dims_tuple(const Dims& dims) {
  return python::to_tuple(dims);
}

void raise_named(std::string_view name, std::initializer_list<Value> arguments) {
  python::raise_value(python::call(python::import_from("numpy.exceptions", name), arguments));
}

int64_t normalize_axis(int64_t axis, int64_t rank, std::string_view name) {
  if (axis < -rank || axis >= rank) {
    const Value prefix = name.empty() ? Value::none() : python::to_value(name);
    raise_named("AxisError", {Value::integer(axis), Value::integer(rank), prefix});
  }
  return axis < 0 ? axis + rank : axis;
}

int64_t to_axis(const Value& value, int64_t rank, std::string_view name) {
  return normalize_axis(python::to_int64(value), rank, name);
}

Dims to_axes(const Value& value, int64_t rank, std::string_view repeat_error,
             std::string_view name) {
  const bool is_one = !python::is_iterable(value);
  Dims axes = is_one ? Dims{python::to_int64(value)} : to_dims(value);
  for (int64_t& axis : axes) {
    axis = normalize_axis(axis, rank, name);
  }
  for (int64_t index = 1; index < axes.size(); ++index) {
    if (axes.slice(0, index).contains(axes[index])) {
      fail(ErrorKind::ValueError, "{}", repeat_error);
    }
  }
  return axes;
}

ArrayObject& output_array(const Value& out) {
  const auto* tuple = out.as<python::Tuple>();
  auto* array =
      (tuple != nullptr && tuple->items.size() == 1 ? tuple->items[0] : out).as<ArrayObject>();
  if (array == nullptr) {
    fail(ErrorKind::TypeError, "return arrays must be of ArrayType");
  }
  require_writeable(*array, "output array");
  return *array;
}

Value deliver(const Tensor& result, const Value& out, bool is_uint64) {
  if (!given(out)) {
    return array_or_scalar(result, is_uint64);
  }
  ArrayObject& target = output_array(out);
  if (target.tensor.shape() != result.shape()) {
    fail(ErrorKind::ValueError, "output array has shape {}, but the result has shape {}",
         shape_text(target.tensor.shape()), shape_text(result.shape()));
  }
  write(target.tensor, result);
  return &target;
}

}  // namespace stridelab::modules::numpy
