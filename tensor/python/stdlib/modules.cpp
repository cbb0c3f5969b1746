#include "tensor/python/stdlib/modules.h"

#include "tensor/python/object/builtin_hooks.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::python {

void add_standard_modules(Interpreter& interpreter) {
  interpreter.add_module("sys", &build_sys);
  interpreter.add_module("math", &build_math);
}

}  // namespace stridelab::python
