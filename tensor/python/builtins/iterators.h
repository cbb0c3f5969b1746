#pragma once

#include "tensor/python/object/module.h"
#include "tensor/python/object/sequences.h"

namespace stridelab::python {

// Adds enumerate, zip, map, filter, reversed, iter and next.
void define_iterators(Module& builtins);

// `list.__reversed__`.
Value reverse_list(List& list);

}  // namespace stridelab::python
