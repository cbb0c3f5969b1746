#include <cmath>
#include <functional>

#include <catch2/catch_test_macros.hpp>

#include "tensor/autograd/engine.h"
#include "tensor/autograd/variable.h"
#include "tensor/ops/matmul.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/reduce.h"
#include "tensor/ops/views.h"

namespace stridelab {
namespace {

using Function = std::function<Tensor(const Tensors&)>;

Tensor uneven_values(const Dims& shape, double phase) {
  Tensor tensor = Tensor::allocate(shape, Dtype::Float64);
  for (int64_t cell = 0; cell < tensor.numel(); ++cell) {
    tensor.data<double>()[cell] = std::sin(phase + 1.7 * static_cast<double>(cell));
  }
  return tensor;
}

// One number in which every cell has its own weight. The square keeps second derivatives alive.
Tensor score(const Tensor& result) {
  return ops::sum(result * result * uneven_values(result.shape(), 0.3));
}

double worst_gradient_error(const Function& loss, const Tensors& inputs) {
  constexpr double kStep = 1e-6;
  const Tensors gradients = autograd::grad({loss(inputs)}, inputs);
  double worst = 0;
  for (std::size_t which = 0; which < inputs.size(); ++which) {
    for (int64_t cell = 0; cell < inputs[which].numel(); ++cell) {
      double& value = inputs[which].data<double>()[cell];
      const double original = value;
      value = original + kStep;
      const double above = loss(inputs).item().to_double();
      value = original - kStep;
      const double below = loss(inputs).item().to_double();
      value = original;
      const double slope = (above - below) / (2 * kStep);
      const double claimed = gradients[which].at(unravel(cell, inputs[which].shape())).to_double();
      worst = std::max(worst, std::abs(claimed - slope) / (1 + std::abs(slope)));
    }
  }
  return worst;
}

void check_derivatives(const char* name, const std::vector<Dims>& shapes, const Function& op) {
  CAPTURE(name);
  Tensors inputs;
  for (const Dims& shape : shapes) {
    inputs.push_back(uneven_values(shape, static_cast<double>(inputs.size()) + 1));
    autograd::set_requires_grad(inputs.back(), true);
  }
  const auto gradient_score = [&op](const Tensors& in) {
    Tensor total;
    for (const Tensor& gradient : autograd::grad({score(op(in))}, in, {}, {true, true})) {
      total = total.defined() ? total + score(gradient) : score(gradient);
    }
    return total;
  };
  CHECK(worst_gradient_error([&op](const Tensors& in) { return score(op(in)); }, inputs) < 1e-6);
  CHECK(worst_gradient_error(gradient_score, inputs) < 1e-5);
}

TEST_CASE("matmul's first and second derivatives match finite differences") {
  for (const Dims& left : {Dims{3}, Dims{2, 3}, Dims{1, 2, 3}, Dims{2, 1, 2, 3}}) {
    for (const Dims& right : {Dims{3}, Dims{3, 2}, Dims{2, 3, 2}}) {
      CAPTURE(list_text(left), list_text(right));
      check_derivatives("matmul", {left, right},
                        [](const Tensors& in) { return ops::matmul(in[0], in[1]); });
    }
  }
  check_derivatives("transposed factors", {{3, 2}, {4, 3}},
                    [](const Tensors& in) { return ops::mm(ops::t(in[0]), ops::t(in[1])); });
}

TEST_CASE("the other products' first and second derivatives match finite differences") {
  check_derivatives("addmv", {{1}, {2, 3}, {3}},
                    [](const Tensors& in) { return ops::addmv(in[0], in[1], in[2], {2, -0.5}); });
  check_derivatives("addmm", {{2}, {2, 3}, {3, 2}},
                    [](const Tensors& in) { return ops::addmm(in[0], in[1], in[2], {0.5, 2}); });
  check_derivatives("baddbmm", {{2, 1}, {2, 2, 3}, {2, 3, 2}},
                    [](const Tensors& in) { return ops::baddbmm(in[0], in[1], in[2], {-1, 0.5}); });
  check_derivatives("linear", {{2, 2, 3}, {2, 3}, {2}},
                    [](const Tensors& in) { return ops::linear(in[0], in[1], in[2]); });
  check_derivatives("tensordot", {{2, 3, 2}, {2, 1, 2}},
                    [](const Tensors& in) { return ops::tensordot(in[0], in[1], {2, 1}, {0, 1}); });
  check_derivatives("kron", {{2, 2}, {3}},
                    [](const Tensors& in) { return ops::kron(in[0], in[1]); });
  check_derivatives("cross", {{2, 3}, {1, 3}},
                    [](const Tensors& in) { return ops::cross(in[0], in[1], -1); });
  check_derivatives("trace", {{2, 3}}, [](const Tensors& in) { return ops::trace(in[0]); });
  check_derivatives("einsum", {{2, 3, 3}, {3, 2}, {2}},
                    [](const Tensors& in) { return ops::einsum("...ii,ij,j->...", in); });
}

}  // namespace
}  // namespace stridelab
