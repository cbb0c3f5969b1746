#pragma once

// Pointwise ops whose arguments do not fit one row of the table: each picks a row, or composes
// several as PyTorch does.

#include <optional>

#include "tensor/ops/pointwise.h"
#include "tensor/ops/pointwise/op_def.h"

namespace stridelab::ops::pointwise {

// other - input
Tensor subtract_from(const Tensor& input, const Tensor& other);

// div with a rounding_mode argument, which shows in the graph even when it is None.
Tensor div_with_mode(const Tensor& input, const Tensor& other, Rounding rounding, Write write);

Tensor clamp_to_numbers(const Tensor& input, std::optional<Scalar> min, std::optional<Scalar> max,
                        Write write);
// An undefined bound is absent.
Tensor clamp_to_tensors(const Tensor& input, const Tensor& min, const Tensor& max, Write write);

struct Replacements {
  std::optional<double> nan;
  std::optional<double> positive_infinity;
  std::optional<double> negative_infinity;
};
Tensor nan_to_num(const Tensor& input, const Replacements& replacements, Write write);

Tensor logit(const Tensor& input, std::optional<double> eps, Write write);
Tensor gelu(const Tensor& input, std::string_view approximate);
Tensor raise_to(const Tensor& input, const Tensor& exponent, Write write);
Tensor float_power(const Tensor& input, const Tensor& exponent, Write write);
Tensor positive(const Tensor& input);

}  // namespace stridelab::ops::pointwise
