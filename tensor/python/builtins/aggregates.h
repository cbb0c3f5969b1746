#pragma once

#include "tensor/python/object/module.h"

namespace stridelab::python {

// Adds sum, min, max, any, all and sorted.
void define_aggregates(Module& builtins);

}  // namespace stridelab::python
