#pragma once

// The objects that scripts see: ndarray, its scalars and dtype.

#include <utility>

#include "tensor/base/error.h"
#include "tensor/core/context.h"
#include "tensor/modules/numpy/dtypes.h"
#include "tensor/modules/numpy/layouts.h"
#include "tensor/modules/tensor_holder.h"
#include "tensor/python/object/type.h"

namespace stridelab::modules::numpy {

using python::Ref;
using python::Value;

struct ArrayHolder : TensorHolder {
  using TensorHolder::TensorHolder;

  const DtypeInfo& dtype() const { return is_uint64 ? uint64_info() : info_of(tensor.dtype()); }

  bool is_uint64 = false;  // see uint64_info
};

struct ArrayObject : ArrayHolder {
  static const python::NativeClass kClass;

  explicit ArrayObject(Tensor tensor) : ArrayHolder(std::move(tensor), Face::Array) {}

  Value base;  // the owner of the memory; empty if that is this array
  bool writeable = true;
};

// Its tensor has no axes and is never written to.
struct ScalarObject : ArrayHolder {
  static const python::NativeClass kClass;

  explicit ScalarObject(Tensor tensor) : ArrayHolder(std::move(tensor), Face::ArrayScalar) {}
};

// Null unless the value is an array or a NumPy scalar.
ArrayHolder* array_holder(const Value& value);

bool is_torch_tensor(const Value& value);

// np.float32 and so on, and the one dtype object for each.
python::Type& scalar_type(const DtypeInfo& dtype);
Value dtype_object(const DtypeInfo& dtype);

// These take over a tensor that nothing else refers to.
Ref<ArrayObject> new_array(const Tensor& tensor, bool is_uint64 = false);
Value new_scalar(const Tensor& tensor, bool is_uint64 = false);
// A scalar if the tensor has no axes.
Value array_or_scalar(const Tensor& tensor, bool is_uint64 = false);

Ref<ArrayObject> view_of(ArrayObject& source, Layout layout);

// A 0-d tensor with this value.
Tensor constant(Scalar value, Dtype dtype);

// A Python bool, int or float.
Value python_number(Scalar value);

// "`what` is read-only"
void require_writeable(const ArrayObject& array, std::string_view what = "assignment destination");

// Broadcasts and casts `source` into `target`, which it may overlap, and reports the write.
void write(const Tensor& target, const Tensor& source);

// Hides the inner steps of a function from the trace, which might take one for the function's rule.
class Unobserved {
 public:
  Unobserved() : observer_(std::exchange(context().observer, nullptr)) {}
  ~Unobserved() { context().observer = observer_; }
  Unobserved(const Unobserved&) = delete;
  Unobserved& operator=(const Unobserved&) = delete;

 private:
  OpObserver* observer_;
};

}  // namespace stridelab::modules::numpy
