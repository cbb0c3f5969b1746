#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/dict_views.h"
#include "tensor/python/builtins/real_names.h"
#include "tensor/python/object/builtin_hooks.h"

namespace stridelab::python {
namespace {

void fill(const char* function, Dict& self, Values sources, Dict& named) {
  check_argument_count(function, sources, 0, 1);
  if (!sources.empty()) {
    update_dict(self, sources[0]);
  }
  update_dict(self, &named);
}

Value subscript(Dict& self, const Value& key) {
  Value value = self.get(key);
  if (value.empty()) {
    value = call_special(&self, "__missing__", {key});
  }
  if (value.empty()) {
    raise_key_error(key);
  }
  return value;
}

Value get(const Dict& self, const Value& key, const Value& fallback) {
  const Value value = self.get(key);
  return value.empty() ? fallback : value;
}

Value pop(Dict& self, const Value& key, const Value& fallback) {
  const Value value = self.size() == 0 ? Value() : self.erase(key);
  if (value.empty() && fallback.empty()) {
    raise_key_error(key);
  }
  return value.empty() ? fallback : value;
}

Value pop_item(Dict& self) {
  if (self.size() == 0) {
    raise(Exc::KeyError, "popitem(): dictionary is empty");
  }
  const Dict::Entry last = self.entries().back();
  self.erase(last.key);
  return python::make_tuple({last.key, last.value});
}

Value set_default(Dict& self, const Value& key, const Value& fallback) {
  if (Value value = self.get(key); !value.empty()) {
    return value;
  }
  self.set(key, fallback);
  return fallback;
}

Value from_keys(Type& cls, const Value& keys, const Value& value) {
  Value result = call(&cls);
  for_each(keys, [&](const Value& key) { set_item(result, key, value); });
  return result;
}

bool same_entries(const Dict& self, const Dict& other) {
  if (self.size() != other.size()) {
    return false;
  }
  Value key;
  Value value;
  for (std::size_t at = 0; self.next(at, key, value);) {
    const Value theirs = other.get(key);
    if (theirs.empty() || !equal(value, theirs)) {
      return false;
    }
  }
  return true;
}

Ref<Dict> copy(Dict& self) {
  Ref<Dict> result = make<Dict>();
  update_dict(*result, &self);
  return result;
}

Value merge_into(Dict& self, const Value& other) {
  update_dict(self, other);
  return &self;
}

std::string dict_repr(const Dict& self) {
  const ReprGuard guard(self);
  return guard.is_recursive() ? "{...}" : entries_repr(self);
}

}  // namespace

void define_dict(Type& type) {
  type.missing_attribute = &refuse_real_name;
  def_empty_constructor<Dict>(type);
  define_dict_iteration(type, DictFamily::Plain);
  def(type, "__init__(self, /, *args, **kwargs)",
      [](Dict& self, Values sources, Dict& named) { fill("dict", self, sources, named); });
  def(type, "__repr__(self, /)", &dict_repr);
  def(type, "__len__(self, /)", [](const Dict& self) { return self.size(); });
  def(type, "__contains__(self, key, /)",
      [](const Dict& self, const Value& key) { return !self.get(key).empty(); });
  def(type, "__getitem__(self, key, /)", &subscript);
  def(type, "__setitem__(self, key, value, /)",
      [](Dict& self, const Value& key, const Value& value) { self.set(key, value); });
  def(type, "__delitem__(self, key, /)", [](Dict& self, const Value& key) {
    if (self.erase(key).empty()) {
      raise_key_error(key);
    }
  });
  def(type, "__eq__(self, other, /)", &same_entries);
  def(type, "__ne__(self, other, /)",
      [](const Dict& self, const Dict& other) { return !same_entries(self, other); });
  def(type, "__or__(self, other, /)",
      [](Dict& self, Dict& other) { return merge_into(*copy(self), &other); });
  def(type, "__ror__(self, other, /)",
      [](Dict& self, Dict& other) { return merge_into(*copy(other), &self); });
  def(type, "__ior__(self, other, /)", &merge_into);
  def(type, "get(self, key, default=None, /)", &get);
  def(type, "pop(self, key, default=?, /)", &pop);
  def(type, "popitem(self, /)", &pop_item);
  def(type, "setdefault(self, key, default=None, /)", &set_default);
  def(type, "update(self, /, *args, **kwargs)",
      [](Dict& self, Values sources, Dict& named) { fill("update", self, sources, named); });
  def(type, "clear(self, /)", [](Dict& self) { self.clear(); });
  def(type, "copy(self, /)", &copy);
  def_class_method(type, "fromkeys(cls, iterable, value=None, /)", &from_keys);
}

}  // namespace stridelab::python
