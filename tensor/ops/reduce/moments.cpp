#include <algorithm>
#include <limits>

#include "tensor/base/error.h"
#include "tensor/kernels/copy.h"
#include "tensor/kernels/math.h"
#include "tensor/ops/creation.h"
#include "tensor/ops/graph.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/reduce/reduction.h"

namespace stridelab::ops {
namespace {

struct Statistic {
  const char* name;
  const char* node;
  bool takes_root;
  bool with_mean;
};

constexpr Statistic kVar{"var", "VarBackward0", false, false};
constexpr Statistic kStd{"std", "StdBackward0", true, false};
constexpr Statistic kVarMean{"var_mean", "VarMeanBackward0", false, true};
constexpr Statistic kStdMean{"std_mean", "StdMeanBackward0", true, true};

void check_input(const Statistic& statistic, const Tensor& input) {
  if (!is_floating(input.dtype())) {
    fail("{} only support floating point and complex dtypes",
         statistic.with_mean ? statistic.name : "std and var");
  }
}

void warn_without_freedom(const Statistic& statistic) {
  warn(text(
      "{}(): degrees of freedom is <= 0. Correction should be strictly less than the reduction "
      "factor (input numel divided by output numel).",
      statistic.name));
}

Tensors spread_and_mean(const Tensor& input, const Reduction& reduction, double freedom,
                        bool takes_root) {
  if (input.numel() == 0) {
    const Dims shape = reduction.result_shape();
    return {full(shape, math::kNan<double>, options_of(input)),
            full(shape, math::kNan<double>, options_of(input))};
  }
  const Tensors moments = fold_moments(input, reduction);
  const Tensor variance = moments[0] / std::max(freedom, 0.0);
  const Tensor centre = Tensor::allocate(variance.shape(), input.dtype(), input.device());
  kernels::copy(centre, moments[1]);
  return {contiguous_as(takes_root ? sqrt(variance) : variance, input.dtype()), centre};
}

// Without any degree of freedom over a whole tensor (`unbounded`), PyTorch's derivative is NaN at
// the mean and infinite elsewhere.
Tensor gradient(const Backward& step, const Statistic& statistic, const Reduction& reduction,
                double freedom, bool unbounded) {
  const Tensor input = step.saved(0);
  Tensor grad = step.grad(0);
  if (statistic.takes_root) {
    const Tensor deviation = step.saved(1);
    grad = masked_fill(grad / (deviation * 2), eq(deviation, 0), 0);
  }
  const Tensor centred = input - mean(input, reduction.axes(), true);
  const Tensor through_spread =
      unbounded ? reduction.restore(grad) * where(eq(centred, 0), math::kNan<double>,
                                                  std::numeric_limits<double>::infinity())
                : (2 / freedom) * reduction.restore(grad) * centred;
  return statistic.with_mean ? through_spread + reduction.spread(step.grad(1)) / reduction.length()
                             : through_spread;
}

Tensors compute(const Statistic& statistic, const Tensor& input, const OptionalDims& dims,
                double correction, bool keepdim) {
  check_input(statistic, input);
  const Reduction reduction(input, dims, keepdim);
  const double freedom = static_cast<double>(reduction.length()) - correction;
  if (input.numel() == 0 ? correction >= 0 : freedom <= 0) {
    warn_without_freedom(statistic);
  }
  Tensors results = spread_and_mean(input, reduction, freedom, statistic.takes_root);
  if (!statistic.with_mean) {
    results.pop_back();
  }
  if (needs_graph(input)) {
    // With dim=() PyTorch reduces every axis, but its derivative counts a single cell.
    const double counted = dims && dims->empty() ? 1 - correction : freedom;
    const bool unbounded = (!dims || input.dim() == 0) && freedom <= 0;
    const auto backward = [&statistic, reduction, counted, unbounded](const Backward& step) {
      return Gradients{gradient(step, statistic, reduction, counted, unbounded)};
    };
    const Tensor deviation = statistic.takes_root ? results[0] : Tensor();
    record_all(results, {statistic.node, {input}, {input, deviation}, backward});
  }
  return results;
}

}  // namespace

Tensor var(const Tensor& input, const OptionalDims& dims, double correction, bool keepdim) {
  return compute(kVar, input, dims, correction, keepdim)[0];
}

Tensor stddev(const Tensor& input, const OptionalDims& dims, double correction, bool keepdim) {
  return compute(kStd, input, dims, correction, keepdim)[0];
}

Tensors var_mean(const Tensor& input, const OptionalDims& dims, double correction, bool keepdim) {
  return compute(kVarMean, input, dims, correction, keepdim);
}

Tensors std_mean(const Tensor& input, const OptionalDims& dims, double correction, bool keepdim) {
  return compute(kStdMean, input, dims, correction, keepdim);
}

}  // namespace stridelab::ops
