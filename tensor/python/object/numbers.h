#pragma once

#include <utility>

#include "tensor/python/object/value.h"
#include "tensor/python/support/bigint.h"

namespace stridelab::python {

// An int on the heap: one that does not fit 64 bits, or an instance of a subclass of int.
// Its kClass is the type `int`.
struct LongInt : Object {
  static const NativeClass kClass;

  explicit LongInt(BigInt value) : value(std::move(value)) {}

  const BigInt value;
};

// An instance of a subclass of float. Its kClass is the type `float`.
struct BoxedFloat : Object {
  static const NativeClass kClass;

  explicit BoxedFloat(double value) : value(value) {}

  const double value;
};

// An int, held in place if it fits 64 bits.
Value make_int(BigInt value);

// The number in an int, a bool or a LongInt.
BigInt to_bigint(const Value& integer);

}  // namespace stridelab::python
