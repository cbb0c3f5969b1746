// The one driver of every ufunc. Errors come in the order in which NumPy finds them.

#include "tensor/modules/numpy/ufunc.h"

#include <algorithm>

#include "tensor/core/observer.h"
#include "tensor/modules/numpy/binding.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/pointwise/op_def.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::modules::numpy {
namespace {

using Inputs = std::vector<Input>;

[[noreturn]] void reject_types(std::string_view name, const Inputs& inputs) {
  std::string types;
  for (const Input& input : inputs) {
    const std::string_view weak = input.number.is_float() ? "_PyFloatDType" : "_PyLongDType";
    types += text("{}<class 'numpy.dtypes.{}'>", types.empty() ? "" : ", ",
                  input.is_weak() ? weak : info_of(input.tensor.dtype()).class_name);
  }
  raise_named("UFuncTypeError",
              {python::make_str(
                  text("ufunc '{}' did not contain a loop with signature matching types {} -> None",
                       name, inputs.size() == 1 ? types : "(" + types + ")"))});
}

[[noreturn]] void reject_bool(std::string_view name, const Inputs& inputs) {
  if (name == "subtract") {
    fail(ErrorKind::TypeError,
         "numpy boolean subtract, the `-` operator, is not supported, use the bitwise_xor, the `^` "
         "operator, or the logical_xor function instead.");
  }
  if (name == "negative") {
    fail(ErrorKind::TypeError,
         "The numpy boolean negative, the `-` operator, is not supported, use the `~` operator or "
         "the logical_not function instead.");
  }
  reject_types(name, inputs);
}

Dtype float_loop(const Inputs& inputs, Dtype common) {
  if (is_floating(common)) {
    return common;
  }
  // int8 and uint8 each fit a float16, although their common dtype does not.
  const bool has_only_bytes = std::all_of(inputs.begin(), inputs.end(), [](const Input& input) {
    return element_size(input.tensor.dtype()) == 1;
  });
  return has_only_bytes ? Dtype::Float16 : smallest_float(common);
}

// A Python int compares by its value even if the array's dtype cannot hold it.
Dtype comparison_loop(const Inputs& inputs, Dtype common) {
  for (const Input& input : inputs) {
    if (input.is_weak() && is_integer(common)) {
      if (!input.number.is_int()) {
        return Dtype::Float64;
      }
      common = holds_integer(common, input.number.as_int()) ? common : Dtype::Int64;
    }
  }
  return common;
}

Dtype loop_dtype(const Ufunc& ufunc, const Inputs& inputs, Dtype common) {
  const bool needs_integers = ufunc.loops == Loops::Bits || ufunc.loops == Loops::Integers;
  if (needs_integers && is_floating(common)) {
    fail(ErrorKind::TypeError,
         "ufunc '{}' not supported for the input types, and the inputs could not be safely coerced "
         "to any supported types according to the casting rule ''safe''",
         ufunc.name);
  }
  switch (ufunc.loops) {
    case Loops::NoBool:
      if (common == Dtype::Bool) {
        reject_bool(ufunc.name, inputs);
      }
      return common;
    case Loops::Divisors:
      if (!is_integer(common)) {
        reject_types(ufunc.name, inputs);
      }
      return common;
    case Loops::Numbers:
    case Loops::Integers:
      return common == Dtype::Bool ? Dtype::Int8 : common;
    case Loops::Floats:
      return float_loop(inputs, common);
    case Loops::Division:
      return is_floating(common) ? common : Dtype::Float64;
    case Loops::Float64:
      return Dtype::Float64;
    case Loops::Comparison:
      return comparison_loop(inputs, common);
    case Loops::Logical:
      return Dtype::Bool;
    default:
      return common;
  }
}

// The dtypes of one call.
struct Loop {
  Dtype input;
  Dtype output;
  bool is_uint64;
};

Loop choose_loop(const Ufunc& ufunc, const Inputs& inputs, const UfuncOptions& options) {
  const bool gives_bool = ufunc.loops == Loops::Comparison || ufunc.loops == Loops::Logical;
  const CommonDtype common =
      options.dtype && !gives_bool ? CommonDtype{*options.dtype} : common_dtype(inputs);
  const Dtype dtype = loop_dtype(ufunc, inputs, common.dtype);
  const Loop loop{dtype, gives_bool ? Dtype::Bool : dtype,
                  common.is_uint64 && !gives_bool && !is_floating(dtype)};
  if (options.dtype && *options.dtype != loop.output) {
    fail(ErrorKind::TypeError,
         "No loop matching the specified signature and casting was found for ufunc {}", ufunc.name);
  }
  for (std::size_t index = 0; index < inputs.size() && ufunc.loops != Loops::Logical; ++index) {
    const Input& input = inputs[index];
    if (loop.is_uint64 && input.number.is_int() && input.number.as_int() < 0) {
      fail(ErrorKind::OverflowError, "Python integer {} out of bounds for uint64",
           input.number.as_int());
    }
    if (!input.is_weak() || category(input.tensor.dtype()) > category(dtype)) {
      require_ufunc_cast(ufunc.name,
                         inputs.size() == 1 ? "input"
                         : index == 0       ? "input 0"
                                            : "input 1",
                         info_of(input.tensor.dtype()), dtype, options.casting);
    }
  }
  return loop;
}

// Two scalars take a path of their own if one of them already has the common dtype.
bool is_scalar_math(std::span<const Value> values, const Inputs& inputs) {
  const Dtype common = common_dtype(inputs).dtype;
  bool has_common = false;
  for (const Value& value : values) {
    const auto* scalar = value.as<ScalarObject>();
    if (scalar == nullptr && value.is_object() && !python::is_integer(value)) {
      return false;
    }
    has_common = has_common || (scalar != nullptr && scalar->tensor.dtype() == common);
  }
  const auto* first = values[0].as<ScalarObject>();
  return has_common && common != Dtype::Bool &&
         (first == nullptr || first->tensor.dtype() != Dtype::Bool);
}

bool integer_overflows(std::string_view name, const Tensors& operands, const Tensor& result) {
  const int64_t first = operands.front().item().to_int();
  const int64_t last = operands.back().item().to_int();
  int64_t exact = result.item().to_int();
  bool wrapped = false;
  if (name == "add") {
    wrapped = __builtin_add_overflow(first, last, &exact);
  } else if (name == "subtract") {
    wrapped = __builtin_sub_overflow(first, last, &exact);
  } else if (name == "multiply") {
    wrapped = __builtin_mul_overflow(first, last, &exact);
  } else if (name == "negative" || (name == "absolute" && first < 0)) {
    wrapped = __builtin_sub_overflow(int64_t{0}, first, &exact);
  }
  return wrapped || exact != result.item().to_int();
}

Dims result_shape(const Inputs& inputs, const Tensor& mask, const ArrayObject* out) {
  std::vector<Dims> shapes;
  for (const Input& input : inputs) {
    shapes.push_back(input.tensor.shape());
  }
  if (out != nullptr) {
    shapes.push_back(out->tensor.shape());
  }
  if (mask.defined()) {
    shapes.push_back(mask.shape());
  }
  Dims shape = broadcast_operands(shapes);
  if (out != nullptr && shape != out->tensor.shape()) {
    fail(ErrorKind::ValueError,
         "non-broadcastable output operand with shape {} doesn't match the broadcast shape {}",
         shape_text(out->tensor.shape()), shape_text(shape));
  }
  return shape;
}

// Operands of one shape, dtype and contiguous order skip the general iterator.
Dims result_order(const Inputs& inputs, const Dims& shape, Dtype dtype, Order order) {
  if (order == Order::C || order == Order::Fortran || shape.size() < 2) {
    return axes_in(order, shape.size());
  }
  std::vector<Layout> layouts;
  bool is_simple = true;
  bool all_c = true;
  bool all_fortran = true;
  for (const Input& input : inputs) {
    if (input.tensor.dim() > 0) {
      const Layout& layout = layouts.emplace_back(input.tensor.layout());
      is_simple = is_simple && layout.shape == shape && input.tensor.dtype() == dtype;
      all_c = all_c && is_c_contiguous(layout);
      all_fortran = all_fortran && is_f_contiguous(layout);
    }
  }
  if (order == Order::Any || (is_simple && (all_c || all_fortran))) {
    return axes_in(all_fortran && !all_c ? Order::Fortran : Order::C, shape.size());
  }
  return iteration_order(shape, layouts);
}

Tensor to_mask(const UfuncOptions& options) {
  if (options.where.empty() || options.where.is_same(Value::boolean(true))) {
    return {};
  }
  if (options.out.empty()) {
    python::warn(python::Exc::UserWarning,
                 "'where' used without 'out', expect uninitialized memory in output. If this is "
                 "intentional, use out=None.");
  }
  if (const auto* array = options.where.as<ArrayObject>()) {
    require_cast(array->tensor, Dtype::Bool, Casting::Safe);
  }
  return as_tensor(options.where, Dtype::Bool);
}

Tensor compute(const Ufunc& ufunc, const Tensors& operands, std::string_view label) {
  const std::string_view op = ufunc.op.empty() ? ufunc.name : ufunc.op;
  if (ufunc.compute != nullptr) {
    return ufunc.compute(op, operands, label);
  }
  return operands.size() == 1 ? ops::pointwise::run(op, {operands[0]})
                              : ops::pointwise::run(op, {operands[0], operands[1]});
}

// Cells outside the mask compute on ones, which raise no warning or error.
Tensor evaluate(const Ufunc& ufunc, Tensors operands, const Tensor& mask, bool is_scalar) {
  const Unobserved unobserved;
  if (mask.defined()) {
    for (Tensor& operand : operands) {
      operand = ops::where(mask, operand, constant(1, operand.dtype()));
    }
  }
  const std::string label = (is_scalar ? "scalar " : "") + std::string(ufunc.name);
  Tensor result = compute(ufunc, operands, label);
  if (is_floating(result.dtype())) {
    report_new_specials(label, result, operands, ufunc.poles, mask);
  } else if (is_scalar && integer_overflows(ufunc.name, operands, result)) {
    report_fault(Fault::Overflow, label);
  }
  return result;
}

}  // namespace

