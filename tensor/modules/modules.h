#pragma once

namespace stridelab::python {
class Interpreter;
}

namespace stridelab::modules {

// Makes torch and numpy importable. Nothing is built until a script imports it.
void register_modules(python::Interpreter& interpreter);

}  // namespace stridelab::modules
