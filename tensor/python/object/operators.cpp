#include <cstdint>
#include <limits>

#include "tensor/python/object/exception.h"
#include "tensor/python/object/function.h"
#include "tensor/python/object/quick_numbers.h"
#include "tensor/python/object/sequences.h"
#include "tensor/python/object/special.h"

namespace stridelab::python {
namespace {

// In the order of their enums.
constexpr std::string_view kBinarySymbols[] = {"+",  "-",  "*",  "@", "/", "//", "%",
                                               "**", "<<", ">>", "&", "|", "^",  "divmod()"};
constexpr std::string_view kUnaryNames[] = {"unary -", "unary +", "unary ~", "abs()"};
constexpr std::string_view kCompareSymbols[] = {"<", "<=", "==", "!=", ">", ">="};
constexpr CompareOp kMirrored[] = {CompareOp::Greater, CompareOp::GreaterEqual,
                                   CompareOp::Equal,   CompareOp::NotEqual,
                                   CompareOp::Less,    CompareOp::LessEqual};

template <class Op>
Special method_for(Special first, Op op) {
  return static_cast<Special>(static_cast<int>(first) + static_cast<int>(op));
}

// Empty if the method is missing or declines.
Value attempt(Special method, const Value& self, const Value& other) {
  Value result = try_special(method, self, {other});
  return result.is_not_implemented() ? Value() : result;
}

bool is_builtin_sequence(const Value& value) {
  return value.is<List>() || value.is<Tuple>() || value.is<Str>() || value.is<Bytes>();
}

// A subclass that overrides the operator goes first, and so does any number that meets a sequence.
bool right_goes_first(BinaryOp op, const Value& left, const Value& right) {
  Type& left_type = type_of(left);
  Type& right_type = type_of(right);
  if (right_type.is_subtype_of(left_type)) {
    const Special reflected = method_for(Special::RAdd, op);
    return !Value(right_type.lookup(reflected)).is_same(left_type.lookup(reflected));
  }
  return (op == BinaryOp::Add || op == BinaryOp::Multiply) && right.is_object() &&
         is_builtin_sequence(left) && !is_builtin_sequence(right) &&
         !left_type.lookup(method_for(Special::Add, op)).is<Function>();
}

Value dispatch_binary(BinaryOp op, const Value& left, const Value& right) {
  const Special forward = method_for(Special::Add, op);
  const Special reflected = method_for(Special::RAdd, op);
  if (&type_of(left) == &type_of(right)) {
    return attempt(forward, left, right);
  }
  if (right_goes_first(op, left, right)) {
    Value result = attempt(reflected, right, left);
    return result.empty() ? attempt(forward, left, right) : result;
  }
  Value result = attempt(forward, left, right);
  return result.empty() ? attempt(reflected, right, left) : result;
}

[[noreturn]] void raise_unsupported(BinaryOp op, const Value& left, const Value& right,
                                    bool inplace) {
  if (op == BinaryOp::Add && left.is<Bytes>()) {
    raise(Exc::TypeError, "can't concat {} to bytes", type_name(right));
  }
  if (op == BinaryOp::Add && is_builtin_sequence(left)) {
    raise(Exc::TypeError, "can only concatenate {0} (not \"{1}\") to {0}",
          left.is<Str>()    ? "str"
          : left.is<List>() ? "list"
                            : "tuple",
          type_name(right));
  }
  if (op == BinaryOp::Multiply && (is_builtin_sequence(left) || is_builtin_sequence(right))) {
    raise(Exc::TypeError, "can't multiply sequence by non-int of type '{}'",
          type_name(is_builtin_sequence(left) ? right : left));
  }
  const char* const suffix = inplace ? "=" : op == BinaryOp::Power ? " or pow()" : "";
  raise(Exc::TypeError, "unsupported operand type(s) for {}{}: '{}' and '{}'",
        kBinarySymbols[static_cast<int>(op)], suffix, type_name(left), type_name(right));
}

Value apply_binary(BinaryOp op, const Value& left, const Value& right, bool inplace) {
  Value result = quick_binary_op(op, left, right);
  if (result.empty() && inplace && left.is_object()) {
    result = attempt(method_for(Special::IAdd, op), left, right);
  }
  if (result.empty()) {
    result = dispatch_binary(op, left, right);
  }
  if (result.empty()) {
    raise_unsupported(op, left, right, inplace);
  }
  return result;
}

Value dispatch_compare(CompareOp op, const Value& left, const Value& right) {
  const RecursionGuard guard(" in comparison");
  const Special mirrored = method_for(Special::Lt, kMirrored[static_cast<int>(op)]);
  const bool right_first =
      &type_of(left) != &type_of(right) && type_of(right).is_subtype_of(type_of(left));
  Value result = right_first ? attempt(mirrored, right, left) : Value();
  if (result.empty()) {
    result = attempt(method_for(Special::Lt, op), left, right);
  }
  if (result.empty() && !right_first) {
    result = attempt(mirrored, right, left);
  }
  if (!result.empty()) {
    return result;
  }
  if (op != CompareOp::Equal && op != CompareOp::NotEqual) {
    raise(Exc::TypeError, "'{}' not supported between instances of '{}' and '{}'",
          kCompareSymbols[static_cast<int>(op)], type_name(left), type_name(right));
  }
  return Value::boolean(left.is_same(right) == (op == CompareOp::Equal));
}

}  // namespace

Value binary_op(BinaryOp op, const Value& left, const Value& right) {
  return apply_binary(op, left, right, false);
}

Value inplace_op(BinaryOp op, const Value& left, const Value& right) {
  return apply_binary(op, left, right, true);
}

Value unary_op(UnaryOp op, const Value& operand) {
  if (op == UnaryOp::Negative && operand.is_float()) {
    return Value::floating(-operand.as_float());
  }
  if (op == UnaryOp::Negative && operand.is_int() &&
      operand.as_int() != std::numeric_limits<std::int64_t>::min()) {
    return Value::integer(-operand.as_int());
  }
  Value result = try_special(method_for(Special::Neg, op), operand);
  if (result.empty()) {
    raise(Exc::TypeError, "bad operand type for {}: '{}'", kUnaryNames[static_cast<int>(op)],
          type_name(operand));
  }
  return result;
}

Value compare(CompareOp op, const Value& left, const Value& right) {
  if (Value result = quick_compare(op, left, right); !result.empty()) {
    return result;
  }
  // UTF-8 sorts as its code points do.
  if (left.as_exactly<Str>() != nullptr && right.as_exactly<Str>() != nullptr) {
    return quick::ordered(op, left.as<Str>()->utf8(), right.as<Str>()->utf8());
  }
  return dispatch_compare(op, left, right);
}

bool equal(const Value& left, const Value& right) {
  return left.is_same(right) || truth(compare(CompareOp::Equal, left, right));
}

bool less(const Value& left, const Value& right) {
  return truth(compare(CompareOp::Less, left, right));
}

}  // namespace stridelab::python
