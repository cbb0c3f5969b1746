#pragma once

#include <span>

#include "tensor/python/object/module.h"

// The parts of the standard library that are written in C++. The rest is in lib/.
namespace stridelab::python {

void build_sys(Module& module);
void build_math(Module& module);
void build_time(Module& module);

// Generated from lib/.
std::span<const EmbeddedModule> embedded_standard_modules();

}  // namespace stridelab::python
