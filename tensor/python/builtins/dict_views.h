#pragma once

#include <cstdint>

#include "tensor/python/object/dict.h"
#include "tensor/python/object/type.h"

namespace stridelab::python {

// OrderedDict's views differ from dict's in name alone.
enum class DictFamily : std::uint8_t { Plain, Ordered };

// Defines `keys`, `values`, `items`, `__iter__` and `__reversed__`.
void define_dict_iteration(Type& type, DictFamily family);

// `{key: value, ...}`, without a guard against recursion.
std::string entries_repr(const Dict& dict);

}  // namespace stridelab::python