void require_ufunc_cast(std::string_view name, std::string_view operand, const DtypeInfo& from,
                        Dtype to, Casting casting) {
  if (!casts(&from == &uint64_info() ? Dtype::UInt8 : from.stored, to, casting)) {
    raise_named("UFuncTypeError",
                {python::make_str(text("Cannot cast ufunc '{}' {} from dtype('{}') to dtype('{}') "
                                       "with casting rule '{}'",
                                       name, operand, from.name, info_of(to).name,
                                       casting_name(casting)))});
  }
}

Value run_ufunc(const Ufunc& ufunc, std::span<const Value> values, const UfuncOptions& options) {
  const Inputs inputs(values.begin(), values.end());
  if (inputs.size() == 2) {
    report_rule(ShapeRule::Broadcast, {}, inputs[0].tensor, inputs[1].tensor);
  }
  const Tensor mask = to_mask(options);
  ArrayObject* out = given(options.out) ? &output_array(options.out) : nullptr;
  const Loop loop = choose_loop(ufunc, inputs, options);
  Tensors operands;
  for (const Input& input : inputs) {
    operands.push_back(input.as(loop.input));
  }
  if (out != nullptr) {
    require_ufunc_cast(ufunc.name, "output", loop.is_uint64 ? uint64_info() : info_of(loop.output),
                       out->tensor.dtype(), options.casting);
  }
  const Dims shape = result_shape(inputs, mask, out);
  Tensor result = evaluate(ufunc, std::move(operands), mask,
                           options.is_operator && is_scalar_math(values, inputs));
  if (mask.defined()) {
    const Unobserved unobserved;
    const Tensor kept = out != nullptr ? out->tensor : constant(0, result.dtype());
    result = ops::where(mask, cast(result, kept.dtype()), kept);
  }
  if (out != nullptr) {
    write(out->tensor, result);
    return out;
  }
  // NumPy has logical loops for every dtype, so there it casts nothing.
  const Dtype uncast = ufunc.loops == Loops::Logical ? inputs[0].tensor.dtype() : loop.input;
  const Value made = array_or_scalar(
      arranged(result, result_order(inputs, shape, uncast, options.order)), loop.is_uint64);
  return std::any_of(values.begin(), values.end(), &is_torch_tensor) ? wrap_as_tensor(made) : made;
}

Value run_ufunc(std::string_view name, std::initializer_list<Value> inputs,
                const UfuncOptions& options) {
  return run_ufunc(find_ufunc(name), std::span(inputs.begin(), inputs.size()), options);
}

}  // namespace stridelab::modules::numpy
