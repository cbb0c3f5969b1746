#include "tensor/modules/numpy/array.h"

#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/casting.h"
#include "tensor/ops/reduce.h"
#include "tensor/ops/write.h"

namespace stridelab::modules::numpy {
namespace {

// Arithmetic modulo 2**64 gives the same bits for both dtypes, so only the top bit can differ.
void check_uint64_range(const Tensor& tensor) {
  if (tensor.numel() > 0 && ops::min(tensor).item().to_int() < 0) {
    not_supported("numpy.uint64 values from 2**63 up");
  }
}

}  // namespace

const python::NativeClass ArrayObject::kClass{.name = "ndarray", .module = "numpy"};
const python::NativeClass ScalarObject::kClass{.name = "generic", .module = "numpy"};

ArrayHolder* array_holder(const Value& value) {
  const bool fits = value.is<ArrayObject>() || value.is<ScalarObject>();
  return fits ? static_cast<ArrayHolder*>(value.object()) : nullptr;
}

bool is_torch_tensor(const Value& value) {
  const TensorHolder* holder = tensor_holder(value);
  return holder != nullptr && holder->face == TensorHolder::Face::Tensor;
}

Ref<ArrayObject> new_array(const Tensor& tensor, bool is_uint64) {
  if (is_uint64) {
    check_uint64_range(tensor);
  }
  // NumPy gives an array without cells strides of 0.
  Ref<ArrayObject> array = python::make<ArrayObject>(
      tensor.numel() > 0 ? tensor : tensor.alias({tensor.shape(), Dims::filled(tensor.dim(), 0)}));
  array->is_uint64 = is_uint64;
  return array;
}

Value new_scalar(const Tensor& tensor, bool is_uint64) {
  if (is_uint64) {
    check_uint64_range(tensor);
  }
  python::Type& type = scalar_type(is_uint64 ? uint64_info() : info_of(tensor.dtype()));
  if (tensor.dtype() == Dtype::Bool) {
    // There is one np.True_ and one np.False_, so that `is` works.
    if (Value shared = type.lookup(tensor.item().to_bool() ? "_true" : "_false"); !shared.empty()) {
      return shared;
    }
  }
  const Ref<ScalarObject> scalar = python::make_as<ScalarObject>(type, tensor);
  scalar->is_uint64 = is_uint64;
  return scalar;
}

Value array_or_scalar(const Tensor& tensor, bool is_uint64) {
  return tensor.dim() == 0 ? new_scalar(tensor, is_uint64) : Value(new_array(tensor, is_uint64));
}

Ref<ArrayObject> view_of(ArrayObject& source, Layout layout) {
  Ref<ArrayObject> view = python::make<ArrayObject>(source.tensor.alias(std::move(layout)));
  view->base = source.base.is<ArrayObject>() ? source.base : Value(&source);
  view->writeable = source.writeable;
  view->is_uint64 = source.is_uint64;
  return view;
}

Tensor constant(Scalar value, Dtype dtype) {
  Tensor tensor = Tensor::allocate({}, dtype);
  store_scalar(tensor.bytes(), dtype, value);
  return tensor;
}

Value python_number(Scalar value) {
  if (value.is_floating()) {
    return Value::floating(value.to_double());
  }
  return value.is_bool() ? Value::boolean(value.to_bool()) : Value::integer(value.to_int());
}

void require_writeable(const ArrayObject& array, std::string_view what) {
  if (!array.writeable) {
    fail(ErrorKind::ValueError, "{} is read-only", what);
  }
  if (array.is_uint64) {
    not_supported("writing to a numpy.uint64 array");
  }
}

void write(const Tensor& target, const Tensor& source) {
  const Tensor values = cast(source, target.dtype());
  kernels::copy(target, values.shares_storage(target) ? copy_of(values) : values);
  ops::end_write(target);
}

}  // namespace stridelab::modules::numpy
