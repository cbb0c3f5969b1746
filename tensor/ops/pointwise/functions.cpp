// The C++ names of the ops in the table.

#include "tensor/ops/pointwise/all_ops.h"
#include "tensor/ops/pointwise/irregular.h"

namespace stridelab {

using namespace ops::pointwise;  // NOLINT(google-build-using-namespace)

Tensor operator-(const Tensor& input) {
  return ops::neg(input);
}

Tensor operator+(const Tensor& left, const Tensor& right) {
  return run<Add>({{left, right}});
}

Tensor operator+(const Tensor& left, Scalar right) {
  return run<AddNumber>({{left, Operand(right)}});
}

Tensor operator+(Scalar left, const Tensor& right) {
  return right + left;
}

Tensor operator-(const Tensor& left, const Tensor& right) {
  return run<Sub>({{left, right}});
}

Tensor operator-(const Tensor& left, Scalar right) {
  return run<SubNumber>({{left, Operand(right)}});
}

Tensor operator-(Scalar left, const Tensor& right) {
  return run<Sub>({{Operand(left), right}});
}

Tensor operator*(const Tensor& left, const Tensor& right) {
  return run<Mul>({{left, right}});
}

Tensor operator*(const Tensor& left, Scalar right) {
  return run<MulNumber>({{left, Operand(right)}});
}

Tensor operator*(Scalar left, const Tensor& right) {
  return right * left;
}

Tensor operator/(const Tensor& left, const Tensor& right) {
  return run<Div>({{left, right}});
}

Tensor operator/(const Tensor& left, Scalar right) {
  return run<DivNumber>({{left, Operand(right)}});
}

Tensor operator/(Scalar left, const Tensor& right) {
  return run<Div>({{Operand(left), right}});
}

namespace ops {

Tensor add(const Operand& input, const Operand& other, Scalar alpha) {
  return run<AddScaled>({{input, other}, {alpha}});
}

Tensor add_(const Tensor& self, const Operand& other, Scalar alpha) {
  return run<AddScaled>({{self, other}, {alpha}}, Write::InPlace);
}

Tensor sub(const Operand& input, const Operand& other, Scalar alpha) {
  return run<SubScaled>({{input, other}, {alpha}});
}

Tensor sub_(const Tensor& self, const Operand& other, Scalar alpha) {
  return run<SubScaled>({{self, other}, {alpha}}, Write::InPlace);
}

Tensor mul_(const Tensor& self, const Operand& other) {
  return run<Mul>({{self, other}}, Write::InPlace);
}

Tensor div_(const Tensor& self, const Operand& other) {
  return run<Div>({{self, other}}, Write::InPlace);
}

Tensor div(const Operand& input, const Operand& other, Rounding rounding) {
  return rounding == Rounding::None ? run<Div>({{input, other}})
                                    : div_with_mode(input, other, rounding, Write::NewTensor);
}

Tensor pow(const Operand& input, const Operand& exponent) {
  return raise_to(input, exponent, Write::NewTensor);
}

Tensor remainder(const Operand& input, const Operand& other) {
  return other.is_python_scalar() ? run<RemainderNumber>({{input, other}})
                                  : run<Remainder>({{input, other}});
}

Tensor mul(const Operand& input, const Operand& other) {
  return run<Mul>({{input, other}});
}

Tensor maximum(const Operand& input, const Operand& other) {
  return run<Maximum>({{input, other}});
}

Tensor minimum(const Operand& input, const Operand& other) {
  return run<Minimum>({{input, other}});
}

Tensor eq(const Operand& input, const Operand& other) {
  return run<Eq>({{input, other}});
}

Tensor ne(const Operand& input, const Operand& other) {
  return run<Ne>({{input, other}});
}

Tensor lt(const Operand& input, const Operand& other) {
  return run<Lt>({{input, other}});
}

Tensor le(const Operand& input, const Operand& other) {
  return run<Le>({{input, other}});
}

Tensor gt(const Operand& input, const Operand& other) {
  return run<Gt>({{input, other}});
}

Tensor ge(const Operand& input, const Operand& other) {
  return run<Ge>({{input, other}});
}

Tensor logical_and(const Tensor& input, const Tensor& other) {
  return run<LogicalAnd>({{input, other}});
}

Tensor logical_or(const Tensor& input, const Tensor& other) {
  return run<LogicalOr>({{input, other}});
}

Tensor neg(const Tensor& input) {
  return run<Neg>({{input}});
}

Tensor abs(const Tensor& input) {
  return run<Abs>({{input}});
}

Tensor sign(const Tensor& input) {
  return run<Sign>({{input}});
}

Tensor reciprocal(const Tensor& input) {
  return run<Reciprocal>({{input}});
}

Tensor sqrt(const Tensor& input) {
  return run<Sqrt>({{input}});
}

Tensor rsqrt(const Tensor& input) {
  return run<Rsqrt>({{input}});
}

Tensor exp(const Tensor& input) {
  return run<Exp>({{input}});
}

Tensor log(const Tensor& input) {
  return run<Log>({{input}});
}

Tensor sin(const Tensor& input) {
  return run<Sin>({{input}});
}

Tensor cos(const Tensor& input) {
  return run<Cos>({{input}});
}

Tensor sinh(const Tensor& input) {
  return run<Sinh>({{input}});
}

Tensor cosh(const Tensor& input) {
  return run<Cosh>({{input}});
}

Tensor tanh(const Tensor& input) {
  return run<Tanh>({{input}});
}

Tensor sigmoid(const Tensor& input) {
  return run<Sigmoid>({{input}});
}

Tensor floor(const Tensor& input) {
  return run<Floor>({{input}});
}

Tensor ceil(const Tensor& input) {
  return run<Ceil>({{input}});
}

Tensor logical_not(const Tensor& input) {
  return run<LogicalNot>({{input}});
}

Tensor isnan(const Tensor& input) {
  return run<IsNan>({{input}});
}

Tensor isinf(const Tensor& input) {
  return run<IsInf>({{input}});
}

Tensor isfinite(const Tensor& input) {
  return run<IsFinite>({{input}});
}

Tensor clamp(const Tensor& input, std::optional<Scalar> min, std::optional<Scalar> max) {
  return clamp_to_numbers(input, min, max, Write::NewTensor);
}

namespace pointwise {

Tensor square(const Tensor& x) {
  return pow(x, 2);
}

Tensor log1p(const Tensor& x) {
  return run<Log1p>({{x}});
}

Tensor xlogy(const Tensor& x, const Tensor& y) {
  return run<XLogY>({{x, y}});
}

Tensor polygamma(const Tensor& x, int64_t order) {
  return run<Polygamma>({{x}, {order}});
}

Tensor sigmoid_backward(const Tensor& grad, const Tensor& result) {
  return run<SigmoidBackward>({{grad, result}});
}

Tensor tanh_backward(const Tensor& grad, const Tensor& result) {
  return run<TanhBackward>({{grad, result}});
}

Tensor threshold_backward(const Tensor& grad, const Tensor& x, Scalar threshold) {
  return run<ThresholdBackward>({{x, grad}, {threshold}});
}

Tensor only_where(const Tensor& condition, const Tensor& grad) {
  return where(condition, grad, 0);
}

Tensor scaled(const Tensor& grad, Scalar factor) {
  return factor.to_double() == 1 ? grad : grad * factor;
}

Tensor widened(const Tensor& x) {
  return is_reduced_floating(x.dtype()) ? to(x, Dtype::Float32) : x;
}

}  // namespace pointwise
}  // namespace ops
}  // namespace stridelab
