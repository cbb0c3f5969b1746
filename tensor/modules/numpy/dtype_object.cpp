// np.dtype, the scalar types' family tree, and the functions on dtypes.

#include <array>

#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/real_names.h"
#include "tensor/python/object/dict.h"
#include "tensor/python/object/exception.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::modules::numpy {
namespace {

using python::Type;

struct DtypeObject : python::Object {
  static const python::NativeClass kClass;

  explicit DtypeObject(const DtypeInfo& info) : info(info) {}

  const DtypeInfo& info;
};
const python::NativeClass DtypeObject::kClass{.name = "dtype", .module = "numpy", .is_final = true};

// The lists are in the order of all_dtypes().
struct Registry {
  std::vector<Type*> scalar_types;
  std::vector<Value> dtypes;
  Value float64;  // the one type that the interpreter does not keep alive itself
};

Registry& registry() {
  return python::Interpreter::current().state<Registry>();
}

std::size_t index_of(const DtypeInfo& dtype) {
  return static_cast<std::size_t>(&dtype - all_dtypes().data());
}

const DtypeInfo& dtype_of_type(Type& type) {
  for (const DtypeInfo& info : all_dtypes()) {
    if (type.is_subtype_of(scalar_type(info))) {
      return info;
    }
  }
  if (type.is_subtype_of(python::type_of<ScalarObject>())) {
    fail(ErrorKind::TypeError, "Converting 'np.{}' to a dtype is not allowed", type.name());
  }
  const DtypeInfo* builtin = type.is_native() ? find_dtype(type.name()) : nullptr;
  return builtin != nullptr ? *builtin : *find_dtype("object");
}

bool same_dtype(const DtypeObject& self, const Value& other) {
  try {
    return &self.info == &to_dtype_info(other);
  } catch (const NotSupported&) {
    return false;  // a dtype that stridelab lacks is none of those that it has
  } catch (...) {
    python::caught(python::Exc::TypeError);
    return false;
  }
}

char byte_order(const DtypeObject& self, char native) {
  return element_size(self.info.stored) == 1 ? '|' : native;
}

void define_dtype(Type& type) {
  using Self = const DtypeObject&;
  type.missing_attribute = &missing_name;
  def(type, "__new__(cls, dtype)",
      [](Type& /*cls*/, const Value& dtype) { return dtype_object(to_dtype_info(dtype)); });
  def(type, "__repr__(self)", [](Self self) { return text("dtype('{}')", self.info.name); });
  def(type, "__str__(self)", [](Self self) { return self.info.name; });
  def(type, "__eq__(self, other)", &same_dtype);
  def(type, "__ne__(self, other)",
      [](Self self, const Value& other) { return !same_dtype(self, other); });
  def(type, "__hash__(self)", [](Self self) { return static_cast<int64_t>(index_of(self.info)); });
  def_property(type, "name", [](Self self) { return self.info.name; });
  def_property(type, "kind", [](Self self) { return std::string(1, self.info.kind); });
  def_property(type, "char", [](Self self) { return std::string(1, self.info.code); });
  def_property(type, "byteorder", [](Self self) { return std::string(1, byte_order(self, '=')); });
  def_property(type, "itemsize", [](Self self) { return element_size(self.info.stored); });
  def_property(type, "shape", [](Self /*self*/) { return dims_tuple({}); });
  def_property(type, "ndim", [](Self /*self*/) { return 0; });
  def_property(type, "names", [](Self /*self*/) { return Value::none(); });
  def_property(type, "type", [](Self self) { return Value(&scalar_type(self.info)); });
  def_property(type, "str", [](Self self) {
    return text("{}{}{}", byte_order(self, '<'), self.info.kind, element_size(self.info.stored));
  });
}

Value result_type(std::span<const Value> arguments) {
  if (arguments.empty()) {
    fail(ErrorKind::ValueError, "at least one array or dtype is required");
  }
  std::vector<Input> inputs;
  for (const Value& argument : arguments) {
    if (array_holder(argument) != nullptr || !argument.is_object()) {
      inputs.emplace_back(argument.is_none() ? new_array(constant(0, Dtype::Float64)) : argument);
    } else {
      const DtypeInfo& info = to_dtype_info(argument);
      inputs.emplace_back(new_array(constant(0, info.stored), &info == &uint64_info()));
    }
  }
  const CommonDtype common = common_dtype(inputs);
  return dtype_object(common.is_uint64 ? uint64_info() : info_of(common.dtype));
}

Type& abstract_type(const Numpy& np, const char* name, Type& base) {
  Type& type = python::make_type("numpy", name, base);
  np.module.add(type);
  return type;
}

Type& concrete_type(const DtypeInfo& info, Type& base) {
  if (info.stored != Dtype::Float64) {
    return python::make_type("numpy", std::string(info.name), base);
  }
  // It is a float to isinstance.
  const Ref<Type> type = python::make<Type>(std::string(info.name), base.layout(), true);
  type->inherit({&base, &python::float_type()});
  type->set_message_name("numpy.float64");
  registry().float64 = type;
  return *type;
}

void add_scalar_types(const Numpy& np) {
  Type& number = abstract_type(np, "number", np.scalar);
  Type& integer = abstract_type(np, "integer", number);
  // By kind, in the order b, u, i, f.
  const std::array bases{&np.scalar, &abstract_type(np, "unsignedinteger", integer),
                         &abstract_type(np, "signedinteger", integer),
                         &abstract_type(np, "floating", abstract_type(np, "inexact", number))};
  for (const DtypeInfo& info : all_dtypes()) {
    Type& type = concrete_type(info, *bases[std::string_view("buif").find(info.kind)]);
    np.module.add(type);
    registry().scalar_types.push_back(&type);
    Type& dtype_class = python::make_type("numpy.dtypes", std::string(info.class_name),
                                          python::type_of<DtypeObject>());
    registry().dtypes.emplace_back(python::make_as<DtypeObject>(dtype_class, info));
  }
  for (const char* alias : {"bool_", "ubyte", "byte", "short", "intc", "int_", "intp", "long",
                            "half", "single", "double"}) {
    np.module.set(alias, &scalar_type(*find_dtype(alias)));
  }
}

}  // namespace

