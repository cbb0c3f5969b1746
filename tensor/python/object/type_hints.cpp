// `list[int]` and `int | None`.
#include <algorithm>

#include "tensor/python/bind/def.h"
#include "tensor/python/object/classes.h"
#include "tensor/python/object/dict.h"
#include "tensor/python/object/exception.h"
#include "tensor/python/object/special.h"

namespace stridelab::python {
namespace {

std::string hint_text(const Value& hint) {
  if (Type* const type = hint.as<Type>()) {
    return full_name(*type);
  }
  return hint.is_ellipsis() ? "..." : repr(hint);
}

std::string alias_repr(const GenericAlias& self) {
  std::string arguments;
  for (const Value& argument : self.arguments) {
    arguments += (arguments.empty() ? "" : ", ") + hint_text(argument);
  }
  return text("{}[{}]", hint_text(self.origin), arguments.empty() ? "()" : arguments);
}

std::string union_repr(const UnionType& self) {
  std::string result;
  for (const Value& member : self.members) {
    const bool is_none = member.is_same(&type_of(kNoneClass));
    result += (result.empty() ? "" : " | ") + (is_none ? "None" : hint_text(member));
  }
  return result;
}

bool is_hint(const Value& value) {
  return value.is_none() || value.is<Type>() || value.is<GenericAlias>() || value.is<UnionType>();
}

bool has_member(const UnionType& self, const Value& hint) {
  return std::any_of(self.members.begin(), self.members.end(),
                     [&hint](const Value& member) { return equal(member, hint); });
}

void add_member(UnionType& self, const Value& hint) {
  if (const UnionType* const inner = hint.as<UnionType>()) {
    for (const Value& member : inner->members) {
      add_member(self, member);
    }
  } else if (hint.is_none()) {
    add_member(self, &type_of(kNoneClass));
  } else if (!has_member(self, hint)) {
    self.members.push_back(hint);
  }
}

Value make_union(const Value& left, const Value& right) {
  if (!is_hint(left) || !is_hint(right)) {
    return Value::not_implemented();
  }
  const Ref<UnionType> result = make<UnionType>();
  add_member(*result, left);
  add_member(*result, right);
  return result->members.size() == 1 ? result->members[0] : Value(result);
}

void define_generic_alias(Type& type) {
  def(type, "__new__(cls, origin, args, /)", [](Type& /*cls*/, Type& origin, const Value& key) {
    return make_generic_alias(origin, key);
  });
  def(type, "__repr__(self, /)", &alias_repr);
  def(type, "__call__(self, /, *args, **kwargs)",
      [](GenericAlias& self, std::span<const Value> arguments, Dict& keywords) {
        return call(self.origin, arguments, keywords);
      });
  def(type, "__mro_entries__(self, bases, /)",
      [](GenericAlias& self, const Value& /*bases*/) { return python::make_tuple({self.origin}); });
  def(type, "__eq__(self, value, /)", [](GenericAlias& self, GenericAlias& other) {
    return self.origin.is_same(other.origin) &&
           equal(python::make_tuple(self.arguments), python::make_tuple(other.arguments));
  });
  def(type, "__hash__(self, /)", [](GenericAlias& self) { return hash(self.origin); });
  def(type, "__instancecheck__(self, instance, /)", [](GenericAlias&, const Value&) {
    raise(Exc::TypeError, "isinstance() argument 2 cannot be a parameterized generic");
  });
  def(type, "__getattr__(self, name, /)",
      [](GenericAlias& self, Str& name) { return get_attribute(self.origin, name); });
  def_property(type, "__origin__", [](GenericAlias& self) { return self.origin; });
  def_property(type, "__args__", [](GenericAlias& self) { return to_tuple(self.arguments); });
  define_union_operators(type);
}

void define_union(Type& type) {
  def(type, "__repr__(self, /)", &union_repr);
  def(type, "__eq__(self, value, /)", [](UnionType& self, UnionType& other) {
    return self.members.size() == other.members.size() &&
           std::all_of(self.members.begin(), self.members.end(),
                       [&other](const Value& member) { return has_member(other, member); });
  });
  def(type, "__hash__(self, /)", [](UnionType& self) { return self.members.size(); });
  def_property(type, "__args__", [](UnionType& self) { return to_tuple(self.members); });
  define_union_operators(type);
}

}  // namespace

const NativeClass GenericAlias::kClass{
    .name = "GenericAlias", .module = "types", .define = &define_generic_alias, .is_final = true};
const NativeClass UnionType::kClass{
    .name = "UnionType", .module = "types", .define = &define_union, .is_final = true};

Value make_generic_alias(Type& origin, const Value& key) {
  const Ref<GenericAlias> alias = make<GenericAlias>();
  alias->origin = &origin;
  alias->arguments = key.is<Tuple>() ? key.as<Tuple>()->items : std::vector{key};
  return alias;
}

void define_union_operators(Type& type) {
  def(type, "__or__(self, value, /)", &make_union);
  def(type, "__ror__(self, value, /)",
      [](const Value& self, const Value& other) { return make_union(other, self); });
}

}  // namespace stridelab::python
