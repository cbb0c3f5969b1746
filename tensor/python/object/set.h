#pragma once

#include <cstdint>
#include <vector>

#include "tensor/python/object/value.h"

namespace stridelab::python {

// A set or a frozenset: `make<Set>()` or `make_as<Set>(type_of(kFrozenSetClass))`. It probes and
// grows as CPython's does, so that a set of numbers is iterated in the same order.
class Set : public Object {
 public:
  static const NativeClass kClass;

  std::size_t size() const { return size_; }
  bool is_frozen() const;

  bool contains(const Value& key) const;
  bool add(const Value& key);    // whether it was new
  bool erase(const Value& key);  // whether it was there
  void update(const Value& iterable);
  Value pop();  // empty if the set is
  void clear();

  // Copies the first key at or after `position` and moves past it; false at the end.
  bool next(std::size_t& position, Value& key) const;

 private:
  struct Slot {
    Value key;
    std::int64_t hash = 0;
    bool erased = false;
  };
  struct Probe {
    std::size_t slot;
    bool found;
  };

  Probe probe(const Value& key, std::int64_t hash) const;
  bool insert(const Value& key, std::int64_t hash);
  void merge(const Set& other);
  void resize(std::size_t minimum);

  std::vector<Slot> slots_ = std::vector<Slot>(8);
  std::size_t size_ = 0;
  std::size_t used_slots_ = 0;
  std::size_t pop_position_ = 0;
  std::uint32_t layout_version_ = 0;
};

extern const NativeClass kFrozenSetClass;

}  // namespace stridelab::python
