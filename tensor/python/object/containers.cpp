// Truth, length, subscripts and iteration.
#include "tensor/python/object/classes.h"
#include "tensor/python/object/dict.h"
#include "tensor/python/object/exception.h"
#include "tensor/python/object/function.h"
#include "tensor/python/object/sequences.h"
#include "tensor/python/object/special.h"

namespace stridelab::python {
namespace {

// Iterates over an object that has only `__getitem__`.
struct IndexIterator : Iterator {
  static const NativeClass kClass;

  explicit IndexIterator(Value sequence) : sequence(std::move(sequence)) {}

  Value next() override {
    try {
      return sequence.empty() ? Value() : get_item(Value(sequence), Value::integer(index++));
    } catch (...) {
      const Ref<Exception> error = caught();
      if (!error->type().is_subtype_of(exception_type(Exc::IndexError)) &&
          !error->type().is_subtype_of(exception_type(Exc::StopIteration))) {
        throw Raised(error);
      }
      sequence = {};
      return {};
    }
  }

  Value sequence;
  std::int64_t index = 0;
};

const NativeClass IndexIterator::kClass{.name = "iterator", .base = &Iterator::kClass};

std::vector<Value>* exact_items(const Value& value) {
  if (List* const list = value.as_exactly<List>()) {
    return &list->items;
  }
  Tuple* const tuple = value.as_exactly<Tuple>();
  return tuple == nullptr ? nullptr : &tuple->items;
}

// Null unless the key is an int within range.
Value* quick_item(std::vector<Value>* items, const Value& key) {
  if (items == nullptr || !key.is_int()) {
    return nullptr;
  }
  const std::int64_t size = std::ssize(*items);
  const std::int64_t index = key.as_int() < 0 ? key.as_int() + size : key.as_int();
  return index >= 0 && index < size ? items->data() + index : nullptr;
}

std::int64_t checked_length(const Value& result) {
  const std::int64_t size = to_int64(result);
  if (size < 0) {
    raise(Exc::ValueError, "__len__() should return >= 0");
  }
  return size;
}

bool object_truth(const Value& value) {
  if (const std::vector<Value>* const items = exact_items(value)) {
    return !items->empty();
  }
  if (const Str* const string = value.as_exactly<Str>()) {
    return !string->utf8().empty();
  }
  if (const Value result = try_special(Special::Bool, value); !result.empty()) {
    if (!result.is_bool()) {
      raise(Exc::TypeError, "__bool__ should return bool, returned {}", type_name(result));
    }
    return result.as_bool();
  }
  const Value size = try_special(Special::Len, value);
  return size.empty() || checked_length(size) != 0;
}

Value subscript_class(Type& type, const Value& key) {
  if (&type == &type_of<Type>()) {
    return make_generic_alias(type, key);
  }
  const Value method = find_attribute(&type, "__class_getitem__");
  if (method.empty()) {
    raise(Exc::TypeError, "type '{}' is not subscriptable", type.message_name());
  }
  return call(method, {key});
}

}  // namespace

bool truth(const Value& value) {
  switch (value.tag()) {
    case Value::Tag::Bool:
    case Value::Tag::Int:
      return value.as_int() != 0;
    case Value::Tag::Float:
      return value.as_float() != 0;
    case Value::Tag::Object:
      return object_truth(value);
    default:
      return value.is_ellipsis() || value.is_not_implemented();
  }
}

std::int64_t length(const Value& container) {
  if (const std::vector<Value>* const items = exact_items(container)) {
    return std::ssize(*items);
  }
  const Value result = try_special(Special::Len, container);
  if (result.empty()) {
    raise(Exc::TypeError, "object of type '{}' has no len()", type_name(container));
  }
  return checked_length(result);
}

bool contains(const Value& container, const Value& item) {
  if (const Dict* const dict = container.as_exactly<Dict>()) {
    return !dict->get(item).empty();
  }
  if (const Value result = try_special(Special::Contains, container, {item}); !result.empty()) {
    return truth(result);
  }
  if (!is_iterable(container)) {
    raise(Exc::TypeError, "argument of type '{}' is not iterable", type_name(container));
  }
  for (Value iterator = iterate(container), candidate; !(candidate = next(iterator)).empty();) {
    if (equal(candidate, item)) {
      return true;
    }
  }
  return false;
}

Value get_item(const Value& container, const Value& key) {
  if (const Value* const item = quick_item(exact_items(container), key)) {
    return *item;
  }
  if (const Dict* const dict = container.as_exactly<Dict>()) {
    Value found = dict->get(key);
    if (found.empty()) {
      raise_key_error(key);
    }
    return found;
  }
  if (Value result = try_special(Special::GetItem, container, {key}); !result.empty()) {
    return result;
  }
  if (Type* const type = container.as<Type>()) {
    return subscript_class(*type, key);
  }
  raise(Exc::TypeError, "'{}' object is not subscriptable", type_name(container));
}

void set_item(const Value& container, const Value& key, const Value& value) {
  List* const list = container.as_exactly<List>();
  if (Value* const item = quick_item(list == nullptr ? nullptr : &list->items, key)) {
    *item = value;
  } else if (Dict* const dict = container.as_exactly<Dict>()) {
    dict->set(key, value);
  } else if (try_special(Special::SetItem, container, {key, value}).empty()) {
    raise(Exc::TypeError, "'{}' object does not support item assignment", type_name(container));
  }
}

void delete_item(const Value& container, const Value& key) {
  if (try_special(Special::DelItem, container, {key}).empty()) {
    const bool is_indexed = has_index(key) && !type_of(container).lookup(Special::Len).empty();
    raise(Exc::TypeError, "'{}' object {} support item deletion", type_name(container),
          is_indexed ? "doesn't" : "does not");
  }
}

bool is_iterable(const Value& value) {
  Type& type = type_of(value);
  if (type.lookup(Special::Iter).empty()) {
    return !type.lookup(Special::GetItem).empty();
  }
  return !type.lookup(Special::Iter).is_none();
}

Value iterate(const Value& iterable) {
  if (iterable.is<Iterator>() && type_of(iterable).is_native()) {
    return iterable;
  }
  if (!is_iterable(iterable)) {
    raise(Exc::TypeError, "'{}' object is not iterable", type_name(iterable));
  }
  Value iterator = try_special(Special::Iter, iterable);
  if (iterator.empty()) {
    return make<IndexIterator>(iterable);
  }
  if (!iterator.is<Iterator>() && type_of(iterator).lookup(Special::Next).empty()) {
    raise(Exc::TypeError, "iter() returned non-iterator of type '{}'", type_name(iterator));
  }
  return iterator;
}

Value next(const Value& iterator) {
  poll();
  Value item;
  try {
    auto* const native = iterator.as<Iterator>();
    if (native != nullptr && native->type().is_native()) {
      // Iterators may wrap each other to any depth.
      const RecursionGuard guard;
      return native->next();
    }
    item = try_special(Special::Next, iterator);
  } catch (...) {
    caught(Exc::StopIteration);
    return {};
  }
  if (item.empty()) {
    raise(Exc::TypeError, "'{}' object is not an iterator", type_name(iterator));
  }
  return item;
}

std::vector<Value> collect(const Value& iterable) {
  if (const std::vector<Value>* const items = exact_items(iterable)) {
    return *items;
  }
  if (const Range* const range = iterable.as<Range>()) {
    check_allocation(range->size(), sizeof(Value));
  }
  std::vector<Value> items;
  for (Value iterator = iterate(iterable), item; !(item = next(iterator)).empty();) {
    check_allocation(items.size() + 1, sizeof(Value));
    items.push_back(std::move(item));
  }
  return items;
}

}  // namespace stridelab::python
