#pragma once

#include <string>
#include <string_view>

#include "tensor/trace/trace.h"

namespace stridelab::trace {

// One object with "version" and the members that fields.h lists. Enumerations are lower-case words,
// bytes are base64, flags are a string of 0 and 1, and an absent record is null.
std::string to_json(const Trace& trace);

// Raises ValueError for text that is not a trace of this version, or that `validate` refuses.
Trace from_json(std::string_view json);

}  // namespace stridelab::trace
