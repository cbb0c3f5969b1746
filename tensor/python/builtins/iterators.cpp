#include "tensor/python/builtins/iterators.h"

#include "tensor/python/builtins/common.h"

namespace stridelab::python {
namespace {

std::vector<Value> iterate_all(Values iterables) {
  std::vector<Value> iterators;
  for (const Value& iterable : iterables) {
    iterators.push_back(iterate(iterable));
  }
  return iterators;
}

// One item from each iterator, as far as they have one.
std::vector<Value> next_row(const std::vector<Value>& iterators) {
  const RecursionGuard guard;
  std::vector<Value> row;
  row.reserve(iterators.size());
  for (const Value& iterator : iterators) {
    Value item = next(iterator);
    if (item.empty()) {
      break;
    }
    row.push_back(std::move(item));
  }
  return row;
}

// A StopIteration from the function ends the iteration, as it would from `__next__`.
Value call_or_stop(const Value& function, Values arguments) {
  try {
    return call(function, Arguments{arguments, {}});
  } catch (...) {
    caught(Exc::StopIteration);
    return {};
  }
}

class Enumerate : public Iterator {
 public:
  static const NativeClass kClass;

  Enumerate(Value source, Value start) : source_(std::move(source)), count_(std::move(start)) {}

  static void define(Type& type) {
    def(type, "__new__(cls, /, iterable, start=0)",
        [](Type& cls, const Value& iterable, const Value& start) {
          Value first = to_index(start);
          return make_as<Enumerate>(cls, iterate(iterable), std::move(first));
        });
  }

  Value next() override {
    const RecursionGuard guard;
    Value item = python::next(source_);
    if (item.empty()) {
      return {};
    }
    return python::make_tuple(
        {std::exchange(count_, binary_op(BinaryOp::Add, count_, Value::integer(1))),
         std::move(item)});
  }

 private:
  Value source_;
  Value count_;
};

class Zip : public Iterator {
 public:
  static const NativeClass kClass;

  Zip(std::vector<Value> sources, bool strict) : sources_(std::move(sources)), strict_(strict) {}

  static void define(Type& type) {
    def(type, "__new__(cls, /, *iterables, strict=False)",
        [](Type& cls, Values iterables, const Value& strict) {
          return make_as<Zip>(cls, iterate_all(iterables), truth(strict));
        });
  }

  Value next() override {
    std::vector<Value> row = next_row(sources_);
    if (!row.empty() && row.size() == sources_.size()) {
      return python::make_tuple(std::move(row));
    }
    if (strict_) {
      check_all_ended(row.size());
    }
    return {};
  }

 private:
  [[noreturn]] static void raise_uneven(std::size_t index, const char* relation) {
    raise(Exc::ValueError, "zip() argument {} is {} than argument{}{}", index + 1, relation,
          index == 1 ? " " : "s 1-", index);
  }

  void check_all_ended(std::size_t first_ended) const {
    if (first_ended > 0) {
      raise_uneven(first_ended, "shorter");
    }
    for (std::size_t i = 1; i < sources_.size(); ++i) {
      if (!python::next(sources_[i]).empty()) {
        raise_uneven(i, "longer");
      }
    }
  }

  std::vector<Value> sources_;
  bool strict_;
};

class Map : public Iterator {
 public:
  static const NativeClass kClass;

  Map(Value function, std::vector<Value> sources)
      : function_(std::move(function)), sources_(std::move(sources)) {}

  static void define(Type& type) {
    def(type, "__new__(cls, /, *args)", [](Type& cls, Values arguments) {
      if (arguments.size() < 2) {
        raise(Exc::TypeError, "map() must have at least two arguments.");
      }
      return make_as<Map>(cls, arguments[0], iterate_all(arguments.subspan(1)));
    });
  }

  Value next() override {
    const std::vector<Value> row = next_row(sources_);
    return row.size() == sources_.size() ? call_or_stop(function_, row) : Value();
  }

 private:
  Value function_;
  std::vector<Value> sources_;
};

class Filter : public Iterator {
 public:
  static const NativeClass kClass;

  Filter(Value test, Value source) : test_(std::move(test)), source_(std::move(source)) {}