Type& scalar_type(const DtypeInfo& dtype) {
  return *registry().scalar_types[index_of(dtype)];
}

Value dtype_object(const DtypeInfo& dtype) {
  return registry().dtypes[index_of(dtype)];
}

const DtypeInfo& to_dtype_info(const Value& value) {
  if (value.is_none()) {
    return info_of(Dtype::Float64);
  }
  if (const auto* object = value.as<DtypeObject>()) {
    return object->info;
  }
  if (const auto* scalar = value.as<ScalarObject>()) {
    return scalar->dtype();
  }
  if (auto* type = value.as<Type>()) {
    return dtype_of_type(*type);
  }
  if (const auto* spelling = value.as<python::Str>()) {
    const DtypeInfo* info = find_dtype(spelling->utf8());
    if (info == nullptr) {
      fail(ErrorKind::TypeError, "data type {} not understood", python::repr(value));
    }
    return *info;
  }
  if (value.is<python::List>() || value.is<python::Dict>()) {
    not_supported("structured NumPy dtypes");
  }
  fail(ErrorKind::TypeError, "Cannot interpret '{}' as a data type", python::repr(value));
}

std::optional<Dtype> to_dtype(const Value& value) {
  if (!given(value)) {
    return std::nullopt;
  }
  const DtypeInfo& info = to_dtype_info(value);
  if (&info == &uint64_info()) {
    not_supported("the NumPy dtype 'uint64'");
  }
  return info.stored;
}

void bind_dtypes(const Numpy& np) {
  Type& type = python::type_of<DtypeObject>();
  define_dtype(type);
  np.module.add(type);
  add_scalar_types(np);
  def(np.module, "result_type(*arrays_and_dtypes)", &result_type);
  def(np.module, "promote_types(type1, type2, /)", [](const Value& left, const Value& right) {
    return result_type(
        std::array{dtype_object(to_dtype_info(left)), dtype_object(to_dtype_info(right))});
  });
  def(np.module, "can_cast(from_, to, casting='safe')",
      [](const Value& from, const Value& to, const std::string& casting) {
        const Dtype source = from.is<ArrayObject>() ? as_tensor(from).dtype()
                                                    : to_dtype(from).value_or(Dtype::Float64);
        return casts(source, to_dtype(to).value_or(Dtype::Float64), parse_casting(casting));
      });
}

}  // namespace stridelab::modules::numpy
