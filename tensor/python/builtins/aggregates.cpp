#include "tensor/python/builtins/aggregates.h"

#include <cmath>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/sort.h"

namespace stridelab::python {
namespace {

bool is_small_integer(const Value& value) {
  return value.is_int() || value.is_bool();
}

// Adds floats with Neumaier's compensation, as CPython does, until something else turns up.
// That item is left in `item`.
double sum_floats(double total, const Value& iterator, Value& item) {
  double lost = 0;
  for (; item.is_float() || is_small_integer(item); item = next(iterator)) {
    if (!item.is_float()) {
      total += static_cast<double>(item.as_int());
      continue;
    }
    const double term = item.as_float();
    const double rounded = total + term;
    lost +=
        std::fabs(total) >= std::fabs(term) ? (total - rounded) + term : (term - rounded) + total;
    total = rounded;
  }
  return lost != 0 && std::isfinite(lost) ? total + lost : total;
}

Value sum(const Value& iterable, const Value& start) {
  const Value iterator = iterate(iterable);
  if (start.is<Str>()) {
    raise(Exc::TypeError, "sum() can't sum strings [use ''.join(seq) instead]");
  }
  if (start.is<Bytes>()) {
    raise(Exc::TypeError, "sum() can't sum bytes [use b''.join(seq) instead]");
  }
  Value total = start;
  Value item = next(iterator);
  const auto add_item = [&] {
    total = binary_op(BinaryOp::Add, total, item);
    item = next(iterator);
  };
  while (total.is_int() && !item.empty()) {
    add_item();
  }
  if (total.is_float()) {
    total = Value::floating(sum_floats(total.as_float(), iterator, item));
  }
  while (!item.empty()) {
    add_item();
  }
  return total;
}

struct Extreme {
  const char* name;
  CompareOp beats;
};

constexpr Extreme kExtremes[] = {{"min", CompareOp::Less}, {"max", CompareOp::Greater}};

Value extreme(const Extreme& how, Values arguments, const Value& key, const Value& fallback) {
  check_argument_count(how.name, arguments, 1, SIZE_MAX);
  if (arguments.size() > 1 && !fallback.empty()) {
    raise(Exc::TypeError, "Cannot specify a default for {}() with multiple positional arguments",
          how.name);
  }
  Value best = fallback;
  Value best_rank;
  const auto consider = [&](const Value& item) {
    Value rank = key.is_none() ? item : call(key, {item});
    if (best_rank.empty() || truth(compare(how.beats, rank, best_rank))) {
      best = item;
      best_rank = std::move(rank);
    }
  };
  if (arguments.size() == 1) {
    for_each(arguments[0], consider);
  } else {
    for (const Value& argument : arguments) {
      consider(argument);
    }
  }
  if (best.empty()) {
    raise(Exc::ValueError, "{}() iterable argument is empty", how.name);
  }
  return best;
}

bool has_item_with_truth(const Value& iterable, bool wanted) {
  const Value iterator = iterate(iterable);
  for (Value item = next(iterator); !item.empty(); item = next(iterator)) {
    if (truth(item) == wanted) {
      return true;
    }
  }
  return false;
}

Value sorted(Values arguments, const Value& key, const Value& reverse) {
  check_argument_count("sorted", arguments, 1, 1);
  std::vector<Value> items = collect(arguments[0]);
  sort_values(items, key, truth(reverse));
  return make_list(std::move(items));
}

}  // namespace

void define_aggregates(Module& builtins) {
  def(builtins, "sum(iterable, /, start=0)", &sum);
  for (const Extreme& how : kExtremes) {
    def(builtins, text("{}(*args, key=None, default=?)", how.name), &extreme, &how);
  }
  def(builtins, "any(iterable, /)",
      [](const Value& iterable) { return has_item_with_truth(iterable, true); });
  def(builtins, "all(iterable, /)",
      [](const Value& iterable) { return !has_item_with_truth(iterable, false); });
  def(builtins, "sorted(*args, key=None, reverse=False)", &sorted);
}

}  // namespace stridelab::python
