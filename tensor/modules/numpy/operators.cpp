// Python's operators on arrays and their scalars.

#include <array>

#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/ufunc.h"
#include "tensor/modules/torch/binding.h"
#include "tensor/modules/torch/tensor_data.h"

namespace stridelab::modules::numpy {
namespace {

struct Operator {
  std::string_view method;
  std::string_view ufunc;
};

constexpr Operator kArithmetic[] = {
    {"add", "add"},         {"sub", "subtract"},          {"mul", "multiply"},
    {"truediv", "divide"},  {"floordiv", "floor_divide"}, {"mod", "remainder"},
    {"pow", "power"},       {"and", "bitwise_and"},       {"or", "bitwise_or"},
    {"xor", "bitwise_xor"}, {"lshift", "left_shift"},     {"rshift", "right_shift"},
};
constexpr Operator kComparisons[] = {
    {"eq", "equal"},      {"ne", "not_equal"}, {"lt", "less"},
    {"le", "less_equal"}, {"gt", "greater"},   {"ge", "greater_equal"},
};
constexpr Operator kUnary[] = {
    {"neg", "negative"}, {"pos", "positive"}, {"abs", "absolute"}, {"invert", "invert"}};

// `np.int64(2) * [0]` repeats the list.
bool repeats_sequence(const Operator& entry, const Value& self, const Value& other) {
  return entry.method == "mul" && self.is<ScalarObject>() &&
         python::sequence_items(other) != nullptr;
}

// Arrays take quicker and more exact paths for a few exponents.
std::string_view power_shortcut(const Value& base, const Value& exponent) {
  const auto* array = base.as<ArrayObject>();
  if (array == nullptr || array->is_uint64) {
    return "";
  }
  if (exponent.is_same(Value::integer(2))) {
    return "square";
  }
  if (is_floating(array->tensor.dtype()) && exponent.is_same(Value::floating(0.5))) {
    return "sqrt";
  }
  return is_floating(array->tensor.dtype()) && exponent.is_same(Value::integer(-1)) ? "reciprocal"
                                                                                    : "";
}

// An array leaves the work to a tensor on its right, which mostly declines it too.
Value defer_to_tensor(const Operator& entry, const Value& self, const Value& tensor) {
  if (self.is<ArrayObject>() && entry.method == "add") {
    fail(ErrorKind::TypeError,
         "Concatenation operation is not implemented for NumPy arrays, use np.concatenate() "
         "instead. Please do not rely on this error; it may not be given on all Python "
         "implementations.");
  }
  if (self.is<ArrayObject>() && entry.method == "truediv") {
    return run_ufunc("multiply", {python::call_method(tensor, "reciprocal"), self});
  }
  if (self.is<ArrayObject>() && (entry.method == "eq" || entry.method == "ne")) {
    return python::call_method(tensor, entry.method, {python::to_value(tensor_from_array(self))});
  }
  return Value::not_implemented();
}

Value compute(const Operator& entry, const Value& self, const Value& other, const Value& out) {
  if (is_torch_tensor(other)) {
    return defer_to_tensor(entry, self, other);
  }
  if (!is_array_like(other) || repeats_sequence(entry, self, other)) {
    return Value::not_implemented();
  }
  const UfuncOptions options{.out = out, .is_operator = true};
  const std::string_view shortcut = entry.method == "pow" ? power_shortcut(self, other) : "";
  return shortcut.empty() ? run_ufunc(entry.ufunc, {self, other}, options)
                          : run_ufunc(shortcut, {self}, options);
}

Value forward(const Operator& entry, const Value& self, const Value& other) {
  return compute(entry, self, other, {});
}

Value in_place(const Operator& entry, const Value& self, const Value& other) {
  return compute(entry, self, other, self);
}

Value reflected(const Operator& entry, const Value& self, const Value& other) {
  if (!is_array_like(other) || repeats_sequence(entry, self, other)) {
    return Value::not_implemented();
  }
  return run_ufunc(entry.ufunc, {other, self}, {.is_operator = true});
}

// None, a string, or any other object that has no idea of equality with numbers.
bool equals_no_number(const Value& value) {
  python::Type& type = python::type_of(value);
  return !is_array_like(value) &&
         (type.is_native() ||
          type.lookup("__eq__").is_same(python::type_of<python::Object>().lookup("__eq__")));
}

Value comparison(const Operator& entry, const Value& self, const Value& other) {
  if ((entry.method != "eq" && entry.method != "ne") || !equals_no_number(other)) {
    return forward(entry, self, other);
  }
  const Value always = Value::boolean(entry.method == "ne");
  return run_ufunc(entry.method == "ne" ? "logical_or" : "logical_and", {self, always});
}

Value unary(const Operator& entry, const Value& self) {
  return run_ufunc(entry.ufunc, {self}, {.is_operator = true});
}

Value quotient_and_remainder(const Value& left, const Value& right) {
  return python::make_tuple(
      {run_ufunc("floor_divide", {left, right}), run_ufunc("remainder", {left, right})});
}

}  // namespace

void bind_operators(const Numpy& np) {
  for (python::Type* type : {&np.array, &np.scalar}) {
    for (const Operator& entry : kArithmetic) {
      def(*type, text("__{}__(self, other, /)", entry.method), &forward, &entry);
      def(*type, text("__r{}__(self, other, /)", entry.method), &reflected, &entry);
    }
    for (const Operator& entry : kComparisons) {
      def(*type, text("__{}__(self, other, /)", entry.method), &comparison, &entry);
    }
    for (const Operator& entry : kUnary) {
      def(*type, text("__{}__(self)", entry.method), &unary, &entry);
    }
  }
  for (const Operator& entry : kArithmetic) {
    def(np.array, text("__i{}__(self, other, /)", entry.method), &in_place, &entry);
  }
  def(np.module, "divmod(x1, x2, /)", &quotient_and_remainder);
  np.method("__divmod__(self, other, /)", &quotient_and_remainder);
  np.method("__rdivmod__(self, other, /)", [](const Value& self, const Value& other) {
    return quotient_and_remainder(other, self);
  });
}

}  // namespace stridelab::modules::numpy
