#pragma once

#include "tensor/trace/trace.h"

namespace stridelab::trace {

// Raises ValueError unless every position refers to an entry, every tensor lies within its
// storage, and no size overflows. Code that reads a valid trace needs no checks of its own.
void validate(const Trace& trace);

}  // namespace stridelab::trace
