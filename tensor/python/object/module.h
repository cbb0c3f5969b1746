#pragma once

#include <string>
#include <string_view>

#include "tensor/python/object/type.h"
#include "tensor/python/object/value.h"

namespace stridelab::python {

class Module : public Object {
 public:
  static const NativeClass kClass;

  explicit Module(std::string name);

  const std::string& name() const { return name_; }

  Value get(std::string_view name);  // empty if absent
  void set(std::string_view name, Value value);
  void add(Type& type);  // under the type's name

  // Also asked for `import module.name` and `from module import name`.
  MissingAttribute missing_attribute = nullptr;

 private:
  std::string name_;
};

// A module written in Python and compiled into the binary: see cmake/embed_python.cmake.
struct EmbeddedModule {
  std::string_view name;  // dotted
  std::string_view source;
  bool is_package = false;
};

// Imports a module by its dotted name, parents first, and returns the module itself.
Value import_module(std::string_view name);

// `getattr(import_module(module), name)`.
Value import_from(std::string_view module, std::string_view name);

}  // namespace stridelab::python
