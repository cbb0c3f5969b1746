#include <algorithm>
#include <array>

#include "tensor/python/bind/native_function.h"
#include "tensor/python/object/classes.h"
#include "tensor/python/object/special.h"
#include "tensor/python/vm/machine.h"

namespace stridelab::python {
namespace {

Arguments only(std::initializer_list<Value> positional) {
  return {{positional.begin(), positional.size()}, {}};
}

}  // namespace

Value call(const Value& callable, const Arguments& arguments) {
  if (const NativeFunction* const native = callable.as_exactly<NativeFunction>()) {
    return native->call(arguments);
  }
  if (const Function* const function = callable.as_exactly<Function>()) {
    return call_function(*function, {}, arguments);
  }
  const RecursionGuard guard;
  if (const BoundMethod* const method = callable.as<BoundMethod>()) {
    return call_with_self(Value(method->function), Value(method->self), arguments);
  }
  if (Type* const type = callable.as_exactly<Type>()) {
    return construct(*type, arguments);
  }
  const Value method = type_of(callable).lookup(Special::Call);
  if (method.empty()) {
    raise(Exc::TypeError, "'{}' object is not callable", type_name(callable));
  }
  return invoke(method, callable, arguments);
}

Value call(const Value& callable, std::initializer_list<Value> positional) {
  return call(callable, only(positional));
}

Value call_with_self(const Value& callable, const Value& first, const Arguments& arguments) {
  if (const Function* const function = callable.as_exactly<Function>()) {
    return call_function(*function, first, arguments);
  }
  const std::size_t count = arguments.positional.size() + 1;
  std::array<Value, 4> few;
  std::vector<Value> many(count > few.size() ? count : 0);
  Value* const positional = many.empty() ? few.data() : many.data();
  positional[0] = first;
  std::copy(arguments.positional.begin(), arguments.positional.end(), positional + 1);
  return call(callable, Arguments{{positional, count}, arguments.keywords});
}

std::vector<Keyword> keywords_of(const Dict& dict) {
  std::vector<Keyword> keywords;
  for (const Dict::Entry& entry : dict.entries()) {
    if (Str* const name = entry.key.as<Str>()) {
      keywords.push_back({name, entry.value});
    } else if (!entry.key.empty()) {
      raise(Exc::TypeError, "keywords must be strings");
    }
  }
  return keywords;
}

Value call(const Value& callable, std::span<const Value> positional, const Dict& keywords) {
  return call(callable, Arguments{positional, keywords_of(keywords)});
}

Value invoke(const Value& method, const Value& self, const Arguments& arguments) {
  if (is_plain_method(method)) {
    return call_with_self(method, self, arguments);
  }
  return call(bind_attribute(method, self, type_of(self)), arguments);
}

Value invoke(const Value& method, const Value& self, std::initializer_list<Value> positional) {
  return invoke(method, self, only(positional));
}

Value try_special(Special method, const Value& self, std::initializer_list<Value> positional) {
  // A copy, since the call may change the class.
  const Value found = type_of(self).lookup(method);  // NOLINT(*-unnecessary-copy-initialization)
  return found.empty() ? Value() : invoke(found, self, positional);
}

Value call_method(const Value& self, std::string_view name,
                  std::initializer_list<Value> positional) {
  return call(get_attribute(self, name), positional);
}

Value call_special(const Value& self, std::string_view name,
                   std::initializer_list<Value> positional) {
  const Value found = type_of(self).lookup(name);
  return found.empty() ? Value() : invoke(found, self, positional);
}

bool has_special(const Value& self, std::string_view name) {
  return !type_of(self).lookup(name).empty();
}

bool is_callable(const Value& value) {
  return !type_of(value).lookup(Special::Call).empty();
}

}  // namespace stridelab::python
