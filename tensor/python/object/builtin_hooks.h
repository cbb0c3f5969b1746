#pragma once

#include "tensor/python/object/value.h"

// What the core expects from builtins/ and stdlib/.
namespace stridelab::python {

class Interpreter;
class Module;

// Each adds a type's constructor, methods, operators, `__iter__`, `__repr__` and `__format__`.
// The core has shortcuts for common cases on the exact types, and calls these for all others.
// It implements hashing itself, and gives these types their `__hash__`.
void define_int(Type& type);
void define_bool(Type& type);
void define_float(Type& type);
void define_str(Type& type);
void define_bytes(Type& type);
void define_list(Type& type);
void define_tuple(Type& type);
void define_dict(Type& type);
void define_set(Type& type);
void define_frozenset(Type& type);
void define_range(Type& type);
void define_slice(Type& type);

// Adds the built-in functions, and types such as `zip`. The core adds the types above, `object`,
// `type`, `super`, `property`, `staticmethod`, `classmethod`, the exceptions, `NotImplemented`,
// `Ellipsis`, `globals`, `locals`, `eval`, `exec` and `__import__`.
void define_builtin_functions(Module& builtins);

// Registers the standard library's modules.
void add_standard_modules(Interpreter& interpreter);

}  // namespace stridelab::python
