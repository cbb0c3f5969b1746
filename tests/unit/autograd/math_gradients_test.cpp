#include <catch2/catch_test_macros.hpp>

#include "tensor/ops/copying.h"
#include "tensor/ops/pointwise/op_def.h"
#include "tests/unit/support/finite_differences.h"

namespace stridelab {
namespace {

using namespace ops::pointwise;  // NOLINT(google-build-using-namespace)
using testing::Differentiable;
using testing::RandomTensors;

constexpr double kTolerance = 1e-5;

struct Domain {
  double low;
  double high;
};

// Both signs, unless the function is not defined for them.
Domain domain_of(const OpDef& op) {
  const std::string_view name = op.name;
  if (name == "acosh") {
    return {1.2, 3};
  }
  for (const char* narrow :
       {"asin", "acos", "atanh", "erfinv", "logit", "pow", "sqrt", "rsqrt", "log", "log2", "log10",
        "log1p", "xlogy", "polygamma", "digamma", "lgamma"}) {
    if (name == narrow) {
      return {0.1, 0.9};
    }
  }
  return {-3.5, 3.5};
}

Settings settings_of(const OpDef& op) {
  const std::string_view name = op.name;
  if (name == "polygamma" || name == "round") {
    return {1};
  }
  return {0.3, 0.8, 2.5};
}

bool is_differentiable(const OpDef& op) {
  return op.node != nullptr && op.node != &kNoDerivative[0] && op.dtypes != DtypeRule::ToBool;
}

// The leaves broadcast against each other. Numbers and masks are constants.
Tensors leaves_for(const OpDef& op, RandomTensors& random) {
  const std::array<Dims, kMaxInputs> shapes{Dims{2, 3}, Dims{3}, Dims{2, 1}};
  const Domain domain = domain_of(op);
  Tensors leaves;
  for (int index = 0; index < op.operand_count; ++index) {
    if (op.roles[index] == Role::Tensor || op.roles[index] == Role::Operand) {
      leaves.push_back(random.uniform(shapes[index], domain.low, domain.high));
    }
  }
  return leaves;
}

Differentiable function_of(const OpDef& op, Write write) {
  return [&op, write](const Tensors& leaves) {
    Call call{.settings = settings_of(op)};
    auto next_leaf = leaves.begin();
    for (int index = 0; index < op.operand_count; ++index) {
      if (op.roles[index] == Role::Number) {
        call.operands[index] = Operand(0.7);
      } else if (op.roles[index] == Role::Mask) {
        call.operands[index] = ops::gt(RandomTensors(3).uniform({2, 3}, -1, 1), 0);
      } else {
        call.operands[index] = ops::clone(*next_leaf++);
      }
    }
    return run(op, call, write);
  };
}

TEST_CASE("every pointwise derivative agrees with finite differences") {
  RandomTensors random(1);
  for (const OpDef& op : all_ops()) {
    if (!is_differentiable(op)) {
      continue;
    }
    INFO(op.name << ", " << op.node);
    const Tensors leaves = leaves_for(op, random);
    CHECK(testing::gradient_error(function_of(op, Write::NewTensor), leaves) < kTolerance);
    CHECK(testing::second_gradient_error(function_of(op, Write::NewTensor), leaves) < kTolerance);
    if (op.roles[0] == Role::Tensor || op.roles[0] == Role::Operand) {
      CHECK(testing::gradient_error(function_of(op, Write::InPlace), leaves) < kTolerance);
    }
  }
}

struct ReductionCase {
  const char* name;
  Tensor (*function)(const Tensor& x);
};

Tensor both(const Tensors& results) {
  return results[0] + results[1] * 2;
}

Tensor with_zeros(const Tensor& x) {
  return x * ops::gt(RandomTensors(5).uniform(x.shape(), -1, 3), 0);
}

constexpr double kInfinity = std::numeric_limits<double>::infinity();

const std::vector<ReductionCase> kReductions{
    {"sum", [](const Tensor& x) { return ops::sum(x, Dims{0, 2}); }},
    {"mean", [](const Tensor& x) { return ops::mean(x, Dims{1}, true); }},
    {"nansum", [](const Tensor& x) { return ops::nansum(x, Dims{1}); }},
    {"nanmean", [](const Tensor& x) { return ops::nanmean(x); }},
    {"prod", [](const Tensor& x) { return ops::prod(x, 2); }},
    {"prod with zeros", [](const Tensor& x) { return ops::prod(with_zeros(x), 2); }},
    {"prod of all", [](const Tensor& x) { return ops::prod(x); }},
    {"cumprod", [](const Tensor& x) { return ops::cumprod(x, 2); }},
    {"cumprod with zeros", [](const Tensor& x) { return ops::cumprod(with_zeros(x), 2); }},
    {"cumsum", [](const Tensor& x) { return ops::cumsum(x, 1); }},
    {"logcumsumexp", [](const Tensor& x) { return ops::logcumsumexp(x, 2); }},
    {"cummax", [](const Tensor& x) { return ops::cummax(x, 2).values; }},
    {"diff", [](const Tensor& x) { return ops::diff(x, 2); }},
    {"max", [](const Tensor& x) { return ops::max(x); }},
    {"min", [](const Tensor& x) { return ops::min(x, 1).values; }},
    {"amax", [](const Tensor& x) { return ops::amax(x, Dims{0, 1}); }},
    {"aminmax", [](const Tensor& x) { return both(ops::aminmax(x, 2)); }},
    {"var", [](const Tensor& x) { return ops::var(x, Dims{1}); }},
    {"std", [](const Tensor& x) { return ops::stddev(x, {}, 0); }},
    {"std_mean", [](const Tensor& x) { return both(ops::std_mean(x, Dims{2})); }},
    {"1-norm", [](const Tensor& x) { return ops::vector_norm(x, 1); }},
    {"2-norm", [](const Tensor& x) { return ops::vector_norm(x, 2, Dims{2}); }},
    {"3-norm", [](const Tensor& x) { return ops::vector_norm(x, 3, Dims{1}); }},
    {"negative norm", [](const Tensor& x) { return ops::vector_norm(x, -1.5); }},
    {"largest norm", [](const Tensor& x) { return ops::vector_norm(x, kInfinity, Dims{0}); }},
    {"dist", [](const Tensor& x) { return ops::dist(x, x * x); }},
    {"logsumexp", [](const Tensor& x) { return ops::logsumexp(x, {1}); }},
    {"softmax", [](const Tensor& x) { return ops::softmax(x, 1); }},
    {"log_softmax", [](const Tensor& x) { return ops::log_softmax(x, 2); }},
    {"sort", [](const Tensor& x) { return ops::sort(x, 1).values; }},
    {"topk", [](const Tensor& x) { return ops::topk(x, 2).values; }},
    {"kthvalue", [](const Tensor& x) { return ops::kthvalue(x, 2).values; }},
    {"median", [](const Tensor& x) { return ops::median(x); }},
    {"mode", [](const Tensor& x) { return ops::mode(x).values; }},
    {"masked_fill",
     [](const Tensor& x) { return ops::masked_fill(x, ops::gt(x, 1), ops::sum(x)); }},
};

TEST_CASE("the derivatives of reductions agree with finite differences") {
  RandomTensors random(2);
  for (const ReductionCase& reduction : kReductions) {
    INFO(reduction.name);
    const Differentiable function = [&](const Tensors& leaves) {
      return reduction.function(leaves[0]);
    };
    const Tensors leaves{random.uniform({2, 3, 5}, -2, 2)};
    CHECK(testing::gradient_error(function, leaves) < kTolerance);
    CHECK(testing::second_gradient_error(function, leaves) < kTolerance);
  }
}

}  // namespace
}  // namespace stridelab
