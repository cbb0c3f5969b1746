#include "tensor/modules/numpy/float_errors.h"

#include <algorithm>

#include "tensor/modules/numpy/array.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/reduce.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::modules::numpy {
namespace {

struct ErrorState {
  std::array<Reaction, 3> reactions{Reaction::Warn, Reaction::Warn, Reaction::Warn};
};

// Infinity and NaN have every exponent bit set.
template <class Bits>
bool none_has_all(const Tensor& tensor, Bits exponent) {
  const Bits* cells = tensor.data<Bits>();
  return std::none_of(cells, cells + tensor.numel(),
                      [exponent](Bits cell) { return (cell & exponent) == exponent; });
}

}  // namespace

std::array<Reaction, 3>& fault_reactions() {
  return context().state<ErrorState>().reactions;
}

void report_fault(Fault fault, std::string_view operation) {
  constexpr std::array kNames{"divide by zero", "overflow", "invalid value"};
  const auto index = static_cast<std::size_t>(fault);
  const std::string message = text("{} encountered in {}", kNames[index], operation);
  if (fault_reactions()[index] == Reaction::Warn) {
    python::warn(python::Exc::RuntimeWarning, message);
  } else if (fault_reactions()[index] == Reaction::Raise) {
    python::raise(python::Exc::FloatingPointError, "{}", message);
  }
}

bool is_all_finite(const Tensor& result) {
  switch (result.dtype()) {
    case Dtype::Float16:
      return none_has_all<std::uint16_t>(result, 0x7C00);
    case Dtype::Float32:
      return none_has_all<std::uint32_t>(result, 0x7F800000);
    case Dtype::Float64:
      return none_has_all<std::uint64_t>(result, 0x7FF0000000000000);
    default:
      return true;
  }
}

bool has_any(const Tensor& mask) {
  return ops::any(mask).item().to_bool();
}

void report_new_specials(std::string_view operation, const Tensor& result,
                         std::span<const Tensor> inputs, Poles poles, const Tensor& mask) {
  if (is_all_finite(result)) {
    return;
  }
  const Unobserved unobserved;
  const Tensor counted = mask.defined() ? mask : constant(true, Dtype::Bool);
  Tensor infinite = ops::logical_and(ops::isinf(result), counted);
  Tensor invalid = ops::logical_and(ops::isnan(result), counted);
  for (const Tensor& input : inputs) {
    infinite = ops::logical_and(infinite, ops::isfinite(input));
    invalid = ops::logical_and(invalid, ops::logical_not(ops::isnan(input)));
  }
  Tensor at_pole = constant(poles == Poles::All, Dtype::Bool);
  if (poles == Poles::ZeroInFirst || poles == Poles::ZeroInLast) {
    at_pole = ops::eq(poles == Poles::ZeroInFirst ? inputs.front() : inputs.back(), 0);
  }
  if (has_any(ops::logical_and(infinite, at_pole))) {
    report_fault(Fault::Divide, operation);
  }
  if (has_any(ops::logical_and(infinite, ops::logical_not(at_pole)))) {
    report_fault(Fault::Overflow, operation);
  }
  if (has_any(invalid)) {
    report_fault(Fault::Invalid, operation);
  }
}

void report_folded_specials(std::string_view operation, const Tensor& result,
                            std::span<const Tensor> inputs) {
  if (is_all_finite(result)) {
    return;
  }
  const auto any_input = [inputs](Tensor (*test)(const Tensor&)) {
    return std::any_of(inputs.begin(), inputs.end(),
                       [test](const Tensor& input) { return has_any(test(input)); });
  };
  if (any_input(&ops::isnan)) {
    return;
  }
  if (!any_input(&ops::isinf)) {
    report_fault(Fault::Overflow, operation);
  }
  if (has_any(ops::isnan(result))) {
    report_fault(Fault::Invalid, operation);
  }
}

}  // namespace stridelab::modules::numpy
