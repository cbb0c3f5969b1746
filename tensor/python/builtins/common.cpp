#include "tensor/python/builtins/common.h"

#include <algorithm>
#include <limits>

namespace stridelab::python {
namespace {

std::int64_t index_sized(const Value& value, Exc error) {
  const Value index = to_index(value);
  if (!index.is_int()) {
    raise(error, "cannot fit '{}' into an index-sized integer", type_name(value));
  }
  return index.as_int();
}

}  // namespace

const std::array<Comparison, 6> kComparisons{{
    {"lt", CompareOp::Less},
    {"le", CompareOp::LessEqual},
    {"eq", CompareOp::Equal},
    {"ne", CompareOp::NotEqual},
    {"gt", CompareOp::Greater},
    {"ge", CompareOp::GreaterEqual},
}};

bool satisfies(CompareOp op, std::partial_ordering order) {
  switch (op) {
    case CompareOp::Less:
      return std::is_lt(order);
    case CompareOp::LessEqual:
      return std::is_lteq(order);
    case CompareOp::Equal:
      return std::is_eq(order);
    case CompareOp::NotEqual:
      return std::is_neq(order);
    case CompareOp::Greater:
      return std::is_gt(order);
    case CompareOp::GreaterEqual:
      return std::is_gteq(order);
  }
  return false;
}

std::int64_t clamped_index(const Value& value) {
  using Bounds = std::numeric_limits<std::int64_t>;
  const Value index = to_index(value);
  if (index.is_int()) {
    return index.as_int();
  }
  return to_bigint(index).is_negative() ? Bounds::min() : Bounds::max();
}

std::int64_t subscript_index(const Value& key) {
  return index_sized(key, Exc::IndexError);
}

std::int64_t position_in(std::int64_t index, std::size_t size) {
  const auto count = static_cast<std::int64_t>(size);
  if (index >= count) {
    return -1;
  }
  return index < 0 ? index + count : index;
}

std::int64_t search_bound(const Value& bound, std::size_t size) {
  const std::int64_t index = clamped_index(bound);
  return index < 0 ? std::max<std::int64_t>(index + static_cast<std::int64_t>(size), 0) : index;
}

std::size_t repeat_count(const Value& count, std::size_t size, std::size_t item_bytes) {
  const std::int64_t times = index_sized(count, Exc::OverflowError);
  if (times <= 0 || size == 0) {
    return 0;
  }
  // The first check bounds the count, so that the product cannot overflow.
  check_allocation(static_cast<std::uint64_t>(times), item_bytes);
  check_allocation(static_cast<std::uint64_t>(times) * size, item_bytes);
  return static_cast<std::size_t>(times);
}

Value ask_reflected(const Value& self, const Value& other, std::string_view method) {
  if (is_integer(other)) {
    return {};
  }
  Value result = call_special(other, method, {self});
  return result.is_not_implemented() ? Value() : result;
}

void check_argument_count(std::string_view function, Values arguments, std::size_t least,
                          std::size_t most) {
  const std::size_t bound = std::clamp(arguments.size(), least, most);
  if (bound == arguments.size()) {
    return;
  }
  const char* relation = bound == least ? "at least " : "at most ";
  raise(Exc::TypeError, "{} expected {}{} argument{}, got {}", function,
        least == most ? "" : relation, bound, bound == 1 ? "" : "s", arguments.size());
}

const std::string& str_argument(const Value& value, std::string_view role) {
  if (!value.is<Str>()) {
    raise(Exc::TypeError, "{} must be str, not {}", role,
          value.is_none() ? "None" : type_name(value));
  }
  return value.as<Str>()->utf8();
}

void raise_system_exit(const Value& status) {
  raise_value(make_exception(exception_type(Exc::SystemExit),
                             status.empty() ? std::vector<Value>() : std::vector{status}));
}

void append_checked(std::string& target, std::string_view piece) {
  if (piece.size() > target.capacity() - target.size()) {
    check_allocation(std::uint64_t{target.size()} + piece.size(), 1);
  }
  target += piece;
}

void append_checked(std::vector<Value>& target, Value item) {
  if (target.size() == target.capacity()) {
    check_allocation(target.size() + 1, sizeof(Value));
  }
  target.push_back(std::move(item));
}

}  // namespace stridelab::python
