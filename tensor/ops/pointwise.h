#pragma once

// Ops that compute each cell of the result from the same cell of their broadcast operands.
// These are the ones that C++ callers use by name; pointwise/op_def.h reaches all of them.

#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>

#include "tensor/core/tensor.h"

namespace stridelab {

// A tensor, or a number that promotes as a Python number does.
class Operand : public Tensor {
 public:
  Operand(Tensor tensor) : Tensor(std::move(tensor)) {}
  Operand(Scalar value) : Tensor(from_python_scalar(value)) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Operand(Number value) : Operand(Scalar(value)) {}
};

// With a Scalar these record the nodes of PyTorch's C++ operators, such as MulBackward1, which is
// what its derivative formulas leave in a graph. ops::mul(x, 2) records what Python's x * 2 does.
Tensor operator-(const Tensor& input);
Tensor operator+(const Tensor& left, const Tensor& right);
Tensor operator+(const Tensor& left, Scalar right);
Tensor operator+(Scalar left, const Tensor& right);
Tensor operator-(const Tensor& left, const Tensor& right);
Tensor operator-(const Tensor& left, Scalar right);
Tensor operator-(Scalar left, const Tensor& right);
Tensor operator*(const Tensor& left, const Tensor& right);
Tensor operator*(const Tensor& left, Scalar right);
Tensor operator*(Scalar left, const Tensor& right);
Tensor operator/(const Tensor& left, const Tensor& right);
Tensor operator/(const Tensor& left, Scalar right);
Tensor operator/(Scalar left, const Tensor& right);

namespace ops {

// torch.result_type
Dtype result_type(const Operand& left, const Operand& right);

enum class Rounding : std::uint8_t { None, Trunc, Floor };

Tensor add(const Operand& input, const Operand& other, Scalar alpha = 1);
Tensor sub(const Operand& input, const Operand& other, Scalar alpha = 1);
Tensor mul(const Operand& input, const Operand& other);
Tensor div(const Operand& input, const Operand& other, Rounding rounding = Rounding::None);
Tensor remainder(const Operand& input, const Operand& other);
Tensor pow(const Operand& input, const Operand& exponent);
Tensor maximum(const Operand& input, const Operand& other);
Tensor minimum(const Operand& input, const Operand& other);

Tensor add_(const Tensor& self, const Operand& other, Scalar alpha = 1);
Tensor sub_(const Tensor& self, const Operand& other, Scalar alpha = 1);
Tensor mul_(const Tensor& self, const Operand& other);
Tensor div_(const Tensor& self, const Operand& other);

Tensor neg(const Tensor& input);
Tensor abs(const Tensor& input);
Tensor sign(const Tensor& input);
Tensor reciprocal(const Tensor& input);
Tensor sqrt(const Tensor& input);
Tensor rsqrt(const Tensor& input);
Tensor exp(const Tensor& input);
Tensor log(const Tensor& input);
Tensor sin(const Tensor& input);
Tensor cos(const Tensor& input);
Tensor sinh(const Tensor& input);
Tensor cosh(const Tensor& input);
Tensor tanh(const Tensor& input);
Tensor sigmoid(const Tensor& input);
Tensor floor(const Tensor& input);
Tensor ceil(const Tensor& input);
Tensor clamp(const Tensor& input, std::optional<Scalar> min, std::optional<Scalar> max);

Tensor eq(const Operand& input, const Operand& other);
Tensor ne(const Operand& input, const Operand& other);
Tensor lt(const Operand& input, const Operand& other);
Tensor le(const Operand& input, const Operand& other);
Tensor gt(const Operand& input, const Operand& other);
Tensor ge(const Operand& input, const Operand& other);
Tensor logical_and(const Tensor& input, const Tensor& other);
Tensor logical_or(const Tensor& input, const Tensor& other);
Tensor logical_not(const Tensor& input);
Tensor isnan(const Tensor& input);
Tensor isinf(const Tensor& input);
Tensor isfinite(const Tensor& input);

struct Tolerance {
  double rtol = 1e-5;
  double atol = 1e-8;
  bool equal_nan = false;
};
Tensor isclose(const Tensor& input, const Tensor& other, const Tolerance& tolerance = {});
bool allclose(const Tensor& input, const Tensor& other, const Tolerance& tolerance = {});
bool equal(const Tensor& input, const Tensor& other);

Tensor where(const Tensor& condition, const Operand& input, const Operand& other);
Tensor masked_fill(const Tensor& input, const Tensor& mask, const Operand& value);
Tensor masked_fill_(const Tensor& self, const Tensor& mask, const Operand& value);

}  // namespace ops
}  // namespace stridelab
