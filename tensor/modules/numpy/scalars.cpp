// What NumPy's scalars have that arrays do not.

#include "tensor/modules/numpy/array_text.h"
#include "tensor/modules/numpy/binding.h"

namespace stridelab::modules::numpy {
namespace {

using python::Type;

Value number_of(const ScalarObject& self) {
  return python_number(self.tensor.item());
}

Value construct(Type& type, const Value& value) {
  const Dtype dtype = *to_dtype(&type);
  if (!type.is_native()) {
    not_supported("subclasses of NumPy's scalar types");
  }
  return array_or_scalar(copy_of(as_tensor(value, dtype), Order::Keep));
}

std::string scalar_repr(const ScalarObject& self) {
  const std::string digits = scalar_text(self.tensor.item(), self.tensor.dtype());
  return self.tensor.dtype() == Dtype::Bool ? text("np.{}_", digits)
                                            : text("np.{}({})", self.dtype().name, digits);
}

Value subscript(const Value& self, const Value& key) {
  const std::vector<Value>* parts = python::sequence_items(key);
  for (const Value& part : parts != nullptr ? *parts : std::vector{key}) {
    const auto* mask = array_holder(part);
    const bool is_mask = part.is_bool() || (mask != nullptr && mask->tensor.dtype() == Dtype::Bool);
    if (!part.is_none() && !part.is_ellipsis() && !is_mask) {
      fail(ErrorKind::IndexError, "invalid index to scalar variable.");
    }
  }
  return python::get_item(as_any_array(self), key);
}

Value rounded(const Value& self, const Value& digits) {
  if (given(digits)) {
    return python::call_method(self, "round", {digits});
  }
  return python::call_special(number_of(*self.as<ScalarObject>()), "__round__");
}

// A method that the Python number has too.
Value forward_to_number(const char* const& name, const ScalarObject& self) {
  return python::call_method(number_of(self), name);
}

void add_truth_values(const Numpy& np) {
  Type& type = scalar_type(info_of(Dtype::Bool));
  for (const bool truth : {true, false}) {
    const Value shared = new_scalar(constant(truth, Dtype::Bool));
    type.set(truth ? "_true" : "_false", shared);
    np.module.set(truth ? "True_" : "False_", shared);
  }
}

}  // namespace

void bind_scalars(const Numpy& np) {
  def(np.scalar, "__new__(cls, value=0, /)", &construct);
  def(np.scalar, "__repr__(self)", &scalar_repr);
  def(np.scalar, "__str__(self)", [](const ScalarObject& self) {
    return scalar_text(self.tensor.item(), self.tensor.dtype());
  });
  def(np.scalar, "__hash__(self)",
      [](const ScalarObject& self) { return python::hash(number_of(self)); });
  def(np.scalar, "__getitem__(self, key, /)", &subscript);
  def(np.scalar, "__iter__(self)", [](const Value& self) {
    fail(ErrorKind::TypeError, "'{}' object is not iterable", python::type_name(self));
  });

  Type& number = *np.module.get("number").as<Type>();
  def(number, "__round__(self, ndigits=None)", &rounded);
  def(*np.module.get("integer").as<Type>(), "__index__(self)", &number_of);
  static constexpr const char* kSharedMethods[] = {"is_integer", "as_integer_ratio", "__floor__",
                                                   "__ceil__", "__trunc__"};
  for (const char* const& name : kSharedMethods) {
    def(number, text("{}(self)", name), &forward_to_number, &name);
  }
  static constexpr const char* kHex = "hex";
  def(scalar_type(info_of(Dtype::Float64)), "hex(self)", &forward_to_number, &kHex);
  static constexpr const char* kBitCount = "bit_count";
  def(*np.module.get("integer").as<Type>(), "bit_count(self)", &forward_to_number, &kBitCount);
  add_truth_values(np);
}

}  // namespace stridelab::modules::numpy
