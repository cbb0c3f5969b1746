#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tensor/python/support/bigint.h"

namespace stridelab::python {

// repr() of a float: the shortest digits that read back as the same value.
std::string float_repr(double value);
// repr() of an int. Raises ValueError beyond 4300 digits, as CPython does.
std::string int_repr(const BigInt& value);

// What float() and int() accept: spaces around, a sign, underscores and any script's digits.
// They also read literals. Base 0 takes the base from the prefix.
std::optional<double> parse_float(std::string_view source);
std::optional<BigInt> parse_int(std::string_view source, int base);

}  // namespace stridelab::python
