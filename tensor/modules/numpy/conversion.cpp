#include "tensor/modules/numpy/conversion.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/casting.h"
#include "tensor/modules/numpy/float_errors.h"
#include "tensor/modules/torch/binding.h"
#include "tensor/modules/torch/tensor_data.h"
#include "tensor/python/object/exception.h"

namespace stridelab::modules::numpy {
namespace {

constexpr int64_t kMostAxes = 64;

bool is_text(const Value& value) {
  return value.is<python::Str>() || value.is<python::Bytes>();
}

bool is_nested(const Value& value) {
  return python::sequence_items(value) != nullptr || (!is_text(value) && is_sequence(value));
}

// The array behind an array, a NumPy scalar, a tensor or an object with __array__; else null.
Ref<ArrayObject> existing_array(const Value& value) {
  if (!value.is_object() || python::sequence_items(value) != nullptr) {
    return nullptr;
  }
  if (auto* array = value.as<ArrayObject>()) {
    return array;
  }
  if (const auto* scalar = value.as<ScalarObject>()) {
    return new_array(copy_of(scalar->tensor), scalar->is_uint64);
  }
  if (is_torch_tensor(value)) {
    return array_of_tensor(tensor_holder(value)->tensor);
  }
  const Value converted = python::call_special(value, "__array__");
  if (!converted.empty() && !converted.is<ArrayObject>()) {
    fail(ErrorKind::ValueError, "object __array__ method not producing an array");
  }
  return converted.as<ArrayObject>();
}

void refuse_uint64(const ArrayHolder& array) {
  if (array.is_uint64) {
    not_supported("numpy.uint64 in this operation");
  }
}

Dtype natural_dtype(const Value& value) {
  if (value.is_bool()) {
    return Dtype::Bool;
  }
  if (python::is_floating(value)) {
    return Dtype::Float64;
  }
  if (python::is_integer(value) && python::to_index(value).is_int()) {
    return Dtype::Int64;
  }
  if (python::is_integer(value)) {
    not_supported("NumPy arrays of integers beyond int64");
  }
  not_supported(text("NumPy arrays of {} objects", python::type_name(value)));
}

// Finds the shape and dtype of nested sequences, and keeps their innermost items in order.
class NestedData {
 public:
  NestedData(const Value& data, std::optional<Dtype> dtype) : requested_(dtype) {
    visit(data, 0);
    if (is_ragged_) {
      fail(ErrorKind::ValueError,
           "setting an array element with a sequence. The requested array has an inhomogeneous "
           "shape after {} dimensions. The detected shape was {} + inhomogeneous part.",
           rank_, tuple_text(shape_.slice(0, rank_)));
    }
  }

  Ref<ArrayObject> to_array() const {
    if (has_uint64_ && has_others_ && !requested_) {
      not_supported("numpy.uint64 mixed with other dtypes in a sequence");
    }
    const Dtype dtype = requested_.value_or(found_.value_or(Dtype::Float64));
    const Tensor result = allocate(shape_, dtype);
    int64_t position = 0;
    for (const Value& item : items_) {
      if (const auto* array = item.as<ArrayObject>()) {
        const Dims& shape = array->tensor.shape();
        kernels::copy(result.alias({shape, contiguous_strides(shape), position}),
                      cast(array->tensor, dtype));
        position += array->tensor.numel();
      } else {
        store_scalar(result.bytes() + position++ * element_size(dtype), dtype,
                     to_element(item, dtype));
      }
    }
    return new_array(result, has_uint64_ && !requested_);
  }

 private:
  void visit(const Value& value, int64_t depth) {
    if (const Ref<ArrayObject> array = existing_array(value)) {
      // A view of its own, whose shape no later conversion can change.
      add_item(view_of(*array, array->tensor.layout()), array->tensor.dtype(), array->is_uint64);
      meet(depth, array->tensor.shape(), true);
    } else if (is_nested(value)) {
      visit_sequence(value, depth);
    } else {
      add_item(value, requested_ ? *requested_ : natural_dtype(value), false);
      meet(depth, {}, true);
    }
  }

  void visit_sequence(const Value& sequence, int64_t depth) {
    if (depth == kMostAxes) {
      fail(ErrorKind::ValueError,
           "setting an array element with a sequence. The requested array would exceed the maximum "
           "number of dimension of {}.",
           kMostAxes);
    }
    python::poll();
    python::check_allocation(items_.size() + static_cast<std::uint64_t>(python::length(sequence)),
                             sizeof(Value));
    const std::vector<Value> items = python::collect(sequence);
    meet(depth, {static_cast<int64_t>(items.size())}, items.empty());
    for (std::size_t index = 0; index < items.size() && depth < rank_; ++index) {
      visit(items[index], depth + 1);
    }
  }

  void add_item(Value item, Dtype dtype, bool is_uint64) {
    items_.push_back(std::move(item));
    found_ = promote(found_.value_or(dtype), dtype);
    (is_uint64 ? has_uint64_ : has_others_) = true;
  }

  // Compares sizes seen from axis `depth` on with the earlier ones. Nothing lies below a leaf.
  void meet(int64_t depth, const Dims& sizes, bool is_leaf) {
    int64_t axis = depth;
    for (const int64_t size : sizes) {
      if (axis >= rank_ || (axis < shape_.size() && shape_[axis] != size)) {
        is_ragged_ = true;
        rank_ = std::min(rank_, axis);
        return;
      }
      if (axis++ == shape_.size()) {
        shape_.push_back(size);
      }
    }
    if (is_leaf) {
      is_ragged_ = is_ragged_ || axis < shape_.size();
      rank_ = std::min(rank_, axis);
    }
  }

