#pragma once

#include <cstdint>
#include <string_view>

#include "tensor/python/object/module.h"

namespace stridelab::python {

enum class Channel : std::uint8_t { Stdout, Stderr };

// The object that `sys.stdout` or `sys.stderr` starts as.
Value make_stream(Channel channel);

void define_print(Module& builtins);

}  // namespace stridelab::python
