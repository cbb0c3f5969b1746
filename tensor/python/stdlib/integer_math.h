#pragma once

#include "tensor/python/object/module.h"
#include "tensor/python/support/bigint.h"

namespace stridelab::python {

// Adds the math module's functions of integers.
void define_integer_math(Module& math);

// The square root, rounded down.
BigInt integer_sqrt(const BigInt& value);

}  // namespace stridelab::python
