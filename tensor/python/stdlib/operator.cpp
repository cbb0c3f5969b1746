// The operators as functions. The getters are in lib/operator.py.
#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/real_names.h"
#include "tensor/python/stdlib/modules.h"

namespace stridelab::python {
namespace {

using Any = const Value&;

template <class Op>
struct Named {
  std::string_view name;
  Op op;
};

constexpr Named<BinaryOp> kBinary[] = {
    {"add", BinaryOp::Add},
    {"sub", BinaryOp::Subtract},
    {"mul", BinaryOp::Multiply},
    {"matmul", BinaryOp::MatMul},
    {"truediv", BinaryOp::TrueDivide},
    {"floordiv", BinaryOp::FloorDivide},
    {"mod", BinaryOp::Modulo},
    {"pow", BinaryOp::Power},
    {"lshift", BinaryOp::LeftShift},
    {"rshift", BinaryOp::RightShift},
    {"and_", BinaryOp::And},
    {"or_", BinaryOp::Or},
    {"xor", BinaryOp::Xor},
};

constexpr Named<UnaryOp> kUnary[] = {
    {"neg", UnaryOp::Negative},  {"pos", UnaryOp::Positive}, {"abs", UnaryOp::Absolute},
    {"invert", UnaryOp::Invert}, {"inv", UnaryOp::Invert},
};

}  // namespace

void build_operator(Module& module) {
  module.missing_attribute = &refuse_real_name;
  for (const auto& [name, op] : kBinary) {
    def(
        module, text("{}(a, b, /)", name),
        [](const BinaryOp& op, Any a, Any b) { return binary_op(op, a, b); }, &op);
    def(
        module, text("i{}(a, b, /)", name.substr(0, name.find('_'))),
        [](const BinaryOp& op, Any a, Any b) { return inplace_op(op, a, b); }, &op);
  }
  for (const auto& [name, op] : kUnary) {
    def(
        module, text("{}(a, /)", name), [](const UnaryOp& op, Any a) { return unary_op(op, a); },
        &op);
  }
  for (const auto& [name, op] : kComparisons) {
    def(
        module, text("{}(a, b, /)", name),
        [](const CompareOp& op, Any a, Any b) { return compare(op, a, b); }, &op);
  }
  def(module, "index(a, /)", &to_index);
  def(module, "truth(a, /)", &truth);
  def(module, "not_(a, /)", [](Any a) { return !truth(a); });
  def(module, "is_(a, b, /)", [](Any a, Any b) { return a.is_same(b); });
  def(module, "is_not(a, b, /)", [](Any a, Any b) { return !a.is_same(b); });
  def(module, "contains(a, b, /)", &contains);
  def(module, "getitem(a, b, /)", &get_item);
  def(module, "setitem(a, b, c, /)", &set_item);
  def(module, "delitem(a, b, /)", &delete_item);
}

}  // namespace stridelab::python
