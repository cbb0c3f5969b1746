#include "tensor/python/builtins/dict_views.h"

#include <algorithm>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/real_names.h"
#include "tensor/python/builtins/sequence.h"
#include "tensor/python/object/set.h"

namespace stridelab::python {
namespace {

enum class Part : std::uint8_t { Keys, Values, Items };

struct ViewKind {
  const char* method;
  Part part;
  NativeClass view;
  NativeClass iterator;
  NativeClass reverse_iterator;
  const char* resized_message = "dictionary changed size during iteration";
};

class DictIterator : public Iterator {
 public:
  static const NativeClass kClass;

  DictIterator(Ref<Dict> dict, const ViewKind& kind, bool backwards)
      : dict_(std::move(dict)),
        kind_(kind),
        backwards_(backwards),
        size_(dict_->size()),
        left_(size_),
        position_(backwards ? dict_->entries().size() : 0) {}

  Value next() override {
    if (!dict_) {
      return {};
    }
    if (dict_->size() != size_) {
      raise(Exc::RuntimeError, "{}", kind_.resized_message);
    }
    Value key;
    Value value;
    if (!(backwards_ ? step_back(key, value) : dict_->next(position_, key, value))) {
      dict_ = nullptr;
      return {};
    }
    if (left_ == 0) {
      raise(Exc::RuntimeError, "dictionary keys changed during iteration");
    }
    --left_;
    if (kind_.part == Part::Items) {
      return python::make_tuple({key, value});
    }
    return kind_.part == Part::Keys ? key : value;
  }

 private:
  bool step_back(Value& key, Value& value) {
    const auto& entries = dict_->entries();
    position_ = std::min(position_, entries.size());
    while (position_ > 0 && key.empty()) {
      key = entries[--position_].key;
      value = entries[position_].value;
    }
    return !key.empty();
  }

  Ref<Dict> dict_;
  const ViewKind& kind_;
  bool backwards_;
  std::size_t size_;
  std::size_t left_;
  std::size_t position_;
};

struct DictView : Object {
  static const NativeClass kClass;

  DictView(Ref<Dict> dict, const ViewKind& kind) : dict(std::move(dict)), kind(kind) {}

