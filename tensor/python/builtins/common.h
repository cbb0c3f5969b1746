#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "tensor/python/bind/def.h"
#include "tensor/python/object/dict.h"
#include "tensor/python/object/exception.h"
#include "tensor/python/object/numbers.h"
#include "tensor/python/object/protocols.h"

// What the built-in types share.
namespace stridelab::python {

using Values = std::span<const Value>;

// An int or a bool; unlike the C++ integers, not an object with `__index__`.
template <>
struct Converter<BigInt> {
  static const char* name() { return "int"; }
  static bool fits(const Value& value) { return is_integer(value); }
  static BigInt from(const Value& value) { return to_bigint(value); }
  static Value to(BigInt result) { return make_int(std::move(result)); }
};

// Takes anything, so that a wrong type gets `operator.index`'s message.
struct Index {
  std::int64_t value;
};

template <>
struct Converter<Index> {
  static const char* name() { return "int"; }
  static bool fits(const Value& /*value*/) { return true; }
  static Index from(const Value& value) { return {to_int64(value)}; }
};

// Whether an optional argument was left out or is None.
inline bool is_absent(const Value& value) {
  return value.empty() || value.is_none();
}

// Calls `visit(item)` for each item of an iterable.
template <class Visit>
void for_each(const Value& iterable, Visit visit) {
  const Value iterator = iterate(iterable);
  for (Value item = next(iterator); !item.empty(); item = next(iterator)) {
    visit(item);
  }
}

bool satisfies(CompareOp op, std::partial_ordering order);

struct Comparison {
  const char* name;  // without its underscores
  CompareOp op;
};

extern const std::array<Comparison, 6> kComparisons;

// Defines all six operators from one `function(const Comparison&, self, other)`.
template <class Function>
void def_comparisons(Type& type, Function function) {
  for (const Comparison& comparison : kComparisons) {
    def(type, text("__{}__(self, other, /)", comparison.name), function, &comparison);
  }
}

// A binary operator, named without its underscores.
template <class Operand>
struct Operator {
  const char* name;
  Value (*apply)(const Operand& left, const Operand& right);
};

// Defines `__NAME__` and `__rNAME__`.
template <class Operand>
void def_operator(Type& type, const Operator<Operand>& entry) {
  using Entry = const Operator<Operand>&;
  def(
      type, text("__{}__(self, other, /)", entry.name),
      [](Entry op, const Operand& self, const Operand& other) { return op.apply(self, other); },
      &entry);
  def(
      type, text("__r{}__(self, other, /)", entry.name),
      [](Entry op, const Operand& self, const Operand& other) { return op.apply(other, self); },
      &entry);
}

// An int, or an object with `__index__`, held to 64 bits as the bounds of a slice are.
std::int64_t clamped_index(const Value& value);

// The position that a key picks among `size` items; it is negative if out of range.
// Convert the key with `subscript_index` first, since that may run code which changes the size.
std::int64_t subscript_index(const Value& key);
std::int64_t position_in(std::int64_t index, std::size_t size);

// A `start` or `stop` argument: counted from the end if negative, and never below zero.
std::int64_t search_bound(const Value& bound, std::size_t size);

// How often `sequence * count` repeats, once the allocation has been checked.
std::size_t repeat_count(const Value& count, std::size_t size, std::size_t item_bytes);

// CPython asks a number for its reflected operator before it lets a sequence repeat or extend
// itself, which is why `[1, 2] * array` is an array. Empty if `other` declines.
Value ask_reflected(const Value& self, const Value& other, std::string_view method);

// Defines `*` on both sides from `Repeat(self, count)`.
template <class Sequence, Value (*Repeat)(const Sequence&, const Value&)>
void def_repetition(Type& type) {
  static constexpr auto kRepeat = [](Sequence& self, const Value& count) {
    return has_index(count) ? Repeat(self, count) : Value::not_implemented();
  };
  def(type, "__rmul__(self, count, /)", kRepeat);
  def(type, "__mul__(self, count, /)", [](Sequence& self, const Value& count) {
    const Value product = has_index(count) ? ask_reflected(&self, count, "__rmul__") : Value();
    return product.empty() ? kRepeat(self, count) : product;
  });
}

// `__new__` of a mutable container, which leaves the arguments to `__init__`.
template <class Container>
void def_empty_constructor(Type& type) {
  def(type, "__new__(cls, /, *args, **kwargs)",
      [](Type& cls, Values /*args*/, Dict& /*kwargs*/) { return make_as<Container>(cls); });
}

// For the built-ins that count their own `*args`: "range expected at most 3 arguments, got 4".
void check_argument_count(std::string_view function, Values arguments, std::size_t least,
                          std::size_t most);

// The text of a str argument. `role` starts the message: "replace() argument 1".
const std::string& str_argument(const Value& value, std::string_view role);

// `sys.exit`; the status may be empty.
[[noreturn]] void raise_system_exit(const Value& status);

// Appends to a string whose size the script controls.
void append_checked(std::string& target, std::string_view piece);

// Appends to a list whose size the script controls.
void append_checked(std::vector<Value>& target, Value item);

}  // namespace stridelab::python
