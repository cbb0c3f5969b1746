// Python's operators on tensors, each a row of the pointwise table.

#include "tensor/base/error.h"
#include "tensor/modules/torch/math_bindings.h"
#include "tensor/ops/pointwise/irregular.h"

namespace stridelab::modules {
namespace {

using namespace ops::pointwise;  // NOLINT(google-build-using-namespace)

// How `number op tensor` is computed. It decides the graph node and, for division, the rounding.
enum class Reflection : std::uint8_t { None, TensorFirst, NumberFirst, Special };

struct Operator {
  const char* dunder;
  const char* op;
  Reflection reflection;
};

constexpr std::array kOperators{
    Operator{"add", "add", Reflection::TensorFirst},
    Operator{"sub", "sub", Reflection::Special},
    Operator{"mul", "mul", Reflection::TensorFirst},
    Operator{"truediv", "div", Reflection::Special},
    Operator{"floordiv", "floor_divide", Reflection::NumberFirst},
    Operator{"mod", "remainder", Reflection::NumberFirst},
    Operator{"and", "bitwise_and", Reflection::TensorFirst},
    Operator{"or", "bitwise_or", Reflection::TensorFirst},
    Operator{"xor", "bitwise_xor", Reflection::TensorFirst},
    Operator{"lshift", "bitwise_left_shift", Reflection::NumberFirst},
    Operator{"rshift", "bitwise_right_shift", Reflection::NumberFirst},
    Operator{"eq", "eq", Reflection::None},
    Operator{"ne", "ne", Reflection::None},
    Operator{"lt", "lt", Reflection::None},
    Operator{"le", "le", Reflection::None},
    Operator{"gt", "gt", Reflection::None},
    Operator{"ge", "ge", Reflection::None},
};

template <class Other>
Tensor forward(const OpDef& op, const Tensor& self, const Other& other) {
  return run(op, {{self, other}});
}

template <class Other>
Tensor in_place(const OpDef& op, const Tensor& self, const Other& other) {
  return run(op, {{self, other}}, Write::InPlace);
}

template <class Other>
Tensor reflected(const OpDef& op, const Tensor& self, const Other& other) {
  return run(op, {{other, self}});
}

// `Other` is Tensor, or Operand for the overload that numbers reach.
template <class Other>
void bind_operator(const Torch& torch, const Operator& entry) {
  constexpr bool kForNumbers = std::is_same_v<Other, Operand>;
  const auto signature = [&entry](const char* prefix) {
    return text("__{}{}__(self, other)", prefix, entry.dunder);
  };
  const OpDef& op = find_op(entry.op, kForNumbers ? 1 : -1);
  def(torch.tensor_type, signature(""), &forward<Other>, &op);
  if (entry.reflection != Reflection::None) {
    def(torch.tensor_type, signature("i"), &in_place<Other>, &op);
  }
  if (entry.reflection == Reflection::TensorFirst) {
    def(torch.tensor_type, signature("r"), &forward<Other>, &op);
  } else if (entry.reflection == Reflection::NumberFirst) {
    def(torch.tensor_type, signature("r"), &reflected<Other>,
        &find_op(entry.op, kForNumbers ? 0 : -1));
  }
}

}  // namespace

void bind_operators(const Torch& torch) {
  for (const Operator& entry : kOperators) {
    bind_operator<Tensor>(torch, entry);
    bind_operator<Operand>(torch, entry);
  }
  python::Type& type = torch.tensor_type;
  def(type, "__rsub__(self, other)",
      [](const Tensor& self, const Operand& other) { return subtract_from(self, other); });
  def(type, "__rtruediv__(self, other)", [](const Tensor& self, const Operand& other) {
    return ops::mul(ops::reciprocal(self), other);
  });
  def(type, "__pow__(self, other)",
      [](const Tensor& self, const Operand& other) { return ops::pow(self, other); });
  def(type, "__rpow__(self, other)",
      [](const Tensor& self, const Operand& other) { return ops::pow(other, self); });
  def(type, "__ipow__(self, other)", [](const Tensor& self, const Operand& other) {
    return raise_to(self, other, Write::InPlace);
  });
  def(type, "__neg__(self)", &ops::neg);
  def(type, "__pos__(self)", &positive);
  def(type, "__abs__(self)", &ops::abs);
  def(type, "__invert__(self)", [](const Tensor& self) {
    if (is_floating(self.dtype())) {
      fail(ErrorKind::TypeError,
           "~ (operator.invert) is only implemented on integer and Boolean-type tensors");
    }
    return run("bitwise_not", {self});
  });
}

}  // namespace stridelab::modules
