// Sums, products, extremes, means and spreads along axes.

#include "tensor/modules/numpy/reduction.h"

#include <algorithm>
#include <array>

#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/indexing.h"
#include "tensor/modules/numpy/ufunc.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/reduce.h"
#include "tensor/python/vm/interpreter.h"
#include "tensor/rules/broadcast.h"
#include "tensor/rules/element.h"

namespace stridelab::modules::numpy {
namespace {

// How one ufunc folds cells. The `axes` are not empty and stay, with size 1.
struct Fold {
  std::string_view ufunc;
  std::optional<int> identity;
  bool widens;  // small integers add up in 64 bits
  Tensor (*fold)(const Tensor& input, const Dims& axes);
};

Tensor sum_of(const Tensor& input, const Dims& axes) {
  return is_floating(input.dtype()) ? pairwise_sum(input, axes) : ops::sum(input, axes, true);
}

Tensor product_of(const Tensor& input, const Dims& axes) {
  Tensor result = input;
  for (const int64_t axis : reversed(axes)) {
    result = ops::prod(result, axis, true);
  }
  return result;
}

constexpr std::array<Fold, 6> kFolds{{
    {"add", 0, true, &sum_of},
    {"multiply", 1, true, &product_of},
    {"maximum",
     {},
     false,
     [](const Tensor& x, const Dims& axes) { return ops::amax(x, axes, true); }},
    {"minimum",
     {},
     false,
     [](const Tensor& x, const Dims& axes) { return ops::amin(x, axes, true); }},
    {"logical_or", 0, false,
     [](const Tensor& x, const Dims& axes) { return ops::any(x, axes, true); }},
    {"logical_and", 1, false,
     [](const Tensor& x, const Dims& axes) { return ops::all(x, axes, true); }},
}};

const Fold& find_fold(std::string_view ufunc, std::string_view method) {
  for (const Fold& fold : kFolds) {
    if (fold.ufunc == ufunc) {
      return fold;
    }
  }
  not_supported(text("numpy.{}.{}", ufunc, method));
}

CommonDtype fold_dtype(const Fold& fold, const ArrayObject& array, const Value& dtype) {
  if (fold.ufunc.starts_with("logical")) {
    return {Dtype::Bool};
  }
  if (const std::optional<Dtype> requested = to_dtype(dtype)) {
    return {*requested};
  }
  if (fold.widens && !is_floating(array.tensor.dtype())) {
    return {Dtype::Int64, array.dtype().kind == 'u'};
  }
  return {array.tensor.dtype(), array.is_uint64};
}

Dims reduced_axes(const Value& axis, int64_t rank) {
  if (!given(axis)) {
    return Dims::iota(rank);
  }
  if (axis.is<python::Tuple>()) {
    return to_axes(axis, rank, "duplicate value in 'axis'");
  }
  const int64_t index = python::to_int64(axis);
  return rank == 0 && (index == 0 || index == -1) ? Dims{} : Dims{normalize_axis(index, rank)};
}

bool is_set(const Value& flag) {
  return !flag.empty() && python::truth(flag);
}

bool has_mask(const ReduceOptions& options) {
  return !options.where.empty() && !options.where.is_same(Value::boolean(true));
}

Tensor expanded_mask(const Value& where, const Dims& shape) {
  const Tensor mask = as_tensor(where);
  require_cast(mask, Dtype::Bool, Casting::Safe);
  if (!can_broadcast_to(mask.shape(), shape)) {
    fail(ErrorKind::ValueError, "{}{}", kRemappingError,
         shapes_text(std::array{shape, mask.shape()}));
  }
  return mask.alias({shape, broadcast_strides(mask.layout(), shape), mask.storage_offset()});
}

Tensor without_axes(const Tensor& result, const Dims& axes) {
  Dims kept;
  for (int64_t axis = 0; axis < result.dim(); ++axis) {
    if (!axes.contains(axis)) {
      kept.push_back(axis);
    }
  }
  return result.alias(permuted(result.layout(), kept));
}

Tensor folded(const Fold& fold, Tensor input, const Dims& axes, const ReduceOptions& options) {
  const Dtype dtype = input.dtype();
  Tensor start;
  if (given(options.initial) || fold.identity) {
    start = constant(given(options.initial) ? to_element(options.initial, dtype) : *fold.identity,
                     dtype);
  }
  const Unobserved unobserved;
  if (has_mask(options)) {
    if (!start.defined()) {
      fail(ErrorKind::ValueError,
           "reduction operation '{}' does not have an identity, so to use a where mask one has to "
           "specify 'initial'",
           fold.ufunc);
    }
    input = ops::where(expanded_mask(options.where, input.shape()), input,
                       fold.identity ? constant(*fold.identity, dtype) : start);
  }
  Dims shape = input.shape();
  for (const int64_t axis : axes) {
    if (std::exchange(shape[axis], 1) == 0 && !start.defined()) {
      fail(ErrorKind::ValueError, "zero-size array to reduction operation {} which has no identity",
           fold.ufunc);
    }
  }
  if (input.numel() == 0) {
    Tensor result = allocate(shape, dtype);
    kernels::copy(result, start);
    return result;
  }
  const Tensor result = axes.empty() ? copy_of(input) : cast(fold.fold(input, axes), dtype);
  if (fold.widens) {
    report_folded_specials("reduce", result, {&input, 1});
  }
  return given(options.initial)
             ? as_tensor(run_ufunc(fold.ufunc, {new_array(result), new_array(start)}))
             : result;
}

// The number of cells behind each result, as a NumPy integer or an array of them.
Value cell_count(const Tensor& input, const ReduceOptions& options) {
  if (has_mask(options)) {
    return reduce("add", new_array(expanded_mask(options.where, input.shape())),
                  {.axis = options.axis, .keepdims = options.keepdims});
  }
  int64_t count = 1;
  for (const Value& axis : options.axis.is<python::Tuple>() ? python::collect(options.axis)
                                                            : std::vector{options.axis}) {
    count *= given(axis) ? input.shape()[to_axis(axis, input.dim())] : input.numel();
  }
  return new_scalar(constant(count, Dtype::Int64));
}

// Divides in float64 and keeps the dtype of the total.
Value divided(const Value& total, const Value& count) {
  if (total.is<ArrayObject>()) {
    return run_ufunc("divide", {total, count}, {.out = total, .casting = Casting::Unsafe});
  }
  const Value quotient = run_ufunc("divide", {total, count}, {.is_operator = true});
  return new_scalar(as_tensor(quotient, array_holder(total)->tensor.dtype()));
}

Value mean_dtype(const Tensor& input, const Value& requested) {
  return given(requested) || is_floating(input.dtype()) ? requested
                                                        : dtype_object(info_of(Dtype::Float64));
}

void warn_unless_positive(const Value& count, const char* message) {
  if (has_any(as_tensor(run_ufunc("less_equal", {count, Value::integer(0)})))) {
    python::warn(python::Exc::RuntimeWarning, message);
  }
}

Tensor mean_of(const Value& array, ReduceOptions options) {
  const Unobserved unobserved;
  const Tensor input = array_holder(array)->tensor;
  const Value count = cell_count(input, options);
  warn_unless_positive(count, "Mean of empty slice");
  const bool widens_half = input.dtype() == Dtype::Float16 && !given(options.dtype);
  options.dtype =
      widens_half ? dtype_object(info_of(Dtype::Float32)) : mean_dtype(input, options.dtype);
  const Tensor result = as_tensor(divided(reduce("add", array, options), count));
  return widens_half ? cast(result, Dtype::Float16) : result;
}

Tensor variance_of(const Value& array, ReduceOptions options, const Value& lost_degrees) {
  const Unobserved unobserved;
  const Tensor input = array_holder(array)->tensor;
  const Value degrees = run_ufunc("subtract", {cell_count(input, options), lost_degrees});
  warn_unless_positive(degrees, "Degrees of freedom <= 0 for slice");
  options.dtype = mean_dtype(input, options.dtype);
  ReduceOptions keeping = options;
  keeping.keepdims = Value::boolean(true);
  const Value mean = divided(reduce("add", array, keeping), cell_count(input, keeping));
  const Value squares = run_ufunc("square", {run_ufunc("subtract", {array, mean})});
  return as_tensor(
      divided(reduce("add", squares, options), run_ufunc("maximum", {degrees, Value::integer(0)})));
}

Value mean(const Value& self, const Value& axis, const Value& dtype, const Value& out,
           const Value& keepdims, const Value& where) {
  return deliver(mean_of(as_any_array(self), {axis, dtype, {}, keepdims, {}, where}), out);
}

Value spread(const bool& takes_root, const Value& self, const Value& axis, const Value& dtype,
             const Value& out, const Value& lost_degrees, const Value& keepdims,
             const Value& where) {
  const Tensor variance =
      variance_of(as_any_array(self), {axis, dtype, {}, keepdims, {}, where}, lost_degrees);
  if (takes_root) {
    kernels::copy(
        variance,
        ops::sqrt(is_floating(variance.dtype()) ? variance : cast(variance, Dtype::Float64)));
  }
  return deliver(variance, out);
}

Value position_of_extreme(const std::string_view& name, const Value& self, const Value& given_axis,
                          const Value& out, const Value& keepdims) {
  const Tensor array = as_any_array(self)->tensor;
  const auto [input, axis] = along_axis(array, given_axis);
  if (input.shape()[axis] == 0) {
    fail(ErrorKind::ValueError, "attempt to get {} of an empty sequence", name);
  }
  const Tensor numbers = input.dtype() == Dtype::Bool ? cast(input, Dtype::UInt8) : input;
  const Tensor result =
      copy_of((name == "argmax" ? ops::argmax : ops::argmin)(numbers, axis, is_set(keepdims)));
  const bool spans_all = is_set(keepdims) && (!given(given_axis) || array.dim() == 0);
  return deliver(spans_all ? result.alias(contiguous_layout(Dims::filled(array.dim(), 1))) : result,
                 out);
}

Tensor running(const Fold& fold, const Tensor& input, int64_t axis) {
  if (!fold.identity) {
    return (fold.ufunc == "maximum" ? ops::cummax : ops::cummin)(input, axis).values;
  }
  const bool adds = fold.identity == 0;
  if (input.dtype() != Dtype::Float16 && input.dtype() != Dtype::Float32) {
    return cast((adds ? ops::cumsum : ops::cumprod)(input, axis, std::nullopt), input.dtype());
  }
  // PyTorch carries a wider total along; NumPy rounds it at every step.
  Dims order = axes_in(Order::C, input.dim());
  std::rotate(order.begin(), order.end() - axis - 1, order.end() - axis);
  Tensor result = allocate(input.shape(), Dtype::Float32, order);
  kernels::copy(result, input);
  auto* cells = result.data<float>();
  for (int64_t cell = 0; cell < result.numel(); ++cell) {
    if (cell % input.shape()[axis] != 0) {
      const float next = adds ? cells[cell - 1] + cells[cell] : cells[cell - 1] * cells[cell];
      cells[cell] = input.dtype() == Dtype::Float16 ? to_float(to_half(next)) : next;
    }
  }
  return cast(result, input.dtype());
}

// PyTorch's `dim` and `keepdim` are common slips. NumPy's error names the method's helper.
void reject_torch_keywords(const python::NativeFunction& method,
                           const python::Arguments& arguments) {
  refuse_lacking_keywords(method, arguments);
  const bool is_extreme = method.name() == "max" || method.name() == "min";
  for (const python::Keyword& keyword : arguments.keywords) {
    const std::string& name = keyword.name->utf8();
    if (name == "dim" || name == "keepdim") {
      fail(ErrorKind::TypeError, "_{}{}() got an unexpected keyword argument '{}'{}",
           is_extreme ? "a" : "", method.name(), name,
           name == "dim" ? "" : ". Did you mean 'keepdims'?");
    }
  }
}

constexpr python::CallStyle kReducingMethod{.reject = &reject_torch_keywords};

// A function whose first argument is a constant of the table, bound in all three places.
template <class Function, class Data>
void bind_closure(const Numpy& np, const std::string& signature, Function function,
                  const Data* data, const python::CallStyle& style) {
  def({np.module, &style}, signature, function, data);
  def({np.array, &style == &kCallsTensorMethod ? &kReducingMethod : nullptr}, signature, function,
      data);
  def(np.scalar, signature, function, data);
}

struct Named {
  std::string_view name;
  std::string_view ufunc;
};

void bind_folds(const Numpy& np) {
  using In = const Value&;
  static constexpr Named kArithmetic[] = {{"sum", "add"}, {"prod", "multiply"}};
  static constexpr Named kExtremes[] = {{"max", "maximum"}, {"min", "minimum"}};
  static constexpr Named kLogical[] = {{"any", "logical_or"}, {"all", "logical_and"}};
  for (const Named& entry : kArithmetic) {
    bind_closure(
        np,
        text("{}(a, axis=None, dtype=None, out=None, keepdims=False, initial=?, where=?)",
             entry.name),
        [](const Named& fold, In array, In axis, In dtype, In out, In keepdims, In initial,
           In where) {
          return reduce(fold.ufunc, array, {axis, dtype, out, keepdims, initial, where});
        },
        &entry, kCallsTensorMethod);
    bind_closure(
        np, text("cum{}(a, axis=None, dtype=None, out=None)", entry.name),
        [](const Named& fold, In array, In axis, In dtype, In out) {
          return accumulate(fold.ufunc, array, axis, dtype, out);
        },
        &entry, kReturnsTensor);
  }
  for (const Named& entry : kExtremes) {
    bind_closure(
        np, text("{}(a, axis=None, out=None, keepdims=False, initial=?, where=?)", entry.name),
        [](const Named& fold, In array, In axis, In out, In keepdims, In initial, In where) {
          return reduce(fold.ufunc, array, {axis, {}, out, keepdims, initial, where});
        },
        &entry, kCallsTensorMethod);
    np.module.set(text("a{}", entry.name), np.module.get(entry.name));
  }
  for (const Named& entry : kLogical) {
    bind_closure(
        np, text("{}(a, axis=None, out=None, keepdims=False, *, where=?)", entry.name),
        [](const Named& fold, In array, In axis, In out, In keepdims, In where) {
          return reduce(fold.ufunc, array, {axis, {}, out, keepdims, {}, where});
        },
        &entry, kCallsTensorMethod);
  }
}

}  // namespace

Value reduce(std::string_view ufunc, const Value& self, const ReduceOptions& options) {
  const Fold& fold = find_fold(ufunc, "reduce");
  const Ref<ArrayObject> array = as_any_array(self);
  const Tensor input = array->tensor;
  const Dims axes = reduced_axes(options.axis, input.dim());
  const CommonDtype dtype = fold_dtype(fold, *array, options.dtype);
  const Tensor result = arranged(folded(fold, cast(input, dtype.dtype), axes, options),
                                 iteration_order(input.shape(), {&input.layout(), 1}));
  return deliver(is_set(options.keepdims) ? result : without_axes(result, axes), options.out,
                 dtype.is_uint64);
}

Value accumulate(std::string_view ufunc, const Value& self, const Value& given_axis,
                 const Value& given_dtype, const Value& out) {
  const Fold& fold = find_fold(ufunc, "accumulate");
  const Ref<ArrayObject> array = as_any_array(self);
  const auto [input, axis] = along_axis(array->tensor, given_axis);
  const CommonDtype dtype = fold_dtype(fold, *array, given_dtype);
  const Tensor result = running(fold, cast(input, dtype.dtype), axis);
  report_folded_specials("accumulate", result, {&input, 1});
  return deliver(arranged(result, iteration_order(input.shape(), {&input.layout(), 1})), out,
                 dtype.is_uint64);
}

void bind_reductions(const Numpy& np) {
  bind_folds(np);
  constexpr std::string_view kMean =
      "mean(a, axis=None, dtype=None, out=None, keepdims=False, *, where=?)";
  def({np.module, &kCallsTensorMethod}, kMean, &mean);
  def({np.array, &kReducingMethod}, kMean, &mean);
  def(np.scalar, kMean, &mean);
  static constexpr bool kTakesRoot[] = {false, true};
  for (const bool& takes_root : kTakesRoot) {
    bind_closure(np,
                 text("{}(a, axis=None, dtype=None, out=None, ddof=0, keepdims=False, *, where=?)",
                      takes_root ? "std" : "var"),
                 &spread, &takes_root, kCallsTensorMethod);
  }
  static constexpr std::string_view kPositions[] = {"argmax", "argmin"};
  for (const std::string_view& name : kPositions) {
    bind_closure(np, text("{}(a, axis=None, out=None, *, keepdims=False)", name),
                 &position_of_extreme, &name, kReturnsTensor);
  }
}

}  // namespace stridelab::modules::numpy
