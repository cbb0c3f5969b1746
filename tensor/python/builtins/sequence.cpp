#include "tensor/python/builtins/sequence.h"

#include <algorithm>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/real_names.h"
#include "tensor/python/object/builtin_hooks.h"

namespace stridelab::python {
namespace {

using Items = std::vector<Value>;

template <class Sequence>
class ItemIterator : public Iterator {
 public:
  static const NativeClass kClass;

  explicit ItemIterator(Ref<Sequence> source) : source_(std::move(source)) {}

  Value next() override {
    if (source_ && position_ < source_->items.size()) {
      return source_->items[position_++];
    }
    source_ = nullptr;  // Once exhausted it stays so, even if the list grows.
    return {};
  }

 private:
  Ref<Sequence> source_;
  std::size_t position_ = 0;
};

template <>
const NativeClass ItemIterator<List>::kClass{.name = "list_iterator", .base = &Iterator::kClass};
template <>
const NativeClass ItemIterator<Tuple>::kClass{.name = "tuple_iterator", .base = &Iterator::kClass};

Items slice_items(const Items& items, const Slice& slice) {
  const SliceIndices picked = resolve_slice(slice, items);
  Items result;
  result.reserve(static_cast<std::size_t>(picked.count));
  for (std::int64_t i = 0; i < picked.count; ++i) {
    result.push_back(items[static_cast<std::size_t>(picked.start + (i * picked.step))]);
  }
  return result;
}

Items concatenate(const Items& left, const Items& right) {
  check_allocation(std::uint64_t{left.size()} + right.size(), sizeof(Value));
  Items result = left;
  result.insert(result.end(), right.begin(), right.end());
  return result;
}

// The first pair that differs decides; if there is none, the lengths do.
Value compare_items(CompareOp op, const Items& left, const Items& right, bool lengths_first) {
  const bool is_equality = op == CompareOp::Equal || op == CompareOp::NotEqual;
  const bool can_skip = is_equality && lengths_first && left.size() != right.size();
  for (std::size_t i = 0; !can_skip && i < left.size() && i < right.size(); ++i) {
    poll();
    // Copies, since comparing them may drop them from the lists.
    const auto [mine, theirs] = std::pair(left[i], right[i]);
    if (!equal(mine, theirs)) {
      return is_equality ? Value::boolean(op == CompareOp::NotEqual) : compare(op, mine, theirs);
    }
  }
  return Value::boolean(satisfies(op, left.size() <=> right.size()));
}

std::int64_t count_item(const Items& items, const Value& item) {
  std::int64_t count = 0;
  for (std::int64_t at = find_item(items, item); at >= 0; at = find_item(items, item, at + 1)) {
    ++count;
  }
  return count;
}

std::int64_t index_of(const Items& items, const Value& item, const Value& start, const Value& stop,
                      bool is_list) {
  if (!has_index(start) || (!stop.empty() && !has_index(stop))) {
    raise(Exc::TypeError, "slice indices must be integers or have an __index__ method");
  }
  const std::int64_t first = search_bound(start, items.size());
  const std::int64_t found =
      find_item(items, item, first, stop.empty() ? INT64_MAX : search_bound(stop, items.size()));
  if (found >= 0) {
    return found;
  }
  if (is_list) {
    raise(Exc::ValueError, "{} is not in list", repr(item));
  }
  raise(Exc::ValueError, "tuple.index(x): x not in tuple");
}

template <class Sequence>
Value repeat(const Sequence& self, const Value& count) {
  return make<Sequence>(repeat_items(self.items, count));
}

template <class Sequence>
Value subscript(const Sequence& self, const Value& key) {
  if (const auto* slice = key.as<Slice>()) {
    return make<Sequence>(slice_items(self.items, *slice));
  }
  const std::size_t position = item_position(self.items, key, Sequence::kClass.name, "index");
  return self.items[position];
}

Value construct_tuple(Type& cls, const Value& source) {
  if (&cls == &type_of<Tuple>() && source.as_exactly<Tuple>() != nullptr) {
    return source;
  }
  return make_as<Tuple>(cls, source.empty() ? Items() : collect(source));
}

std::string tuple_repr(const Tuple& self) {
  const ReprGuard guard(self);
  if (guard.is_recursive()) {
    return "(...)";
  }
  return "(" + join_reprs(self.items) + (self.items.size() == 1 ? ",)" : ")");
}

}  // namespace

std::string join_reprs(const Items& items) {
  std::string result;
  for (std::size_t i = 0; i < items.size(); ++i) {
    poll();
    result += i > 0 ? ", " : "";
    append_checked(result, repr(Value(items[i])));
  }
  return result;
}

std::int64_t find_item(const Items& items, const Value& item, std::int64_t start,
                       std::int64_t stop) {
  for (std::int64_t i = start; i < stop && i < std::ssize(items); ++i) {
    poll();
    if (equal(Value(items[static_cast<std::size_t>(i)]), item)) {
      return i;
    }
  }
  return -1;
}

SliceIndices resolve_slice(const Slice& slice, const Items& items) {
  const std::size_t size = items.size();
  const SliceIndices picked = slice.indices(std::ssize(items));
  if (items.size() != size) {
    not_supported("a slice bound that resizes the list it indexes");
  }
  return picked;
}

std::size_t item_position(const Items& items, const Value& key, const char* noun,
                          const char* action) {
  if (!has_index(key)) {
    raise(Exc::TypeError, "{} indices must be integers or slices, not {}", noun, type_name(key));
  }
  const std::int64_t index = subscript_index(key);
  const std::int64_t position = position_in(index, items.size());
  if (position < 0) {
    raise(Exc::IndexError, "{} {} out of range", noun, action);
  }
  return static_cast<std::size_t>(position);
}

Items repeat_items(const Items& items, const Value& count) {
  const Value number = to_index(count);
  const std::size_t times = repeat_count(number, items.size(), sizeof(Value));
  Items result;
  result.reserve(times * items.size());
  for (std::size_t i = 0; i < times; ++i) {
    for (const Value& item : items) {
      result.push_back(item);
    }
  }
  return result;
}

template <class Sequence>
void define_sequence(Type& type) {
  using Self = const Sequence&;
  constexpr bool kIsList = std::is_same_v<Sequence, List>;
  type.missing_attribute = &refuse_real_name;
  def(type, "__len__(self, /)", [](Self self) { return self.items.size(); });
  def(type, "__iter__(self, /)",
      [](Sequence& self) { return make<ItemIterator<Sequence>>(&self); });
  def(type, "__getitem__(self, key, /)", &subscript<Sequence>);
  def(type, "__contains__(self, key, /)",
      [](Self self, const Value& item) { return find_item(self.items, item) >= 0; });
  def(type, "__add__(self, other, /)",
      [](Self self, Self other) { return make<Sequence>(concatenate(self.items, other.items)); });
  def_repetition<Sequence, &repeat<Sequence>>(type);
  def_comparisons(type, [](const Comparison& how, Self self, Self other) {
    return compare_items(how.op, self.items, other.items, kIsList);
  });
  def(type, "count(self, value, /)",
      [](Self self, const Value& item) { return count_item(self.items, item); });
  def(type, "index(self, value, start=0, stop=?, /)",
      [](Self self, const Value& item, const Value& start, const Value& stop) {
        return index_of(self.items, item, start, stop, kIsList);
      });
}

template void define_sequence<List>(Type& type);

void define_tuple(Type& type) {
  define_sequence<Tuple>(type);
  def(type, "__new__(cls, iterable=?, /)", &construct_tuple);
  def(type, "__repr__(self, /)", &tuple_repr);
}

}  // namespace stridelab::python
