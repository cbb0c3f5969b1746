#include <catch2/catch_test_macros.hpp>

#include "tensor/ops/matmul.h"
#include "tensor/ops/views.h"
#include "tests/unit/support/finite_differences.h"

namespace stridelab {
namespace {

void check_derivatives(const char* name, const std::vector<Dims>& shapes,
                       const testing::Differentiable& op) {
  CAPTURE(name);
  testing::RandomTensors random(1);
  Tensors inputs;
  for (const Dims& shape : shapes) {
    inputs.push_back(random.uniform(shape, -1, 1));
  }
  CHECK(testing::gradient_error(op, inputs) < 1e-6);
  CHECK(testing::second_gradient_error(op, inputs) < 1e-5);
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
