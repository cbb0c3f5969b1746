#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "tensor/python/object/value.h"

namespace stridelab::python {

struct Tuple : Object {
  static const NativeClass kClass;

  explicit Tuple(std::vector<Value> items = {}) : items(std::move(items)) {}

  std::vector<Value> items;  // never changed once Python code can see the tuple
};

struct List : Object {
  static const NativeClass kClass;

  explicit List(std::vector<Value> items = {}) : items(std::move(items)) {}

  std::vector<Value> items;  // any call into Python may resize it: index, and copy the item
};

// A slice resolved against a length, as `slice.indices` does, with the number of items it selects.
struct SliceIndices {
  std::int64_t start = 0;
  std::int64_t stop = 0;
  std::int64_t step = 1;
  std::int64_t count = 0;
};

struct Slice : Object {
  static const NativeClass kClass;

  Slice(Value start, Value stop, Value step)
      : start(std::move(start)), stop(std::move(stop)), step(std::move(step)) {}

  // Raises for a zero step and for bounds that are neither None nor integers.
  SliceIndices indices(std::int64_t length) const;

  const Value start;  // None when omitted
  const Value stop;
  const Value step;
};

struct Range : Object {
  static const NativeClass kClass;

  Range(std::int64_t start, std::int64_t stop, std::int64_t step)
      : start(start), stop(stop), step(step) {}

  std::uint64_t size() const;

  const std::int64_t start;
  const std::int64_t stop;
  const std::int64_t step;  // not zero
};

// The base of iterators written in C++: give the subclass's kClass `.base = &Iterator::kClass`.
// It inherits `__iter__` and `__next__`, and loops call `next` directly.
struct Iterator : Object {
  static const NativeClass kClass;

  // The next item, or an empty Value at the end.
  virtual Value next() = 0;
};

Value make_tuple(std::vector<Value> items);
Value make_list(std::vector<Value> items);

// The items of a tuple or list (or a subclass), or null for anything else.
const std::vector<Value>* sequence_items(const Value& value);

}  // namespace stridelab::python