  const Ref<Dict> dict;
  const ViewKind& kind;
};

Value iterate_dict(const ViewKind& kind, Dict& dict) {
  return make_as<DictIterator>(type_of(kind.iterator), &dict, kind, false);
}

Value reverse_dict(const ViewKind& kind, Dict& dict) {
  return make_as<DictIterator>(type_of(kind.reverse_iterator), &dict, kind, true);
}

std::string view_repr(DictView& self) {
  const ReprGuard guard(self);
  return guard.is_recursive() ? "..."
                              : text("{}([{}])", self.type().name(), join_reprs(collect(&self)));
}

bool view_contains(const DictView& self, const Value& item) {
  if (self.kind.part == Part::Keys) {
    return !self.dict->get(item).empty();
  }
  const auto* pair = item.as<Tuple>();
  if (pair == nullptr || pair->items.size() != 2) {
    return false;
  }
  const Value found = self.dict->get(pair->items[0]);
  return !found.empty() && equal(found, pair->items[1]);
}

std::int64_t count_contained(const Value& items, const Value& container) {
  std::int64_t count = 0;
  for_each(items, [&](const Value& item) { count += contains(container, item) ? 1 : 0; });
  return count;
}

// Does not hash, so that it also works for items whose values are lists.
Value compare_view(const Comparison& how, DictView& self, const Value& other) {
  const auto* view = other.as<DictView>();
  if (!other.is<Set>() && (view == nullptr || view->kind.part == Part::Values)) {
    return Value::not_implemented();
  }
  const std::int64_t mine = length(&self);
  const std::int64_t theirs = length(other);
  const std::int64_t shared =
      mine <= theirs ? count_contained(&self, other) : count_contained(other, &self);
  const bool nested = shared == std::min(mine, theirs);
  return to_value(satisfies(how.op, nested ? mine <=> theirs : std::partial_ordering::unordered));
}

Value as_set_with(const Value& left, const char* method, const Value& right) {
  Value result = call(&type_of<Set>(), {left});
  call_method(result, method, {right});
  return result;
}

using Operand = const Value&;
constexpr Operator<Value> kSetOperators[] = {
    {"and", [](Operand a, Operand b) { return as_set_with(a, "intersection_update", b); }},
    {"or", [](Operand a, Operand b) { return as_set_with(a, "update", b); }},
    {"sub", [](Operand a, Operand b) { return as_set_with(a, "difference_update", b); }},
    {"xor", [](Operand a, Operand b) { return as_set_with(a, "symmetric_difference_update", b); }},
};

void define_view(Type& type) {
  type.missing_attribute = &refuse_real_name;
  def(type, "__len__(self, /)", [](const DictView& self) { return self.dict->size(); });
  def(type, "__iter__(self, /)",
      [](const DictView& self) { return iterate_dict(self.kind, *self.dict); });
  def(type, "__reversed__(self, /)",
      [](const DictView& self) { return reverse_dict(self.kind, *self.dict); });
  def(type, "__repr__(self, /)", &view_repr);
}

void define_set_like_view(Type& type) {
  type.set("__hash__", Value::none());
  def(type, "__contains__(self, key, /)", &view_contains);
  def(type, "isdisjoint(self, other, /)",
      [](DictView& self, const Value& other) { return count_contained(other, &self) == 0; });
  def_comparisons(type, &compare_view);
  for (const auto& entry : kSetOperators) {
    def_operator(type, entry);
  }
}

const NativeClass DictIterator::kClass{.name = "dict_iterator", .base = &Iterator::kClass};
const NativeClass DictView::kClass{.name = "dict_view", .define = &define_view, .is_final = true};

constexpr NativeClass iterator_class(const char* name) {
  return {.name = name, .base = &DictIterator::kClass};
}

constexpr NativeClass view_class(const char* name, void (*define)(Type&)) {
  return {.name = name, .base = &DictView::kClass, .define = define, .is_final = true};
}

constexpr ViewKind kPlainViews[] = {
    {"keys", Part::Keys, view_class("dict_keys", &define_set_like_view),
     iterator_class("dict_keyiterator"), iterator_class("dict_reversekeyiterator")},
    {"values", Part::Values, view_class("dict_values", nullptr),
     iterator_class("dict_valueiterator"), iterator_class("dict_reversevalueiterator")},
    {"items", Part::Items, view_class("dict_items", &define_set_like_view),
     iterator_class("dict_itemiterator"), iterator_class("dict_reverseitemiterator")},
};

constexpr ViewKind ordered_view(const char* name, const ViewKind& plain) {
  const NativeClass iterator = iterator_class("odict_iterator");
  return {plain.method, plain.part, {.name = name, .base = &plain.view, .is_final = true},
          iterator,     iterator,   "OrderedDict mutated during iteration"};
}

constexpr ViewKind kOrderedViews[] = {
    ordered_view("odict_keys", kPlainViews[0]),
    ordered_view("odict_values", kPlainViews[1]),
    ordered_view("odict_items", kPlainViews[2]),
};

Value make_view(const ViewKind& kind, Dict& dict) {
  return make_as<DictView>(type_of(kind.view), &dict, kind);
}

}  // namespace

void define_dict_iteration(Type& type, DictFamily family) {
  const std::span kinds(family == DictFamily::Plain ? kPlainViews : kOrderedViews);
  for (const ViewKind& kind : kinds) {
    def(type, text("{}(self, /)", kind.method), &make_view, &kind);
  }
  def(type, "__iter__(self, /)", &iterate_dict, kinds.data());
  def(type, "__reversed__(self, /)", &reverse_dict, kinds.data());
}

std::string entries_repr(const Dict& dict) {
  std::string result = "{";
  Value key;
  Value value;
  for (std::size_t at = 0; dict.next(at, key, value);) {
    result += result.size() > 1 ? ", " : "";
    append_checked(result, repr(key) + ": ");
    append_checked(result, repr(value));
  }
  return result + "}";
}

}  // namespace stridelab::python
