// Elementwise functions that are made of several ufuncs.

#include <algorithm>
#include <array>
#include <cmath>

#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/ufunc.h"

namespace stridelab::modules::numpy {
namespace {

// A Python int beyond an integer array's range on its own side bounds nothing.
bool is_no_bound(const Value& bound, Dtype dtype, bool is_lower) {
  return !given(bound) ||
         (is_integer(dtype) && bound.is_int() && !holds_integer(dtype, bound.as_int()) &&
          (bound.as_int() < 0) == is_lower);
}

Value clip(const Value& self, const Value& low, const Value& high, const Value& out) {
  const Value array = as_any_array(self);
  const Dtype dtype = array_holder(array)->tensor.dtype();
  const bool lacks_low = is_no_bound(low, dtype, true);
  const bool lacks_high = is_no_bound(high, dtype, false);
  if (lacks_low && lacks_high) {
    return run_ufunc("positive", {array}, {.out = out});
  }
  if (lacks_low || lacks_high) {
    return run_ufunc(lacks_low ? "minimum" : "maximum", {array, lacks_low ? high : low},
                     {.out = out});
  }
  const std::array inputs{Input(array), Input(low), Input(high)};
  broadcast_operands(
      std::array{inputs[0].tensor.shape(), inputs[1].tensor.shape(), inputs[2].tensor.shape()});
  const CommonDtype common = common_dtype(inputs);
  if (given(out)) {
    require_ufunc_cast("clip", "output", info_of(common.dtype), output_array(out).tensor.dtype(),
                       Casting::SameKind);
  }
  UfuncOptions options{.dtype = common.is_uint64 ? std::nullopt : std::optional(common.dtype)};
  const Value raised = [&] {
    const Unobserved unobserved;
    return run_ufunc("maximum", {array, low}, options);
  }();
  options.out = out;
  return run_ufunc("minimum", {raised, high}, options);
}

Value clip_function(const Value& array, const Value& a_min, const Value& a_max, const Value& out,
                    const Value& min, const Value& max) {
  if (a_min.empty() != a_max.empty()) {
    fail(ErrorKind::TypeError, "clip() missing 1 required positional argument: '{}'",
         a_min.empty() ? "a_min" : "a_max");
  }
  if (!a_min.empty() && !(min.empty() && max.empty())) {
    fail(ErrorKind::ValueError,
         "Passing `min` or `max` keyword argument when `a_min` and `a_max` are provided is "
         "forbidden.");
  }
  return a_min.empty() ? clip(array, min, max, out) : clip(array, a_min, a_max, out);
}

// Scales by a power of ten, rounds, and scales back, all in the array's own precision.
Tensor scaled_and_rounded(const Ref<ArrayObject>& array, int64_t decimals) {
  const Dtype dtype = array->tensor.dtype();
  const Unobserved unobserved;
  const Value scale = Value::floating(std::pow(10.0, std::abs(static_cast<double>(decimals))));
  const Tensor target = allocate(array->tensor.shape(), is_integer(dtype) ? Dtype::Float64 : dtype,
                                 resolve_any(Order::Any, array->tensor.layout()));
  const UfuncOptions in_place{.out = new_array(target)};
  run_ufunc(decimals > 0 ? "multiply" : "divide", {array, scale}, in_place);
  run_ufunc("rint", {in_place.out}, in_place);
  run_ufunc(decimals > 0 ? "divide" : "multiply", {in_place.out, scale}, in_place);
  return cast(target, dtype);
}

Value round_to(const Value& self, int64_t decimals, const Value& out) {
  const Ref<ArrayObject> array = as_any_array(self);
  const Dtype dtype = array->tensor.dtype();
  if (is_integer(dtype) && decimals >= 0) {
    return deliver(copy_of(array->tensor, Order::Keep), out, array->is_uint64);
  }
  if (decimals == 0) {
    return run_ufunc("rint", {array}, {.out = out});
  }
  return deliver(scaled_and_rounded(array, decimals), out, array->is_uint64);
}

}  // namespace

void bind_elementwise(const Numpy& np) {
  def({np.module, &kReturnsTensor}, "clip(a, a_min=?, a_max=?, out=None, *, min=?, max=?)",
      &clip_function);
  np.method("clip(self, min=None, max=None, out=None)", &clip);
  np.everywhere("round(a, decimals=0, out=None)", &round_to, &kReturnsTensor);
  np.module.set("around", np.module.get("round"));
}

}  // namespace stridelab::modules::numpy
