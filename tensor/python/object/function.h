#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tensor/python/compiler/code.h"
#include "tensor/python/object/value.h"

namespace stridelab::python {

// A variable that inner functions share.
struct Cell : Object {
  static const NativeClass kClass;

  explicit Cell(Value value) : value(std::move(value)) {}

  Value value;
};

// A function written in Python.
struct Function : Object {
  static const NativeClass kClass;

  explicit Function(Ref<Code> code) : code(std::move(code)) {}

  // Those of the code, unless they were assigned, as `functools.wraps` does.
  const std::string& name() const { return new_name ? new_name->utf8() : code->name; }
  const std::string& qualified_name() const {
    return new_qualified_name ? new_qualified_name->utf8() : code->qualified_name;
  }

  const Ref<Code> code;
  std::vector<Value> cells;     // of the free variables, in slot order
  std::vector<Value> defaults;  // of the last positional parameters
  Ref<Dict> keyword_defaults;
  Ref<Dict> annotations;
  Ref<Str> new_name;
  Ref<Str> new_qualified_name;
  Value new_doc;
  Value new_module;
};

struct BoundMethod : Object {
  static const NativeClass kClass;

  BoundMethod(Value function, Value self) : function(std::move(function)), self(std::move(self)) {}

  const Value function;
  const Value self;
};

// How messages name a callable, such as "__main__.f()".
std::string describe_callable(const Value& callable);

}  // namespace stridelab::python
