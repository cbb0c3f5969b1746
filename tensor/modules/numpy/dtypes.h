#pragma once

// NumPy's names for the dtypes, and its rules for mixing and casting them.

#include <cstdint>
#include <span>
#include <string_view>

#include "tensor/rules/dtype.h"

namespace stridelab::modules::numpy {

struct DtypeInfo {
  Dtype stored;
  std::string_view name;        // float32
  std::string_view class_name;  // Float32DType
  char code;                    // f
  char kind;                    // b, u, i or f
  std::string_view aliases;     // other spellings, each between spaces
};

// Whether `word` lies between two spaces in `words`.
bool has_word(std::string_view words, std::string_view word);

std::span<const DtypeInfo> all_dtypes();
const DtypeInfo& info_of(Dtype dtype);

// What sums of uint8 have. It is stored as int64, and so ends at 2**63.
const DtypeInfo& uint64_info();

// Null for an unknown spelling. A real dtype that stridelab lacks is not supported.
const DtypeInfo* find_dtype(std::string_view spelling);

// np.promote_types
Dtype promote(Dtype left, Dtype right);

// The narrowest float that NumPy trusts with the dtype's values.
Dtype smallest_float(Dtype dtype);

enum class Casting : std::uint8_t { No, Equivalent, Safe, SameKind, Unsafe };
Casting parse_casting(std::string_view name);
std::string_view casting_name(Casting casting);
bool casts(Dtype from, Dtype to, Casting casting);

bool holds_integer(Dtype dtype, std::int64_t value);

}  // namespace stridelab::modules::numpy
