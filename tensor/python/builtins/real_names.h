#pragma once

#include <string_view>

#include "tensor/python/object/value.h"

namespace stridelab::python {

// The MissingAttribute hook of the built-in types and the standard modules: it stops the run if
// CPython has this attribute, and otherwise leaves the AttributeError to the caller.
Value refuse_real_name(const Value& owner, std::string_view name);

}  // namespace stridelab::python
