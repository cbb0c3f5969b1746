#include <string>

#include <catch2/catch_test_macros.hpp>

#include "tensor/core/context.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/indexing.h"
#include "tensor/ops/joining.h"
#include "tensor/ops/rearranging.h"
#include "tensor/ops/views.h"
#include "tests/unit/support/finite_differences.h"

namespace stridelab {
namespace {

using Unary = Tensor (*)(const Tensor&);

Tensor rows() {
  return ops::remainder(ops::arange(0, 3), 2);
}

Tensor columns() {
  return ops::view(ops::remainder(ops::arange(0, 4), 3), {2, 2});
}

Tensor changed_through_views(const Tensor& input) {
  const Tensor base = input * 2;
  const Tensor column = ops::select(base, 1, 0);
  ops::mul_(ops::select(base, 0, 1), ops::select(input, 0, 0));
  ops::add_(column, ops::select(input, 1, 2));
  return base * ops::unsqueeze(column, 1);
}

// Each takes a (2, 3) tensor.
const std::pair<std::string, Unary> kShapeOps[] = {
    {"reshape", [](const Tensor& x) { return ops::reshape(ops::t(x), {6}); }},
    {"expand", [](const Tensor& x) { return ops::expand(ops::unsqueeze(x, 1), {2, 4, 3}); }},
    {"slice", [](const Tensor& x) { return ops::slice(x, 1, 0, 3, 2); }},
    {"diagonal", [](const Tensor& x) { return ops::diagonal(x, 1); }},
    {"unfold", [](const Tensor& x) { return ops::unfold(x, 1, 2, 1); }},
    {"as_strided", [](const Tensor& x) { return ops::as_strided(x, {3, 3}, {1, 1}, 1); }},
    {"split", [](const Tensor& x) { return ops::split(x, 2, 1)[0]; }},
    {"stack", [](const Tensor& x) { return ops::stack(ops::unbind(x), 1); }},
    {"cat", [](const Tensor& x) { return ops::cat({x, ops::flip(x, {1})}); }},
    {"repeat", [](const Tensor& x) { return ops::repeat(ops::roll(x, {1}, {}), {2, 1, 2}); }},
    {"tril", [](const Tensor& x) { return ops::tril(ops::diag_embed(x, -1)); }},
    {"index", [](const Tensor& x) { return ops::index(x, {rows()}); }},
    {"gather", [](const Tensor& x) { return ops::gather(x, 1, columns()); }},
    {"scatter",
     [](const Tensor& x) { return ops::scatter(x, 1, columns(), ops::slice(x, 1, 1, 3)); }},
    {"index_select", [](const Tensor& x) { return ops::index_select(x, 1, rows()); }},
    {"in place on views", &changed_through_views},
};

TEST_CASE("shape ops and indexing agree with finite differences") {
  testing::RandomTensors random(3);
  for (const auto& [name, op] : kShapeOps) {
    CAPTURE(name);
    const auto function = [op](const Tensors& inputs) { return op(inputs[0]); };
    CHECK(testing::gradient_error(function, {random.uniform({2, 3}, 0.5, 1.5)}) < 1e-6);
    CHECK(testing::second_gradient_error(function, {random.uniform({2, 3}, 0.5, 1.5)}) < 1e-5);
  }
}

TEST_CASE("a chain of 100,000 ops runs backward and is freed") {
  const Tensor leaf = ops::ones({});
  autograd::set_requires_grad(leaf, true);
  const int64_t used = context().memory->used;
  {
    Tensor value = leaf;
    for (int step = 0; step < 100'000; ++step) {
      value = value * leaf;
    }
    autograd::backward({value}, {}, {.retain_graph = true});
  }
  CHECK(autograd::get_grad(leaf).item().to_int() == 100'001);
  autograd::set_grad(leaf, {});
  CHECK(context().memory->used == used);
}

TEST_CASE("the cycle that create_graph makes ends with the context") {
  std::shared_ptr<MemoryAccount> memory;
  {
    Context own;
    const ContextScope scope(own);
    memory = own.memory;
    const Tensor leaf = ops::ones({3});
    autograd::set_requires_grad(leaf, true);
    autograd::backward({ops::sum(leaf * leaf)}, {}, {true, true});
    CHECK(autograd::get_grad(leaf).requires_grad());
  }
  CHECK(memory->used == 0);
}

}  // namespace
}  // namespace stridelab
