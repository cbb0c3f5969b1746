// arange, linspace and eye.

#include <algorithm>
#include <array>
#include <cmath>

#include "tensor/kernels/backend.h"
#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/binding.h"
#include "tensor/ops/creation.h"
#include "tensor/ops/pointwise.h"

namespace stridelab::modules::numpy {
namespace {

using python::binary_op;
using python::BinaryOp;

Tensor counting(int64_t count, Dtype dtype) {
  return cast(ops::arange(0, count, 1, {Dtype::Int64, Device{}}), dtype);
}

int64_t range_length(const Value& start, const Value& stop, const Value& step) {
  const Value span = binary_op(BinaryOp::Subtract, stop, start);
  const double steps = python::to_double(binary_op(BinaryOp::TrueDivide, span, step));
  if (std::isnan(steps)) {
    fail(ErrorKind::ValueError, "arange: cannot compute length");
  }
  if (std::abs(steps) >= 0x1p63) {
    fail(ErrorKind::ValueError, "Maximum allowed size exceeded");
  }
  // A step so large that the quotient vanishes still leaves the start.
  if (steps == 0 && python::truth(span)) {
    return std::signbit(steps) ? 0 : 1;
  }
  return steps > 0 ? static_cast<int64_t>(std::ceil(steps)) : 0;
}

// NumPy stores the first two values, and continues with their difference in the dtype.
Value arange(const Value& first, const Value& last, const Value& given_step,
             const Value& given_dtype) {
  if (!given(first) && !given(last)) {
    fail(ErrorKind::TypeError, "arange() requires stop to be specified.");
  }
  const Unobserved unobserved;
  const Value start = given(first) && given(last) ? first : Value::integer(0);
  const Value& stop = given(last) ? last : first;
  const Value step = given(given_step) ? given_step : Value::integer(1);
  Dtype natural = Dtype::Int64;
  for (const Value& bound : {start, stop, step}) {
    natural = promote(natural, Input(bound).tensor.dtype());
  }
  const Dtype dtype = to_dtype(given_dtype).value_or(natural);
  const int64_t count = range_length(start, stop, step);
  if (dtype == Dtype::Bool && count > 2) {
    fail(ErrorKind::TypeError,
         "arange() is only supported for booleans when the result has at most length 2.");
  }
  const Tensor result = allocate({count}, dtype);
  if (count == 0) {
    return new_array(result);
  }
  const Dtype working = kernels::compute_dtype(dtype);
  const auto stored = [&](const Value& value) {
    return cast(constant(to_element(value, dtype), dtype), working);
  };
  const Tensor origin = stored(start);
  const Tensor second = count > 1 ? stored(binary_op(BinaryOp::Add, start, step)) : origin;
  kernels::copy(result, origin + counting(count, working) * (second - origin));
  result.set({0}, origin.item());
  if (count > 1) {
    result.set({1}, second.item());
  }
  return new_array(result);
}

Value linspace(const Value& start, const Value& stop, const Value& number, const Value& endpoint,
               const Value& returns_step, const Value& dtype) {
  const int64_t count = python::to_int64(number);
  if (count < 0) {
    fail(ErrorKind::ValueError, "Number of samples, {}, must be non-negative.", count);
  }
  const Unobserved unobserved;
  const Input bounds[] = {Input(start), Input(stop), Input(Value::floating(0))};
  const Dtype working = common_dtype(bounds).dtype;
  const Tensor first = bounds[0].as(working);
  const Tensor last = bounds[1].as(working);
  broadcast_operands(std::array{last.shape(), first.shape()});
  const Tensor span = last - first;
  const int64_t intervals = python::truth(endpoint) ? count - 1 : count;
  const Tensor step = intervals > 0 ? span / intervals : constant(std::nan(""), working);

  Layout column = contiguous_layout(Dims::filled(span.dim() + 1, 1));
  column.shape[0] = count;
  const Tensor positions = counting(count, working).alias(column);
  Tensor values = copy_of(positions * (intervals > 0 ? step : span) + first);
  if (python::truth(endpoint) && count > 1) {
    kernels::copy(
        values.alias({span.shape(), contiguous_strides(span.shape()), intervals * span.numel()}),
        last);
  }
  const Dtype wanted = to_dtype(dtype).value_or(working);
  const Value result = new_array(cast(is_integer(wanted) ? ops::floor(values) : values, wanted));
  return python::truth(returns_step) ? python::make_tuple({result, array_or_scalar(step)}) : result;
}

Value eye(int64_t rows, std::optional<int64_t> given_columns, int64_t diagonal, const Value& dtype,
          const Value& order) {
  const int64_t columns = given_columns.value_or(rows);
  const Tensor result = allocate({rows, columns}, to_dtype(dtype).value_or(Dtype::Float64),
                                 to_order(order, Order::C));
  kernels::copy(result, constant(0, result.dtype()));
  if (diagonal < columns && diagonal > -rows) {
    for (int64_t row = std::max<int64_t>(-diagonal, 0); row < rows && row + diagonal < columns;
         ++row) {
      result.set({row, row + diagonal}, 1);
    }
  }
  return new_array(result);
}

}  // namespace

void bind_ranges(const Numpy& np) {
  def(np.module, "arange(start=None, stop=None, step=None, dtype=None)", &arange);
  def(np.module, "linspace(start, stop, num=50, endpoint=True, retstep=False, dtype=None)",
      &linspace);
  def(np.module, "eye(N, M=None, k=0, dtype=None, order='C')", &eye);
  def(np.module, "identity(n, dtype=None)",
      [](int64_t size, const Value& dtype) { return eye(size, size, 0, dtype, {}); });
}

}  // namespace stridelab::modules::numpy
