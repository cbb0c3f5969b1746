#pragma once

#include <string>
#include <utility>

#include "tensor/python/object/str.h"
#include "tensor/python/object/type.h"

namespace stridelab::python {

struct Property : Object {
  static const NativeClass kClass;

  Value get(const Value& instance) const;
  // Deletes if `value` is empty.
  void set(const Value& instance, const Value& value) const;

  Value getter = Value::none();
  Value setter = Value::none();
  Value deleter = Value::none();
  Value doc = Value::none();
  std::string name;
};

struct StaticMethod : Object {
  static const NativeClass kClass;

  explicit StaticMethod(Value function = Value::none()) : function(std::move(function)) {}

  Value function;
};

struct ClassMethod : Object {
  static const NativeClass kClass;

  explicit ClassMethod(Value function = Value::none()) : function(std::move(function)) {}

  Value function;
};

// One name of `__slots__`. The value lies in the instance's dict, which Python code cannot reach.
struct SlotMember : Object {
  static const NativeClass kClass;

  explicit SlotMember(Ref<Str> name) : name(std::move(name)) {}

  const Ref<Str> name;
};

struct Super : Object {
  static const NativeClass kClass;

  Super(Type& after, Value self, Type& start) : after(after), self(std::move(self)), start(start) {}

  // Empty if no class after `after` has it.
  Value find(Str& name) const;

  Type& after;
  const Value self;
  Type& start;  // whose method resolution order is searched
};

}  // namespace stridelab::python
