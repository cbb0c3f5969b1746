#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "tensor/autograd/engine.h"
#include "tensor/autograd/variable.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/reduce.h"
#include "tests/unit/support/random_tensors.h"

namespace stridelab::testing {

using Differentiable = std::function<Tensor(const Tensors&)>;

// One number that depends differently on every cell.
inline Tensor weighted_sum(const Tensor& values) {
  return ops::sum(values * RandomTensors(7).uniform(values.shape(), 0.5, 1.5));
}

// The largest relative gap between autograd and central differences, over every cell of the
// inputs, which are float64 leaves. NaN on either side counts as an infinite gap.
inline double gradient_error(const Differentiable& function, const Tensors& inputs) {
  constexpr double kStep = 1e-6;
  for (const Tensor& input : inputs) {
    autograd::set_requires_grad(input, true);
  }
  const Tensor total = weighted_sum(function(inputs));
  const Tensors gradients =
      total.requires_grad() ? autograd::grad({total}, inputs) : Tensors(inputs.size());

  double worst = 0;
  for (std::size_t which = 0; which < inputs.size(); ++which) {
    const Tensor& input = inputs[which];
    for_each_index(input.shape(), [&](const Dims& index) {
      const double centre = input.at(index).to_double();
      const auto total_at = [&](double value) {
        input.set(index, value);
        return weighted_sum(function(inputs)).item().to_double();
      };
      const double expected = (total_at(centre + kStep) - total_at(centre - kStep)) / (2 * kStep);
      input.set(index, centre);
      const double actual = gradients[which].defined() ? gradients[which].at(index).to_double() : 0;
      const double gap = std::abs(actual - expected) / std::max(1.0, std::abs(expected));
      worst = std::isnan(gap) ? std::numeric_limits<double>::infinity() : std::max(worst, gap);
    });
  }
  return worst;
}

// The same for second derivatives. Squaring makes the incoming gradient depend on the inputs too.
inline double second_gradient_error(const Differentiable& function, const Tensors& inputs) {
  const auto gradient_total = [&function](const Tensors& leaves) {
    const Tensor result = function(leaves);
    Tensor total = RandomTensors(0).uniform({}, 0, 0);
    for (const Tensor& gradient :
         autograd::grad({weighted_sum(result * result)}, leaves, {}, {true, true})) {
      total = gradient.defined() ? total + weighted_sum(gradient) : total;
    }
    return total;
  };
  return gradient_error(gradient_total, inputs);
}

}  // namespace stridelab::testing