  std::optional<Dtype> requested_;
  std::optional<Dtype> found_;
  std::vector<Value> items_;
  Dims shape_;
  int64_t rank_ = kMostAxes;  // the axes on which all items agree so far
  bool is_ragged_ = false;
  bool has_uint64_ = false;
  bool has_others_ = false;
};

Scalar to_float_element(const Value& value, Dtype dtype) {
  if (value.is_none()) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  if (is_nested(value)) {
    fail(ErrorKind::ValueError, "setting an array element with a sequence.");
  }
  const double number =
      python::to_double(value.is_object() ? python::call(&python::float_type(), {value}) : value);
  const double rounded = dtype == Dtype::Float16 ? nearest_half(number) : number;
  if (dtype != Dtype::Float64 && std::isfinite(number) &&
      !is_all_finite(constant(rounded, dtype))) {
    report_fault(Fault::Overflow, "cast");
  }
  return rounded;
}

Scalar to_integer_element(const Value& value, Dtype dtype) {
  const Value number = value.is_int() ? value : python::call(&python::int_type(), {value});
  if (!number.is_int()) {
    fail(ErrorKind::OverflowError, "Python int too large to convert to C long");
  }
  if (!holds_integer(dtype, number.as_int())) {
    fail(ErrorKind::OverflowError, "Python integer {} out of bounds for {}", number.as_int(),
         info_of(dtype).name);
  }
  return number.as_int();
}

}  // namespace

bool is_array_like(const Value& value) {
  return tensor_holder(value) != nullptr || python::is_integer(value) ||
         python::is_floating(value) || is_nested(value) || python::has_special(value, "__array__");
}

Ref<ArrayObject> as_any_array(const Value& value) {
  Ref<ArrayObject> array = existing_array(value);
  return array ? array : NestedData(value, std::nullopt).to_array();
}

Tensor as_tensor(const Value& value, std::optional<Dtype> dtype) {
  Ref<ArrayObject> array = existing_array(value);
  if (!array) {
    array = NestedData(value, dtype).to_array();
  }
  if (dtype) {
    return cast(array->tensor, *dtype);
  }
  refuse_uint64(*array);
  return array->tensor;
}

Scalar to_element(const Value& value, Dtype dtype) {
  if (const auto* array = value.as<ArrayObject>()) {
    if (array->tensor.dim() > 0) {
      fail(ErrorKind::ValueError, "setting an array element with a sequence.");
    }
    return cast(array->tensor, dtype).item();
  }
  if (dtype == Dtype::Bool) {
    return python::truth(value);
  }
  return is_floating(dtype) ? to_float_element(value, dtype) : to_integer_element(value, dtype);
}

Ref<ArrayObject> array_of_tensor(const Tensor& tensor) {
  if (tensor.device().type != DeviceType::Cpu) {
    fail(ErrorKind::TypeError,
         "can't convert {} device type tensor to numpy. Use Tensor.cpu() to copy the tensor to "
         "host memory first.",
         device_text(tensor.device()));
  }
  if (tensor.requires_grad() && context().grad_enabled) {
    fail("Can't call numpy() on Tensor that requires grad. Use tensor.detach().numpy() instead.");
  }
  // A version counter of its own: autograd does not see what NumPy writes.
  Ref<ArrayObject> array = new_array(
      Tensor::over(tensor.impl().storage, tensor.layout(), info_of(tensor.dtype()).stored));
  array->base = python::to_value(tensor.alias(tensor.layout()));
  return array;
}

Input::Input(const Value& value) {
  if (value.is_int() || value.is_float()) {
    number = value;
    tensor = Tensor::from_python_scalar(value.is_int() ? Scalar(value.as_int()) : value.as_float());
  } else if (value.is_object() && python::is_integer(value)) {
    number = python::to_index(value);
    tensor = Tensor::from_python_scalar(number.is_int() ? number.as_int() : 0);
  } else {
    const ArrayHolder* holder = array_holder(value);
    const Ref<ArrayObject> converted = holder != nullptr ? nullptr : as_any_array(value);
    holder = holder != nullptr ? holder : converted.get();
    tensor = holder->tensor;
    is_uint64 = holder->is_uint64;
  }
}

Tensor Input::as(Dtype dtype) const {
  return is_weak() ? constant(to_element(number, dtype), dtype) : cast(tensor, dtype);
}

CommonDtype common_dtype(std::span<const Input> inputs) {
  Dtype strong = Dtype::Bool;
  Dtype weak = Dtype::Bool;
  bool has_uint64 = false;
  for (const Input& input : inputs) {
    has_uint64 = has_uint64 || input.is_uint64;
    if (!input.is_uint64) {
      Dtype& group = input.is_weak() ? weak : strong;
      group = promote(group, input.tensor.dtype());
    }
  }
  if (has_uint64) {
    const bool stays = (strong == Dtype::Bool || strong == Dtype::UInt8) && !is_floating(weak);
    return {stays ? Dtype::Int64 : Dtype::Float64, stays};
  }
  return {category(weak) > category(strong) ? weak : strong};
}

}  // namespace stridelab::modules::numpy
