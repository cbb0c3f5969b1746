// Numbers, tuples and frozensets hash as in CPython, since that decides the order of a set.
#include <bit>
#include <cmath>

#include "tensor/python/object/exception.h"
#include "tensor/python/object/numbers.h"
#include "tensor/python/object/sequences.h"
#include "tensor/python/object/set.h"
#include "tensor/python/object/special.h"

namespace stridelab::python {
namespace {

constexpr int kModulusBits = 61;
constexpr std::uint64_t kModulus = (std::uint64_t{1} << kModulusBits) - 1;

// -1 is never a hash.
std::int64_t finish(std::uint64_t bits, std::int64_t instead = -2) {
  const auto result = static_cast<std::int64_t>(bits);
  return result == -1 ? instead : result;
}

std::int64_t hash_integer(std::int64_t value) {
  return finish(static_cast<std::uint64_t>(value % static_cast<std::int64_t>(kModulus)));
}

// One round of xxHash for each item.
std::int64_t hash_items(std::span<const Value> items, bool with_length = true) {
  constexpr std::uint64_t kPrime1 = 11400714785074694791ULL;
  constexpr std::uint64_t kPrime2 = 14029467366897019727ULL;
  constexpr std::uint64_t kPrime5 = 2870177450012600261ULL;
  const RecursionGuard guard(" while hashing");
  std::uint64_t state = kPrime5;
  for (const Value& item : items) {
    state = std::rotl(state + static_cast<std::uint64_t>(hash(item)) * kPrime2, 31) * kPrime1;
  }
  return finish(state + (with_length ? items.size() ^ kPrime5 ^ 3527539U : 0), 1546275796);
}

std::int64_t hash_set(const Set& set) {
  const RecursionGuard guard(" while hashing");
  std::uint64_t state = 0;
  Value key;
  for (std::size_t position = 0; set.next(position, key);) {
    const auto bits = static_cast<std::uint64_t>(hash(key));
    state ^= (bits ^ 89869747U ^ (bits << 16U)) * 3644798167U;
  }
  state ^= (std::uint64_t{set.size()} + 1) * 1927868237U;
  state ^= (state >> 11U) ^ (state >> 25U);
  return finish(state * 69069U + 907133923U, 590923713);
}

// Equal ranges are those with the same items.
std::int64_t hash_range(const Range& range) {
  const std::uint64_t size = range.size();
  const Value parts[] = {make_int(BigInt::from_unsigned(size)),
                         size > 0 ? Value::integer(range.start) : Value::none(),
                         size > 1 ? Value::integer(range.step) : Value::none()};
  return hash_items(parts);
}

}  // namespace

// FNV-1a.
std::int64_t hash_bytes(std::string_view bytes) {
  std::uint64_t state = 14695981039346656037ULL;
  for (const char byte : bytes) {
    state = (state ^ static_cast<unsigned char>(byte)) * 1099511628211ULL;
  }
  return bytes.empty() ? 0 : finish(state);
}

// The value modulo 2**61 - 1, where multiplying by two is a rotation.
std::int64_t hash_float(double value) {
  if (!std::isfinite(value)) {
    return std::isnan(value) ? 0 : value > 0 ? 314159 : -314159;
  }
  constexpr int kMantissaBits = 53;
  int exponent = 0;
  const double fraction = std::frexp(std::fabs(value), &exponent);
  const auto mantissa = static_cast<std::uint64_t>(std::ldexp(fraction, kMantissaBits));
  const int turn = ((exponent - kMantissaBits) % kModulusBits + kModulusBits) % kModulusBits;
  const std::uint64_t bits = ((mantissa << turn) & kModulus) | (mantissa >> (kModulusBits - turn));
  return finish(value < 0 ? 0 - bits : bits);
}

std::int64_t builtin_hash(const Value& value) {
  if (value.is_int() || value.is_bool()) {
    return hash_integer(value.as_int());
  }
  if (is_floating(value)) {
    return hash_float(to_double(value));
  }
  if (value.is_none()) {
    return 0xFCA86420;
  }
  if (const Str* const string = value.as<Str>()) {
    return string->hash();
  }
  if (const Tuple* const tuple = value.as<Tuple>()) {
    return hash_items(tuple->items);
  }
  if (const LongInt* const integer = value.as<LongInt>()) {
    return finish(static_cast<std::uint64_t>(integer->value.hash()));
  }
  if (const Bytes* const bytes = value.as<Bytes>()) {
    return hash_bytes(bytes->data);
  }
  if (const Set* const set = value.as<Set>()) {
    return hash_set(*set);
  }
  if (const Range* const range = value.as<Range>()) {
    return hash_range(*range);
  }
  if (const Slice* const slice = value.as<Slice>()) {
    const Value parts[] = {slice->start, slice->stop, slice->step};
    return hash_items(parts, false);
  }
  return identity(value) / 16;
}

std::int64_t hash(const Value& value) {
  if (const Str* const string = value.as_exactly<Str>()) {
    return string->hash();
  }
  if (!value.is_object() || value.as_exactly<Tuple>() != nullptr) {
    return builtin_hash(value);
  }
  const Value method = type_of(value).lookup(Special::Hash);
  if (method.is_none()) {
    raise(Exc::TypeError, "unhashable type: '{}'", type_name(value));
  }
  const Value result = invoke(method, value);
  if (!is_integer(result)) {
    raise(Exc::TypeError, "__hash__ method should return an integer");
  }
  return result.is_int() ? finish(static_cast<std::uint64_t>(result.as_int()))
                         : builtin_hash(result);
}

// Values held in place get odd numbers, which no address is.
std::int64_t identity(const Value& value) {
  if (value.is_object()) {
    return static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(value.object()));
  }
  const std::uint64_t bits = value.is_float() ? std::bit_cast<std::uint64_t>(value.as_float())
                                              : static_cast<std::uint64_t>(value.as_int());
  const std::uint64_t mixed = (bits ^ (bits >> 42U)) * 8 + static_cast<std::uint64_t>(value.tag());
  return static_cast<std::int64_t>((mixed * 2 + 1) % (std::uint64_t{1} << 47U));
}

}  // namespace stridelab::python
