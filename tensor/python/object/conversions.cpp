// Values as numbers and as text.
#include <cmath>

#include "tensor/python/object/exception.h"
#include "tensor/python/object/numbers.h"
#include "tensor/python/object/special.h"
#include "tensor/python/support/quote.h"

namespace stridelab::python {
namespace {

std::string returned_text(const Value& result, Special method) {
  const Str* const string = result.as<Str>();
  if (string == nullptr) {
    raise(Exc::TypeError, "{} returned non-string (type {})", special_name(method),
          type_name(result));
  }
  return string->utf8();
}

double long_to_double(const BigInt& value) {
  const double result = value.to_double();
  if (std::isinf(result)) {
    raise(Exc::OverflowError, "int too large to convert to float");
  }
  return result;
}

}  // namespace

bool is_integer(const Value& value) {
  return value.is_int() || value.is_bool() || value.is<LongInt>();
}

bool is_floating(const Value& value) {
  return value.is_float() || value.is<BoxedFloat>();
}

bool has_index(const Value& value) {
  return is_integer(value) || (value.is_object() && !type_of(value).lookup(Special::Index).empty());
}

Value to_index(const Value& value) {
  if (value.is_int() || value.is_bool()) {
    return Value::integer(value.as_int());
  }
  if (const LongInt* const boxed = value.as<LongInt>()) {
    return make_int(boxed->value);
  }
  const Value result = try_special(Special::Index, value);
  if (result.empty()) {
    raise(Exc::TypeError, "'{}' object cannot be interpreted as an integer", type_name(value));
  }
  if (!is_integer(result)) {
    raise(Exc::TypeError, "__index__ returned non-int (type {})", type_name(result));
  }
  return to_index(result);
}

std::int64_t to_int64(const Value& value) {
  if (value.is_int()) {
    return value.as_int();
  }
  const Value index = to_index(value);
  if (!index.is_int()) {
    raise(Exc::OverflowError, "Python int too large to convert to C ssize_t");
  }
  return index.as_int();
}

double to_double(const Value& value) {
  if (value.is_float()) {
    return value.as_float();
  }
  if (value.is_int() || value.is_bool()) {
    return static_cast<double>(value.as_int());
  }
  if (const BoxedFloat* const boxed = value.as<BoxedFloat>()) {
    return boxed->value;
  }
  if (const LongInt* const boxed = value.as<LongInt>()) {
    return long_to_double(boxed->value);
  }
  if (const Value result = try_special(Special::Float, value); !result.empty()) {
    if (!is_floating(result)) {
      raise(Exc::TypeError, "{}.__float__ returned non-float (type {})", type_name(value),
            type_name(result));
    }
    return to_double(result);
  }
  if (!has_index(value)) {
    raise(Exc::TypeError, "must be real number, not {}", type_name(value));
  }
  return to_double(to_index(value));
}

std::string repr(const Value& value) {
  if (value.is_int()) {
    return std::to_string(value.as_int());
  }
  const RecursionGuard guard(" while getting the repr of an object");
  return returned_text(try_special(Special::Repr, value), Special::Repr);
}

std::string str(const Value& value) {
  if (const Str* const string = value.as_exactly<Str>()) {
    return string->utf8();
  }
  if (!value.is_object()) {
    return repr(value);
  }
  const RecursionGuard guard(" while getting the str of an object");
  return returned_text(try_special(Special::Str, value), Special::Str);
}

std::string ascii(const Value& value) {
  return escape_non_ascii(repr(value));
}

std::string format(const Value& value, std::string_view specification) {
  if (specification.empty() && (!value.is_object() || value.as_exactly<Str>() != nullptr)) {
    return str(value);
  }
  const Value result = try_special(Special::Format, value, {make_str(std::string(specification))});
  if (!result.is<Str>()) {
    raise(Exc::TypeError, "__format__ must return a str, not {}", type_name(result));
  }
  return result.as<Str>()->utf8();
}

std::string full_name(Type& type) {
  const std::string module = type.module_name();
  return module == "builtins" ? type.qualified_name() : module + '.' + type.qualified_name();
}

std::string address_text(const Value& value) {
  return text("0x{:x}", identity(value));
}

std::string default_repr(const Value& value) {
  return text("<{} object at {}>", full_name(type_of(value)), address_text(value));
}

}  // namespace stridelab::python
