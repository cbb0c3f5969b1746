// set and frozenset. Each operation inserts in CPython's order, which decides how a result prints.
#include "tensor/python/object/set.h"

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/real_names.h"
#include "tensor/python/builtins/sequence.h"
#include "tensor/python/object/builtin_hooks.h"

namespace stridelab::python {
namespace {

class SetIterator : public Iterator {
 public:
  static const NativeClass kClass;

  explicit SetIterator(Ref<Set> set) : set_(std::move(set)), size_(set_->size()) {}

  Value next() override {
    if (set_ && set_->size() != size_) {
      raise(Exc::RuntimeError, "Set changed size during iteration");
    }
    Value key;
    if (set_ && set_->next(position_, key)) {
      return key;
    }
    set_ = nullptr;
    return {};
  }

 private:
  Ref<Set> set_;
  std::size_t size_;
  std::size_t position_ = 0;
};

const NativeClass SetIterator::kClass{.name = "set_iterator", .base = &Iterator::kClass};

Ref<Set> set_of(Type& type, const Value& source) {
  Ref<Set> result = make_as<Set>(type);
  if (!source.empty()) {
    result->update(source);
  }
  return result;
}

// A result is a plain set or frozenset, even for a subclass.
Ref<Set> set_like(const Set& model, const Value& source = {}) {
  return set_of(type_of(model.is_frozen() ? kFrozenSetClass : Set::kClass), source);
}

Ref<Set> as_set(const Value& source) {
  return source.is<Set>() ? source.as<Set>() : set_of(type_of<Set>(), source);
}

// A set is looked up as the frozenset with its items.
Value as_key(const Value& key) {
  const bool is_mutable_set = key.is<Set>() && !key.as<Set>()->is_frozen();
  return is_mutable_set ? Value(set_of(type_of(kFrozenSetClass), key)) : key;
}

bool is_subset(const Set& small, const Set& large) {
  if (small.size() > large.size()) {
    return false;
  }
  Value key;
  for (std::size_t at = 0; small.next(at, key);) {
    if (!large.contains(key)) {
      return false;
    }
  }
  return true;
}

bool compare_sets(const Comparison& how, const Set& self, const Set& other) {
  const bool nested = is_subset(self, other) || is_subset(other, self);
  return satisfies(how.op,
                   nested ? self.size() <=> other.size() : std::partial_ordering::unordered);
}

Ref<Set> unite(Set& self, const Value& other) {
  Ref<Set> result = set_like(self, &self);
  result->update(other);
  return result;
}

Ref<Set> intersect(Set& self, const Value& other) {
  Ref<Set> result = set_like(self);
  const bool other_is_larger = other.is<Set>() && other.as<Set>()->size() > self.size();
  const Set& tested = other_is_larger ? *other.as<Set>() : self;
  for_each(other_is_larger ? Value(&self) : other, [&](const Value& key) {
    if (tested.contains(key)) {
      result->add(key);
    }
  });
  return result;
}

void subtract_in_place(Set& self, const Value& other) {
  for (const Value& key : collect(other)) {
    self.erase(key);
  }
}

Ref<Set> subtract(Set& self, const Value& other) {
  if (!other.is<Set>() || self.size() / 4 > other.as<Set>()->size()) {
    Ref<Set> result = set_like(self, &self);
    subtract_in_place(*result, other);
    return result;
  }
  Ref<Set> result = set_like(self);
  for_each(&self, [&](const Value& key) {
    if (!other.as<Set>()->contains(key)) {
      result->add(key);
    }
  });
  return result;
}

void toggle_in_place(Set& self, const Value& other) {
  for (const Value& key : collect(as_set(other))) {
    if (!self.erase(key)) {
      self.add(key);
    }
  }
}

Ref<Set> toggle(Set& self, const Value& other) {
  Ref<Set> result = set_like(self, other);
  toggle_in_place(*result, &self);
  return result;
}

void intersect_in_place(Set& self, const Value& other) {
  const Ref<Set> kept = intersect(self, other);
  self.clear();
  self.update(kept);
}

struct SetOperation {
  const char* operator_name;
  const char* method;
  const char* update_method;
  Ref<Set> (*apply)(Set& self, const Value& other);
  void (*apply_in_place)(Set& self, const Value& other);
  bool takes_many = true;
};

constexpr SetOperation kOperations[] = {
    {"or", "union", "update", &unite, [](Set& self, const Value& other) { self.update(other); }},
    {"and", "intersection", "intersection_update", &intersect, &intersect_in_place},
    {"sub", "difference", "difference_update", &subtract, &subtract_in_place},
    {"xor", "symmetric_difference", "symmetric_difference_update", &toggle, &toggle_in_place,
     false},
};

using Operation = const SetOperation&;

Ref<Set> apply_to_all(Operation how, Set& self, Values others) {
  Ref<Set> result = others.empty() ? set_like(self, &self) : &self;
  for (const Value& other : others) {
    result = how.apply(*result, other);
  }
  return result;
}

void def_operation(Type& type, Operation operation) {
  def(
      type, text("__{}__(self, other, /)", operation.operator_name),
      [](Operation how, Set& self, Set& other) { return how.apply(self, &other); }, &operation);
  def(
      type, text("__r{}__(self, other, /)", operation.operator_name),
      [](Operation how, Set& self, Set& other) { return how.apply(other, &self); }, &operation);
  if (operation.takes_many) {
    def(type, text("{}(self, /, *others)", operation.method), &apply_to_all, &operation);
  } else {
    def(type, text("{}(self, other, /)", operation.method), operation.apply);
  }
}

void def_in_place_operation(const Target& type, Operation operation) {
  const auto with_set = [](Operation how, Set& self, Set& other) {
    how.apply_in_place(self, &other);
    return Value(&self);
  };
  const auto with_all = [](Operation how, Set& self, Values others) {
    for (const Value& other : others) {
      how.apply_in_place(self, other);
    }
  };
  def(type, text("__i{}__(self, other, /)", operation.operator_name), with_set, &operation);
  if (operation.takes_many) {
    def(type, text("{}(self, /, *others)", operation.update_method), with_all, &operation);
  } else {
    def(type, text("{}(self, other, /)", operation.update_method), operation.apply_in_place);
  }
}

std::string set_repr(Set& self) {
  const std::string& name = self.type().name();
  const ReprGuard guard(self);
  if (guard.is_recursive()) {
    return name + "(...)";
  }
  if (self.size() == 0) {
    return name + "()";
  }
  const std::string items = "{" + join_reprs(collect(&self)) + "}";
  return &self.type() == &type_of<Set>() ? items : text("{}({})", name, items);
}

void define_reading(Type& type) {
  type.missing_attribute = &refuse_real_name;
  def(type, "__repr__(self, /)", &set_repr);
  def(type, "__len__(self, /)", [](const Set& self) { return self.size(); });
  def(type, "__iter__(self, /)", [](Set& self) { return make<SetIterator>(&self); });
  def(type, "__contains__(self, key, /)",
      [](const Set& self, const Value& key) { return self.contains(as_key(key)); });
  def_comparisons(type, &compare_sets);
  for (Operation operation : kOperations) {
    def_operation(type, operation);
  }
  def(type, "copy(self, /)", [](Set& self) { return set_like(self, &self); });
  def(type, "issubset(self, other, /)",
      [](const Set& self, const Value& other) { return is_subset(self, *as_set(other)); });
  def(type, "issuperset(self, other, /)",
      [](const Set& self, const Value& other) { return is_subset(*as_set(other), self); });
  def(type, "isdisjoint(self, other, /)",
      [](Set& self, const Value& other) { return intersect(self, other)->size() == 0; });
}

// Both types share one C++ class, so `set.add(frozen, 1)` would otherwise fit.
Value refuse_frozen(const NativeFunction& method, const Arguments& arguments) {
  const Set* self = arguments.positional.empty() ? nullptr : arguments.positional[0].as<Set>();
  if (self != nullptr && self->is_frozen()) {
    raise(Exc::TypeError, "descriptor '{}' for 'set' objects doesn't apply to a '{}' object",
          method.name(), self->type().name());
  }
  return method.dispatch(arguments);
}

constexpr CallStyle kMutating{.wrap = &refuse_frozen};

void initialize(Set& self, const Value& source) {
  self.clear();
  if (!source.empty()) {
    self.update(source);
  }
}

void remove_key(Set& self, const Value& key) {
  if (!self.erase(as_key(key))) {
    raise_key_error(key);
  }
}

Value pop(Set& self) {
  if (self.size() == 0) {
    raise(Exc::KeyError, "pop from an empty set");
  }
  return self.pop();
}

}  // namespace

void define_frozenset(Type& type) {
  define_reading(type);
  def(type, "__new__(cls, iterable=?, /)", &set_of);
}

void define_set(Type& type) {
  define_reading(type);
  def_empty_constructor<Set>(type);
  const Target mutators(type, &kMutating);
  def(mutators, "__init__(self, iterable=?, /)", &initialize);
  for (Operation operation : kOperations) {
    def_in_place_operation(mutators, operation);
  }
  def(mutators, "add(self, object, /)", [](Set& self, const Value& key) { self.add(key); });
  def(mutators, "discard(self, object, /)",
      [](Set& self, const Value& key) { self.erase(as_key(key)); });
  def(mutators, "remove(self, object, /)", &remove_key);
  def(mutators, "pop(self, /)", &pop);
  def(mutators, "clear(self, /)", [](Set& self) { self.clear(); });
}

}  // namespace stridelab::python
