// Where tensors and arrays meet.

#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/module.h"
#include "tensor/modules/torch/binding.h"
#include "tensor/modules/torch/tensor_data.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/views.h"
#include "tensor/python/object/dict.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::modules {
namespace numpy {
namespace {

using python::Arguments;
using python::NativeFunction;

bool starts_with_tensor(const Arguments& arguments) {
  return !arguments.positional.empty() && is_torch_tensor(arguments.positional[0]);
}

// NumPy hands the work to the object's own method, with keywords that PyTorch does not know.
Value call_tensor_method(const NativeFunction& function, const Arguments& arguments) {
  if (!starts_with_tensor(arguments)) {
    return function.dispatch(arguments);
  }
  const std::string& name = function.name();
  const bool is_spread = name == "std" || name == "var";
  const Ref<python::Dict> keywords = python::make<python::Dict>();
  keywords->set("axis", arguments.positional.size() > 1 ? arguments.positional[1] : Value::none());
  if (is_spread || name == "mean") {
    keywords->set("dtype", Value::none());
  }
  keywords->set("out", Value::none());
  if (is_spread) {
    keywords->set("ddof", Value::integer(0));
  }
  for (const python::Keyword& keyword : arguments.keywords) {
    keywords->set(keyword.name, keyword.value);
  }
  return python::call(python::get_attribute(arguments.positional[0], name), {}, *keywords);
}

Value return_tensor(const NativeFunction& function, const Arguments& arguments) {
  const Value result = function.dispatch(arguments);
  return starts_with_tensor(arguments) ? wrap_as_tensor(result) : result;
}

Value to_numpy(const Tensor& self, bool force) {
  python::import_module("numpy");
  return array_of_tensor(force ? ops::to(ops::detach(self), {.device = Device{}}) : self);
}

}  // namespace

const python::CallStyle kCallsTensorMethod{.wrap = &call_tensor_method,
                                           .reject = &refuse_lacking_keywords};
const python::CallStyle kReturnsTensor{.wrap = &return_tensor, .reject = &refuse_lacking_keywords};

Value wrap_as_tensor(const Value& result) {
  python::warn(python::Exc::DeprecationWarning,
               "__array_wrap__ must accept context and return_scalar arguments (positionally) in "
               "the future. (Deprecated NumPy 2.0)");
  const Tensor cells = as_tensor(result);
  const Dtype dtype = cells.dtype() == Dtype::Bool ? Dtype::UInt8 : cells.dtype();
  return python::to_value(tensor_from_array(new_array(cast(cells, dtype))));
}

}  // namespace numpy

void bind_numpy_interop(const Torch& torch) {
  def(torch.method, "numpy(self, *, force=False)", &numpy::to_numpy);
  def(torch.tensor_type, "__array__(self, dtype=None)", [](const Tensor& self, const Value& dtype) {
    const Value array = numpy::to_numpy(self, false);
    return dtype.is_none() ? array
                           : python::call(python::import_from("numpy", "asarray"), {array, dtype});
  });
}

}  // namespace stridelab::modules
