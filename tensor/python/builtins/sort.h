#pragma once

#include <vector>

#include "tensor/python/object/value.h"

namespace stridelab::python {

// Python's stable sort. It stays within bounds whatever the comparisons answer, which std::sort
// does not, and leaves the items as they were if one raises. Python code must not reach `items`.
void sort_values(std::vector<Value>& items, const Value& key, bool reverse);

}  // namespace stridelab::python
