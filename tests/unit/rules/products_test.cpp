#include <catch2/catch_test_macros.hpp>

#include "tensor/base/error.h"
#include "tensor/rules/einsum.h"
#include "tensor/rules/matmul.h"

namespace stridelab {
namespace {

MatmulOperand dense(const Dims& shape, bool requires_grad = false) {
  return {contiguous_layout(shape), requires_grad};
}

TEST_CASE("matmul drops the axes that it added to vectors") {
  CHECK(plan_matmul(dense({3}), dense({3})).result.empty());
  CHECK(plan_matmul(dense({2, 3}), dense({3})).result == Dims{2});
  CHECK(plan_matmul(dense({3}), dense({5, 3, 4})).result == Dims{5, 4});
  CHECK(plan_matmul(dense({7, 1, 2, 3}), dense({5, 3, 4})).result == Dims{7, 5, 2, 4});
}

TEST_CASE("matmul folds a batch when that needs no copy or saves a large gradient") {
  const MatmulOperand transposed{{{5, 2, 3}, {6, 1, 2}}};
  CHECK(plan_matmul(dense({5, 2, 3}), dense({3, 4})).method == MatmulMethod::Folded);
  CHECK(plan_matmul(transposed, dense({3, 4})).method == MatmulMethod::Batched);
  CHECK(plan_matmul(transposed, dense({3, 4}, true)).method == MatmulMethod::Folded);
  CHECK(plan_matmul(dense({4, 2}), dense({5, 2, 3})).method == MatmulMethod::Batched);
  CHECK(plan_matmul(dense({1, 4, 2}, true), dense({5, 2, 3})).squeeze_left);
}

TEST_CASE("matmul's error names the shapes of the product that it would have run") {
  CHECK(plan_matmul(dense({5, 2, 3}), dense({4, 6})).error == mm_mismatch({10, 3}, {4, 6}));
  CHECK(plan_matmul(dense({6, 4}, true), dense({5, 2, 3})).error == mm_mismatch({15, 2}, {4, 6}));
  CHECK(plan_matmul(dense({6, 4}), dense({5, 2, 3})).error == bmm_mismatch({5, 6, 4}, {5, 2, 3}));
  CHECK(plan_matmul(dense({2, 6, 4}), dense({5, 2, 3})).error == plan_broadcast({2}, {5}).error);
}

TEST_CASE("einsum numbers the result's indices first") {
  const Dims shapes[] = {{7, 1, 2, 3}, {5, 3, 4}};
  const EinsumPlan plan = plan_einsum("...ij, ...jk -> k...i", shapes);
  CHECK(plan.letters == "k..ij");
  CHECK(plan.result_shape() == Dims{4, 7, 5, 2});
  CHECK(plan.operand_indices == std::vector<Dims>{{1, 2, 3, 4}, {2, 4, 0}});
}

TEST_CASE("einsum without an arrow keeps the single letters, capitals first") {
  const Dims shapes[] = {{2, 3, 3, 4}};
  const EinsumPlan plan = plan_einsum("aiiZ", shapes);
  CHECK(plan.letters == "Zai");
  CHECK(plan.result_shape() == Dims{4, 2});
  CHECK_THROWS_AS(plan_einsum("aaiZ", shapes), Error);
}

}  // namespace
}  // namespace stridelab