  static void define(Type& type) {
    def(type, "__new__(cls, function, iterable, /)",
        [](Type& cls, const Value& test, const Value& iterable) {
          return make_as<Filter>(cls, test, iterate(iterable));
        });
  }

  Value next() override {
    const RecursionGuard guard;
    for (Value item = python::next(source_); !item.empty(); item = python::next(source_)) {
      const Value verdict = test_.is_none() ? item : call_or_stop(test_, {&item, 1});
      if (verdict.empty()) {
        break;
      }
      if (truth(verdict)) {
        return item;
      }
    }
    return {};
  }

 private:
  Value test_;
  Value source_;
};

class Reversed : public Iterator {
 public:
  static const NativeClass kClass;

  explicit Reversed(Value sequence, std::int64_t size)
      : sequence_(std::move(sequence)), left_(size) {}

  static void define(Type& type) { def(type, "__new__(cls, sequence, /)", &construct); }

  Value next() override {
    if (left_ == 0) {
      return {};
    }
    try {
      return get_item(sequence_, Value::integer(--left_));
    } catch (...) {
      left_ = 0;
      caught(Exc::IndexError);  // The sequence has shrunk.
      return {};
    }
  }

 private:
  static Value construct(Type& cls, const Value& sequence) {
    const Value method = type_of(sequence).lookup("__reversed__");
    if (method.is_none() || (method.empty() && !has_special(sequence, "__getitem__"))) {
      raise(Exc::TypeError, "'{}' object is not reversible", type_name(sequence));
    }
    if (!method.empty()) {
      return call_special(sequence, "__reversed__");
    }
    return make_as<Reversed>(cls, sequence, length(sequence));
  }

  Value sequence_;
  std::int64_t left_;
};

// `iter(function, sentinel)`.
class CallIterator : public Iterator {
 public:
  static const NativeClass kClass;

  CallIterator(Value function, Value sentinel)
      : function_(std::move(function)), sentinel_(std::move(sentinel)) {}

  Value next() override {
    Value item = finished_ ? Value() : call_or_stop(function_, {});
    finished_ = item.empty() || equal(sentinel_, item);
    return finished_ ? Value() : item;
  }

 private:
  Value function_;
  Value sentinel_;
  bool finished_ = false;
};

const NativeClass Enumerate::kClass{
    .name = "enumerate", .base = &Iterator::kClass, .define = &define};
const NativeClass Zip::kClass{.name = "zip", .base = &Iterator::kClass, .define = &define};
const NativeClass Map::kClass{.name = "map", .base = &Iterator::kClass, .define = &define};
const NativeClass Filter::kClass{.name = "filter", .base = &Iterator::kClass, .define = &define};
const NativeClass Reversed::kClass{
    .name = "reversed", .base = &Iterator::kClass, .define = &define};
const NativeClass CallIterator::kClass{.name = "callable_iterator", .base = &Iterator::kClass};
const NativeClass kReversedListClass{.name = "list_reverseiterator", .base = &Reversed::kClass};

Value iter(const Value& source, const Value& sentinel) {
  if (sentinel.empty()) {
    return iterate(source);
  }
  if (!is_callable(source)) {
    raise(Exc::TypeError, "iter(v, w): v must be callable");
  }
  return make<CallIterator>(source, sentinel);
}

Value next_or(const Value& iterator, const Value& fallback) {
  if (!has_special(iterator, "__next__")) {
    raise(Exc::TypeError, "'{}' object is not an iterator", type_name(iterator));
  }
  // Going through `__next__` keeps the value that a generator returned.
  if (fallback.empty()) {
    return call_special(iterator, "__next__");
  }
  const Value item = next(iterator);
  return item.empty() ? fallback : item;
}

}  // namespace

Value reverse_list(List& list) {
  return make_as<Reversed>(type_of(kReversedListClass), &list, std::ssize(list.items));
}

void define_iterators(Module& builtins) {
  for (const NativeClass* native :
       {&Enumerate::kClass, &Zip::kClass, &Map::kClass, &Filter::kClass, &Reversed::kClass}) {
    builtins.add(type_of(*native));
  }
  def(builtins, "iter(object, sentinel=?, /)", &iter);
  def(builtins, "next(iterator, default=?, /)", &next_or);
}

}  // namespace stridelab::python
