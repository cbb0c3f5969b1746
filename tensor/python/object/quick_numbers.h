#pragma once

#include <cstdint>
#include <utility>

#include "tensor/python/object/protocols.h"

// Shortcuts for ints and floats held in place, inlined into the machine. Each returns an empty
// Value where it does not apply, such as on overflow, and leaves that case to the type's methods.
namespace stridelab::python {
namespace quick {

[[gnu::always_inline]] inline bool is_exact_as_double(std::int64_t value) {
  constexpr std::int64_t kLimit = std::int64_t{1} << 53;
  return value >= -kLimit && value <= kLimit;
}

[[gnu::always_inline]] inline bool is_number(const Value& value) {
  return value.is_float() || (value.is_int() && is_exact_as_double(value.as_int()));
}

[[gnu::always_inline]] inline double number(const Value& value) {
  return value.is_float() ? value.as_float() : static_cast<double>(value.as_int());
}

[[gnu::always_inline]] inline Value integer_op(BinaryOp op, std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  switch (op) {
    case BinaryOp::Add:
      return __builtin_add_overflow(left, right, &result) ? Value() : Value::integer(result);
    case BinaryOp::Subtract:
      return __builtin_sub_overflow(left, right, &result) ? Value() : Value::integer(result);
    case BinaryOp::Multiply:
      // WebAssembly needs a library call to detect the overflow.
      if (std::in_range<std::int32_t>(left) && std::in_range<std::int32_t>(right)) {
        return Value::integer(left * right);
      }
      return __builtin_mul_overflow(left, right, &result) ? Value() : Value::integer(result);
    case BinaryOp::FloorDivide:
      return right > 0 ? Value::integer(left / right - (left % right < 0 ? 1 : 0)) : Value();
    case BinaryOp::Modulo:
      return right > 0 ? Value::integer(left % right + (left % right < 0 ? right : 0)) : Value();
    case BinaryOp::And:
      return Value::integer(left & right);
    case BinaryOp::Or:
      return Value::integer(left | right);
    case BinaryOp::Xor:
      return Value::integer(left ^ right);
    default:
      return {};
  }
}

[[gnu::always_inline]] inline Value float_op(BinaryOp op, double left, double right) {
  switch (op) {
    case BinaryOp::Add:
      return Value::floating(left + right);
    case BinaryOp::Subtract:
      return Value::floating(left - right);
    case BinaryOp::Multiply:
      return Value::floating(left * right);
    case BinaryOp::TrueDivide:
      return right != 0 ? Value::floating(left / right) : Value();
    default:
      return {};
  }
}

template <class T>
[[gnu::always_inline]] inline Value ordered(CompareOp op, const T& left, const T& right) {
  switch (op) {
    case CompareOp::Less:
      return Value::boolean(left < right);
    case CompareOp::LessEqual:
      return Value::boolean(left <= right);
    case CompareOp::Equal:
      return Value::boolean(left == right);
    case CompareOp::NotEqual:
      return Value::boolean(left != right);
    case CompareOp::Greater:
      return Value::boolean(left > right);
    default:
      return Value::boolean(left >= right);
  }
}

}  // namespace quick

[[gnu::always_inline]] inline Value quick_binary_op(BinaryOp op, const Value& left,
                                                    const Value& right) {
  if (left.is_int() && right.is_int() && op != BinaryOp::TrueDivide) {
    return quick::integer_op(op, left.as_int(), right.as_int());
  }
  if (quick::is_number(left) && quick::is_number(right)) {
    return quick::float_op(op, quick::number(left), quick::number(right));
  }
  return {};
}

[[gnu::always_inline]] inline Value quick_compare(CompareOp op, const Value& left,
                                                  const Value& right) {
  if (left.is_int() && right.is_int()) {
    return quick::ordered(op, left.as_int(), right.as_int());
  }
  if (quick::is_number(left) && quick::is_number(right)) {
    return quick::ordered(op, quick::number(left), quick::number(right));
  }
  return {};
}

}  // namespace stridelab::python
