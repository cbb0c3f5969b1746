#include "tensor/python/object/set.h"

#include <optional>

#include "tensor/python/object/dict.h"
#include "tensor/python/object/protocols.h"
#include "tensor/python/object/type.h"

namespace stridelab::python {
namespace {

// Visits a run of ten neighbouring slots, then jumps by the hash's higher bits.
class ProbeSequence {
 public:
  ProbeSequence(std::int64_t hash, std::size_t slot_count)
      : mask_(slot_count - 1), bits_(static_cast<std::uint64_t>(hash)), start_(bits_ & mask_) {}

  std::size_t slot() const { return static_cast<std::size_t>(start_ + offset_); }

  void advance() {
    if (offset_ < kNeighbours && start_ + kNeighbours <= mask_) {
      ++offset_;
      return;
    }
    bits_ >>= 5U;
    start_ = (start_ * 5 + 1 + bits_) & mask_;
    offset_ = 0;
  }

 private:
  static constexpr std::uint64_t kNeighbours = 9;

  std::uint64_t mask_;
  std::uint64_t bits_;
  std::uint64_t start_;
  std::uint64_t offset_ = 0;
};

bool is_crowded(std::size_t used, std::size_t slot_count) {
  return used * 5 >= (slot_count - 1) * 3;
}

}  // namespace

bool Set::is_frozen() const {
  return type().is_subtype_of(type_of(kFrozenSetClass));
}

// The key's slot, or else where it would go.
Set::Probe Set::probe(const Value& key, std::int64_t hash) const {
  std::optional<std::size_t> reusable;
  for (ProbeSequence sequence(hash, slots_.size());; sequence.advance()) {
    const Slot& slot = slots_[sequence.slot()];
    if (slot.erased) {
      reusable = sequence.slot();
    } else if (slot.key.empty()) {
      return {reusable.value_or(sequence.slot()), false};
    } else if (slot.hash == hash) {
      const std::uint32_t version = layout_version_;
      const bool found = equal(Value(slot.key), key);
      if (version != layout_version_) {
        const RecursionGuard guard(" in comparison");
        return probe(key, hash);
      }
      if (found) {
        return {sequence.slot(), true};
      }
    }
  }
}

void Set::resize(std::size_t minimum) {
  std::size_t count = 8;
  while (count <= minimum) {
    count *= 2;
  }
  check_allocation(count, sizeof(Slot));
  for (Slot& old : std::exchange(slots_, std::vector<Slot>(count))) {
    if (!old.key.empty()) {
      ProbeSequence sequence(old.hash, count);
      while (!slots_[sequence.slot()].key.empty()) {
        sequence.advance();
      }
      slots_[sequence.slot()] = std::move(old);
    }
  }
  used_slots_ = size_;
  ++layout_version_;
}

bool Set::insert(const Value& key, std::int64_t hash) {
  const Probe place = probe(key, hash);
  if (place.found) {
    return false;
  }
  used_slots_ += slots_[place.slot].erased ? 0 : 1;
  slots_[place.slot] = {key, hash};
  ++size_;
  ++layout_version_;
  if (is_crowded(used_slots_, slots_.size())) {
    resize(size_ > 50000 ? size_ * 2 : size_ * 4);
  }
  return true;
}

bool Set::contains(const Value& key) const {
  return probe(key, hash(key)).found;
}

bool Set::add(const Value& key) {
  return insert(key, hash(key));
}

bool Set::erase(const Value& key) {
  const Probe place = probe(key, hash(key));
  if (place.found) {
    slots_[place.slot] = {.erased = true};
    --size_;
    ++layout_version_;
  }
  return place.found;
}

void Set::merge(const Set& other) {
  if (&other == this || other.size_ == 0) {
    return;
  }
  if (is_crowded(used_slots_ + other.size_, slots_.size())) {
    resize((size_ + other.size_) * 2);
  }
  if (used_slots_ == 0 && slots_.size() == other.slots_.size() &&
      other.used_slots_ == other.size_) {
    slots_ = other.slots_;
    size_ = used_slots_ = other.size_;
    ++layout_version_;
    return;
  }
  // A comparison may resize `other`.
  for (std::size_t index = 0; index < other.slots_.size(); ++index) {  // NOLINT(*-loop-convert)
    if (const Slot slot = other.slots_[index]; !slot.key.empty()) {
      insert(slot.key, slot.hash);
    }
  }
}

void Set::update(const Value& iterable) {
  if (const Set* const other = iterable.as<Set>()) {
    return merge(*other);
  }
  const Dict* const dict = iterable.as_exactly<Dict>();
  if (dict != nullptr && is_crowded(used_slots_ + dict->size(), slots_.size())) {
    resize((size_ + dict->size()) * 2);
  }
  for (Value iterator = iterate(iterable), key; !(key = python::next(iterator)).empty();) {
    add(key);
  }
}

Value Set::pop() {
  if (size_ == 0) {
    return {};
  }
  std::size_t index = pop_position_ % slots_.size();
  while (slots_[index].key.empty()) {
    index = (index + 1) % slots_.size();
  }
  pop_position_ = index + 1;
  --size_;
  ++layout_version_;
  return std::exchange(slots_[index], {.erased = true}).key;
}

void Set::clear() {
  slots_.assign(8, {});
  size_ = 0;
  used_slots_ = 0;
  ++layout_version_;
}

bool Set::next(std::size_t& position, Value& key) const {
  while (position < slots_.size()) {
    if (const Slot& slot = slots_[position++]; !slot.key.empty()) {
      key = slot.key;
      return true;
    }
  }
  return false;
}

}  // namespace stridelab::python
