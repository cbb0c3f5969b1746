// np.add and its kin as objects. Each is a native function, so that the trace knows its name.

#include <array>
#include <utility>

#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/indexing.h"
#include "tensor/modules/numpy/reduction.h"
#include "tensor/modules/numpy/ufunc.h"
#include "tensor/modules/real_names.h"

namespace stridelab::modules::numpy {
namespace {

using python::NativeFunction;

struct UfuncObject : NativeFunction {
  static const python::NativeClass kClass;

  UfuncObject(const Ufunc& ufunc, python::Module& owner)
      : NativeFunction(std::string(ufunc.name), Kind::Function, &owner), ufunc(ufunc) {}

  const Ufunc& ufunc;
};
const python::NativeClass UfuncObject::kClass{
    .name = "ufunc", .module = "numpy", .base = &NativeFunction::kClass, .is_final = true};

constexpr std::pair<const char*, const char*> kAliases[] = {
    {"abs", "absolute"},
    {"true_divide", "divide"},
    {"mod", "remainder"},
    {"pow", "power"},
    {"conj", "conjugate"},
    {"asin", "arcsin"},
    {"acos", "arccos"},
    {"atan", "arctan"},
    {"atan2", "arctan2"},
    {"asinh", "arcsinh"},
    {"acosh", "arccosh"},
    {"atanh", "arctanh"},
    {"bitwise_not", "invert"},
    {"bitwise_invert", "invert"},
    {"bitwise_left_shift", "left_shift"},
    {"bitwise_right_shift", "right_shift"},
};

void read_keyword(UfuncOptions& options, std::string_view ufunc, const python::Keyword& keyword) {
  const std::string& name = keyword.name->utf8();
  if (name == "out" && !options.out.empty()) {
    fail(ErrorKind::TypeError, "cannot specify 'out' as both a positional and keyword argument");
  } else if (name == "out" || name == "where") {
    (name == "out" ? options.out : options.where) = keyword.value;
  } else if (name == "dtype") {
    options.dtype = to_dtype(keyword.value);
  } else if (name == "casting") {
    options.casting = parse_casting(python::from_value<std::string>(keyword.value));
  } else if (name == "order") {
    options.order = to_order(keyword.value, Order::Keep);
  } else if (name == "signature" || name == "subok") {
    not_supported(text("numpy.{}({}=...)", ufunc, name));
  } else {
    fail(ErrorKind::TypeError, "{}() got an unexpected keyword argument '{}'", ufunc, name);
  }
}

Value call_ufunc(const NativeFunction& function, const python::Arguments& arguments) {
  const Ufunc& ufunc = static_cast<const UfuncObject&>(function).ufunc;
  const auto inputs = static_cast<std::size_t>(ufunc.input_count);
  const std::size_t count = arguments.positional.size();
  if (count != inputs && count != inputs + 1) {
    fail(ErrorKind::TypeError, "{}() takes from {} to {} positional arguments but {} {} given",
         ufunc.name, inputs, inputs + 1, count, count == 1 ? "was" : "were");
  }
  UfuncOptions options{.out = count > inputs ? arguments.positional.back() : Value()};
  for (const python::Keyword& keyword : arguments.keywords) {
    read_keyword(options, ufunc.name, keyword);
  }
  return run_ufunc(ufunc, arguments.positional.first(inputs), options);
}

constexpr python::CallStyle kUfuncStyle{.wrap = &call_ufunc};

void require_binary(const UfuncObject& self, std::string_view method) {
  if (self.ufunc.input_count != 2) {
    fail(ErrorKind::ValueError, "{} only supported for binary functions", method);
  }
}

Value outer(const UfuncObject& self, const Value& left, const Value& right) {
  require_binary(self, "outer product");
  const Ref<ArrayObject> rows = as_any_array(left);
  const Ref<ArrayObject> columns = as_any_array(right);
  Dims shape = rows->tensor.shape();
  shape.append(Dims::filled(columns->tensor.dim(), 1));
  const Unobserved unobserved;
  const Value stretched = view_of(*rows, *reshaped(rows->tensor.layout(), shape, Order::C));
  return run_ufunc(self.ufunc, std::array{stretched, Value(columns)});
}

void define_methods(python::Type& type) {
  using Self = const UfuncObject&;
  type.missing_attribute = &missing_name;
  // Without an owner, so that the trace looks through it.
  const auto forward =
      python::make<NativeFunction>("__call__", NativeFunction::Kind::Method, nullptr);
  forward->raw = [](const python::Arguments& arguments) {
    const Value self = arguments.positional.empty() ? Value::none() : arguments.positional[0];
    const UfuncObject& ufunc = python::from_value<UfuncObject>(self);
    return ufunc.call({arguments.positional.subspan(1), arguments.keywords});
  };
  type.set("__call__", forward);
  def(type, "__repr__(self)", [](Self self) { return text("<ufunc '{}'>", self.ufunc.name); });
  def_property(type, "nin", [](Self self) { return self.ufunc.input_count; });
  def_property(type, "nout", [](Self /*self*/) { return 1; });
  def(type, "outer(self, A, B, /)", &outer);
  def(type, "reduce(self, array, axis=0, dtype=None, out=None, keepdims=False, initial=?, where=?)",
      [](Self self, const Value& array, const Value& axis, const Value& dtype, const Value& out,
         const Value& keepdims, const Value& initial, const Value& where) {
        require_binary(self, "reduce");
        return reduce(self.ufunc.name, array, {axis, dtype, out, keepdims, initial, where});
      });
  def(type, "accumulate(self, array, axis=0, dtype=None, out=None)",
      [](Self self, const Value& array, int64_t axis, const Value& dtype, const Value& out) {
        require_binary(self, "accumulate");
        if (as_any_array(array)->tensor.dim() == 0) {
          fail(ErrorKind::TypeError, "cannot accumulate on a scalar");
        }
        return accumulate(self.ufunc.name, array, Value::integer(axis), dtype, out);
      });
  def(type, "at(self, a, indices, b=None, /)",
      [](Self self, ArrayObject& array, const Value& indices, const Value& values) {
        if (self.ufunc.name != "add") {
          not_supported(text("numpy.{}.at", self.ufunc.name));
        }
        if (!given(values)) {
          fail(ErrorKind::ValueError, "second operand needed for ufunc");
        }
        add_at(array, indices, values);
      });
}

}  // namespace

void bind_ufuncs(const Numpy& np) {
  define_methods(python::type_of<UfuncObject>());
  np.module.add(python::type_of<UfuncObject>());
  for (const Ufunc& ufunc : all_ufuncs()) {
    const Ref<UfuncObject> object = python::make<UfuncObject>(ufunc, np.module);
    object->style = &kUfuncStyle;
    np.module.set(ufunc.name, object);
  }
  for (const auto& [alias, name] : kAliases) {
    np.module.set(alias, np.module.get(name));
  }
}

}  // namespace stridelab::modules::numpy
