#pragma once

#include <span>
#include <vector>

#include "tensor/python/object/protocols.h"
#include "tensor/python/object/type.h"

// Making classes and their instances.
namespace stridelab::python {

// What `type.__new__` does.
Type& new_class(Type& metaclass, const std::string& name, std::span<const Value> bases,
                const Dict& attributes, const Dict& keywords);

// The most derived among `metaclass` and the metaclasses of the bases.
Type& winning_metaclass(Type& metaclass, std::span<const Value> bases);

// What `type.__call__` does, and its first half.
Value construct(Type& type, const Arguments& arguments);
Value allocate_instance(Type& type, const Arguments& arguments);
// Empty if the instance must not be initialised.
Value initializer_of(const Value& instance, Type& type);
void check_initializer_result(const Value& result);

// `list[int]`.
struct GenericAlias : Object {
  static const NativeClass kClass;

  Value origin;
  std::vector<Value> arguments;
};

// `int | None`.
struct UnionType : Object {
  static const NativeClass kClass;

  std::vector<Value> members;
};

Value make_generic_alias(Type& origin, const Value& key);
// Adds `__or__` and `__ror__`, which make a UnionType.
void define_union_operators(Type& type);

// The types of the singletons held in place.
extern const NativeClass kNotImplementedClass;
extern const NativeClass kEllipsisClass;

// Whether `name` is one of the space-separated `names`.
bool is_listed(std::string_view name, std::string_view names);
// For a `missing_attribute` hook: `names` are the real attributes that we lack.
void refuse_if_listed(std::string_view owner, std::string_view name, std::string_view names);

}  // namespace stridelab::python
