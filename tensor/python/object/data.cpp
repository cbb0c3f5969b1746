// The data classes behind the built-in types, whose methods are in builtins/.
#include <algorithm>
#include <limits>

#include "tensor/python/bind/def.h"
#include "tensor/python/object/builtin_hooks.h"
#include "tensor/python/object/classes.h"
#include "tensor/python/object/numbers.h"
#include "tensor/python/object/set.h"
#include "tensor/python/object/special.h"
#include "tensor/python/support/utf8.h"
#include "tensor/python/vm/generator.h"
#include "tensor/python/vm/runtime.h"

namespace stridelab::python {
namespace {

enum class Hashing : std::uint8_t { ByValue, Refused };
enum class Generic : std::uint8_t { No, Yes };

template <void (*DefineMethods)(Type&), Hashing hashing, Generic generic = Generic::No>
void define(Type& type) {
  if (hashing == Hashing::ByValue) {
    def(type, "__hash__(self, /)", &builtin_hash);
  } else {
    type.set("__hash__", Value::none());
  }
  if (generic == Generic::Yes) {
    def_class_method(type, "__class_getitem__(cls, key, /)", &make_generic_alias);
  }
  DefineMethods(type);
}

void define_iterator(Type& type) {
  def(type, "__iter__(self, /)", [](const Value& self) { return self; });
  def(type, "__next__(self, /)", [](Iterator& self) {
    Value item = self.next();
    if (item.empty()) {
      raise_value(&exception_type(Exc::StopIteration));
    }
    return item;
  });
}

// Huge bounds act like the nearest ones that fit.
std::int64_t slice_bound(const Value& bound) {
  if (!has_index(bound)) {
    raise(Exc::TypeError, "slice indices must be integers or None or have an __index__ method");
  }
  constexpr std::int64_t kMax = std::numeric_limits<std::int64_t>::max();
  const Value index = to_index(bound);
  if (index.is_int()) {
    return std::max(index.as_int(), -kMax);
  }
  return index.as<LongInt>()->value.is_negative() ? -kMax : kMax;
}

}  // namespace

const NativeClass LongInt::kClass{.name = "int", .define = &define<define_int, Hashing::ByValue>};
const NativeClass kBoolClass{
    .name = "bool", .base = &LongInt::kClass, .define = &define_bool, .is_final = true};
const NativeClass BoxedFloat::kClass{.name = "float",
                                     .define = &define<define_float, Hashing::ByValue>};
const NativeClass Str::kClass{.name = "str", .define = &define<define_str, Hashing::ByValue>};
const NativeClass Bytes::kClass{.name = "bytes", .define = &define<define_bytes, Hashing::ByValue>};
const NativeClass Tuple::kClass{.name = "tuple",
                                .define = &define<define_tuple, Hashing::ByValue, Generic::Yes>};
const NativeClass List::kClass{.name = "list",
                               .define = &define<define_list, Hashing::Refused, Generic::Yes>};
const NativeClass Dict::kClass{.name = "dict",
                               .define = &define<define_dict, Hashing::Refused, Generic::Yes>};
const NativeClass Set::kClass{.name = "set",
                              .define = &define<define_set, Hashing::Refused, Generic::Yes>};
const NativeClass kFrozenSetClass{
    .name = "frozenset", .define = &define<define_frozenset, Hashing::ByValue, Generic::Yes>};
const NativeClass Range::kClass{
    .name = "range", .define = &define<define_range, Hashing::ByValue>, .is_final = true};
const NativeClass Slice::kClass{
    .name = "slice", .define = &define<define_slice, Hashing::ByValue>, .is_final = true};
const NativeClass Iterator::kClass{.name = "iterator", .define = &define_iterator};

std::size_t Str::length() const {
  if (length_ == kUnknown) {
    length_ = static_cast<std::int64_t>(utf8::length(utf8_));
  }
  return static_cast<std::size_t>(length_);
}

std::int64_t Str::compute_hash() const {
  return hash_ = hash_bytes(utf8_);
}

Value make_str(std::string utf8) {
  return make<Str>(std::move(utf8));
}

Str& intern(std::string_view utf8) {
  auto& interned = runtime().interned;
  if (const auto found = interned.find(utf8); found != interned.end()) {
    return *found->second;
  }
  const Ref<Str> name = make<Str>(std::string(utf8));
  make_immortal(*name);
  interned.emplace(name->utf8(), name.get());
  return *name;
}

Value make_int(BigInt value) {
  if (const std::optional<std::int64_t> small = value.to_int64()) {
    return Value::integer(*small);
  }
  return make<LongInt>(std::move(value));
}

BigInt to_bigint(const Value& integer) {
  if (const LongInt* const boxed = integer.as<LongInt>()) {
    return boxed->value;
  }
  return integer.is_int() || integer.is_bool() ? BigInt(integer.as_int())
                                               : to_bigint(to_index(integer));
}

Value make_tuple(std::vector<Value> items) {
  return make<Tuple>(std::move(items));
}

Value make_list(std::vector<Value> items) {
  return make<List>(std::move(items));
}

const std::vector<Value>* sequence_items(const Value& value) {
  if (const Tuple* const tuple = value.as<Tuple>()) {
    return &tuple->items;
  }
  const List* const list = value.as<List>();
  return list == nullptr ? nullptr : &list->items;
}

SliceIndices Slice::indices(std::int64_t length) const {
  SliceIndices result;
  result.step = step.is_none() ? 1 : slice_bound(step);
  if (result.step == 0) {
    raise(Exc::ValueError, "slice step cannot be zero");
  }
  const bool backward = result.step < 0;
  const std::int64_t lowest = backward ? -1 : 0;
  const std::int64_t highest = backward ? length - 1 : length;
  const auto resolve = [&](const Value& bound, std::int64_t omitted) {
    if (bound.is_none()) {
      return omitted;
    }
    const std::int64_t index = slice_bound(bound);
    return index < 0 ? std::max(index + length, lowest) : std::min(index, highest);
  };
  result.start = resolve(start, backward ? highest : lowest);
  result.stop = resolve(stop, backward ? lowest : highest);
  const std::int64_t distance = backward ? result.start - result.stop : result.stop - result.start;
  result.count = distance <= 0 ? 0 : (distance - 1) / (backward ? -result.step : result.step) + 1;
  return result;
}

std::uint64_t Range::size() const {
  const auto [low, high] = step > 0 ? std::pair(start, stop) : std::pair(stop, start);
  if (low >= high) {
    return 0;
  }
  const auto stride = static_cast<std::uint64_t>(step);
  const std::uint64_t distance = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  return (distance - 1) / (step > 0 ? stride : 0 - stride) + 1;
}

}  // namespace stridelab::python
