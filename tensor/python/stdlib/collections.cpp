// OrderedDict and defaultdict. The rest of the module is in lib/collections/.
#include <algorithm>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/dict_views.h"
#include "tensor/python/builtins/real_names.h"
#include "tensor/python/stdlib/modules.h"

namespace stridelab::python {
namespace {

Value plain_copy(Dict& source) {
  return call(&type_of<Dict>(), {call_method(&source, "items")});
}

// `left | right` for a subclass: `empty` is a new instance to fill.
Value merged(const Value& empty, Dict& left, Dict& right) {
  call_method(empty, "update", {&left});
  call_method(empty, "update", {&right});
  return empty;
}

// Defines `copy` and `|` from a function that makes an empty instance like `self`.
template <Value (*MakeEmpty)(Dict& self)>
void def_copying(Type& type) {
  def(type, "copy(self, /)",
      [](Dict& self) { return merged(MakeEmpty(self), self, *make<Dict>()); });
  def(type, "__or__(self, other, /)",
      [](Dict& self, Dict& other) { return merged(MakeEmpty(self), self, other); });
  def(type, "__ror__(self, other, /)",
      [](Dict& self, Dict& other) { return merged(MakeEmpty(self), other, self); });
}

Value empty_ordered(Dict& self) {
  return call(&self.type());
}

// Unlike dict, OrderedDict fills itself through a subclass's `__setitem__`.
void update_ordered(Dict& self, const Value& source, Dict& named) {
  const Ref<Dict> incoming = make<Dict>();
  if (!source.empty()) {
    update_dict(*incoming, source);
  }
  update_dict(*incoming, &named);
  Value key;
  Value value;
  for (std::size_t at = 0; incoming->next(at, key, value);) {
    set_item(&self, key, value);
  }
}

void move_to_end(Dict& self, const Value& key, const Value& last) {
  const bool to_back = truth(last);
  const Value value = self.erase(key);
  if (value.empty()) {
    raise_key_error(key);
  }
  const std::vector<Dict::Entry> others = to_back ? std::vector<Dict::Entry>() : self.entries();
  if (!to_back) {
    self.clear();
  }
  self.set(key, value);
  for (const Dict::Entry& entry : others) {
    if (!entry.key.empty()) {
      self.set(entry.key, entry.value);
    }
  }
}

Value pop_item(Dict& self, const Value& last) {
  const bool from_back = truth(last);
  if (self.size() == 0) {
    raise(Exc::KeyError, "dictionary is empty");
  }
  std::size_t position = from_back ? self.entries().size() - 1 : 0;
  Value key;
  Value value;
  self.next(position, key, value);
  self.erase(key);
  return python::make_tuple({key, value});
}

std::string ordered_repr(Dict& self) {
  const ReprGuard guard(self);
  if (guard.is_recursive()) {
    return "...";
  }
  return text("{}({})", self.type().name(), self.size() == 0 ? "" : entries_repr(self));
}

void define_ordered_dict(Type& type);

const NativeClass kOrderedDictClass{.name = "OrderedDict",
                                    .module = "collections",
                                    .base = &Dict::kClass,
                                    .define = &define_ordered_dict,
                                    .has_dict = true};

// Order counts only between two OrderedDicts.
bool ordered_equal(Dict& self, Dict& other) {
  if (!equal(plain_copy(self), plain_copy(other))) {
    return false;
  }
  return !is_instance(&other, type_of(kOrderedDictClass)) ||
         equal(make_list(collect(&self)), make_list(collect(&other)));
}

void define_ordered_dict(Type& type) {
  define_dict_iteration(type, DictFamily::Ordered);
  def_copying<&empty_ordered>(type);
  def(type, "__init__(self, source=?, /, **kwargs)", &update_ordered);
  def(type, "update(self, source=?, /, **kwargs)", &update_ordered);
  def(type, "__repr__(self, /)", &ordered_repr);
  def(type, "__eq__(self, other, /)", &ordered_equal);
  def(type, "__ne__(self, other, /)",
      [](Dict& self, Dict& other) { return !ordered_equal(self, other); });
  def(type, "move_to_end(self, /, key, last=True)", &move_to_end);
  def(type, "popitem(self, /, last=True)", &pop_item);
}

struct DefaultDict : Dict {
  static const NativeClass kClass;

  Value factory = Value::none();
};

void initialize_default(DefaultDict& self, const Value& factory, const Value& source, Dict& named) {
  if (!factory.is_none() && !is_callable(factory)) {
    raise(Exc::TypeError, "first argument must be callable or None");
  }
  self.factory = factory;
  if (!source.empty()) {
    update_dict(self, source);
  }
  update_dict(self, &named);
}

Value fill_missing(DefaultDict& self, const Value& key) {
  if (self.factory.is_none()) {
    raise_key_error(key);
  }
  Value value = call(Value(self.factory));
  set_item(&self, key, value);
  return value;
}

Value empty_default(Dict& self) {
  return call(&self.type(), {get_attribute(&self, "default_factory")});
}

std::string default_repr(DefaultDict& self) {
  const ReprGuard guard(self);
  return text("{}({}, {})", self.type().name(), repr(Value(self.factory)),
              guard.is_recursive() ? "{...}" : entries_repr(self));
}

void define_default_dict(Type& type) {
  def_empty_constructor<DefaultDict>(type);
  def_copying<&empty_default>(type);
  def(type, "__init__(self, default_factory=None, source=?, /, **kwargs)", &initialize_default);
  def(type, "__missing__(self, key, /)", &fill_missing);
  def(type, "__repr__(self, /)", &default_repr);
  def_property(
      type, "default_factory", [](DefaultDict& self) { return self.factory; },
      [](DefaultDict& self, const Value& factory) { self.factory = factory; });
}

const NativeClass DefaultDict::kClass{.name = "defaultdict",
                                      .module = "collections",
                                      .base = &Dict::kClass,
                                      .define = &define_default_dict};

}  // namespace

void build_collections(Module& module) {
  module.missing_attribute = &refuse_real_name;
  module.add(type_of(kOrderedDictClass));
  module.add(type_of<DefaultDict>());
}

}  // namespace stridelab::python
