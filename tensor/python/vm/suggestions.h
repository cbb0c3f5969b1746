#pragma once

#include <span>
#include <string>
#include <string_view>

#include "tensor/python/object/exception.h"

namespace stridelab::python {

// The candidate that `name` is most likely a misspelling of; empty if none is close.
std::string closest_name(std::string_view name, std::span<const std::string> candidates);

// What a traceback adds to the message, such as ". Did you mean: 'shape'?"; often empty.
std::string suggestion_for(Exception& exception);

}  // namespace stridelab::python
