#include <algorithm>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/iterators.h"
#include "tensor/python/builtins/sequence.h"
#include "tensor/python/builtins/sort.h"
#include "tensor/python/object/builtin_hooks.h"

namespace stridelab::python {
namespace {

std::vector<Value>::iterator at(List& list, std::int64_t position) {
  return list.items.begin() + static_cast<std::ptrdiff_t>(position);
}

void extend(List& self, const Value& source) {
  if (source.as<List>() == &self) {
    self.items = repeat_items(self.items, Value::integer(2));
    return;
  }
  for_each(source, [&](const Value& item) { append_checked(self.items, item); });
}

void initialize(List& self, const Value& source) {
  self.items.clear();
  if (!source.empty()) {
    self.items = collect(source);
  }
}

void assign_slice(List& self, const Slice& slice, const Value& source) {
  if (!is_iterable(source)) {
    raise(Exc::TypeError, "must assign iterable to extended slice");
  }
  std::vector<Value> items = collect(source);
  const SliceIndices picked = resolve_slice(slice, self.items);
  if (picked.step == 1) {
    check_allocation(std::uint64_t{self.items.size()} + items.size(), sizeof(Value));
    const auto gap =
        self.items.erase(at(self, picked.start), at(self, picked.start + picked.count));
    self.items.insert(gap, items.begin(), items.end());
    return;
  }
  if (std::ssize(items) != picked.count) {
    raise(Exc::ValueError, "attempt to assign sequence of size {} to extended slice of size {}",
          items.size(), picked.count);
  }
  for (std::int64_t i = 0; i < picked.count; ++i) {
    *at(self, picked.start + (i * picked.step)) = std::move(items[static_cast<std::size_t>(i)]);
  }
}

void assign(List& self, const Value& key, const Value& value) {
  if (const auto* slice = key.as<Slice>()) {
    assign_slice(self, *slice, value);
    return;
  }
  const std::size_t position = item_position(self.items, key, "list", "assignment index");
  self.items[position] = value;
}

void erase(List& self, const Value& key) {
  const auto* slice = key.as<Slice>();
  if (slice == nullptr) {
    const std::size_t position = item_position(self.items, key, "list", "assignment index");
    self.items.erase(at(self, static_cast<std::int64_t>(position)));
    return;
  }
  const SliceIndices picked = resolve_slice(*slice, self.items);
  for (std::int64_t i = 0; i < picked.count; ++i) {
    *at(self, picked.start + (i * picked.step)) = Value();
  }
  std::erase_if(self.items, [](const Value& item) { return item.empty(); });
}

void insert(List& self, Index index, const Value& item) {
  check_allocation(self.items.size() + 1, sizeof(Value));
  const std::int64_t position = search_bound(Value::integer(index.value), self.items.size());
  self.items.insert(at(self, std::min<std::int64_t>(position, std::ssize(self.items))), item);
}

Value pop(List& self, Index index) {
  if (self.items.empty()) {
    raise(Exc::IndexError, "pop from empty list");
  }
  const std::int64_t position = position_in(index.value, self.items.size());
  if (position < 0) {
    raise(Exc::IndexError, "pop index out of range");
  }
  Value item = std::move(*at(self, position));
  self.items.erase(at(self, position));
  return item;
}

void remove_item(List& self, const Value& item) {
  const std::int64_t position = find_item(self.items, item);
  if (position < 0) {
    raise(Exc::ValueError, "list.remove(x): x not in list");
  }
  if (position < std::ssize(self.items)) {
    self.items.erase(at(self, position));
  }
}

// The list looks empty while it is sorted, so that a key function cannot disturb the sort.
void sort(List& self, Values unexpected, const Value& key, const Value& reverse) {
  if (!unexpected.empty()) {
    raise(Exc::TypeError, "sort() takes no positional arguments");
  }
  const bool descending = truth(reverse);
  std::vector<Value> items = std::exchange(self.items, {});
  try {
    sort_values(items, key, descending);
  } catch (...) {
    self.items = std::move(items);
    throw;
  }
  self.items.swap(items);
  if (items.capacity() != 0) {
    raise(Exc::ValueError, "list modified during sort");
  }
}

Value add_in_place(List& self, const Value& other) {
  if (Value sum = ask_reflected(&self, other, "__radd__"); !sum.empty()) {
    return sum;
  }
  extend(self, other);
  return &self;
}

Value multiply_in_place(List& self, const Value& count) {
  if (!has_index(count)) {
    return Value::not_implemented();
  }
  if (Value product = ask_reflected(&self, count, "__rmul__"); !product.empty()) {
    return product;
  }
  self.items = repeat_items(self.items, count);
  return &self;
}

std::string list_repr(const List& self) {
  const ReprGuard guard(self);
  return guard.is_recursive() ? "[...]" : "[" + join_reprs(self.items) + "]";
}

}  // namespace

void define_list(Type& type) {
  define_sequence<List>(type);
  def_empty_constructor<List>(type);
  def(type, "__init__(self, iterable=?, /)", &initialize);
  def(type, "__repr__(self, /)", &list_repr);
  def(type, "__reversed__(self, /)", &reverse_list);
  def(type, "__setitem__(self, key, value, /)", &assign);
  def(type, "__delitem__(self, key, /)", &erase);
  def(type, "__iadd__(self, other, /)", &add_in_place);
  def(type, "__imul__(self, count, /)", &multiply_in_place);
  def(type, "append(self, object, /)",
      [](List& self, const Value& item) { append_checked(self.items, item); });
  def(type, "extend(self, iterable, /)", &extend);
  def(type, "insert(self, index, object, /)", &insert);
  def(type, "pop(self, index=-1, /)", &pop);
  def(type, "remove(self, value, /)", &remove_item);
  def(type, "clear(self, /)", [](List& self) { self.items.clear(); });
  def(type, "copy(self, /)", [](const List& self) { return make_list(self.items); });
  def(type, "reverse(self, /)",
      [](List& self) { std::reverse(self.items.begin(), self.items.end()); });
  def(type, "sort(self, /, *args, key=None, reverse=False)", &sort);
}

}  // namespace stridelab::python
