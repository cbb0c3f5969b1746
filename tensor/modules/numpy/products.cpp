// matmul, dot and their relatives.

#include "tensor/modules/numpy/products.h"

#include <algorithm>
#include <array>

#include "tensor/core/observer.h"
#include "tensor/kernels/backend.h"
#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/reduction.h"
#include "tensor/modules/numpy/ufunc.h"
#include "tensor/ops/matmul.h"

namespace stridelab::modules::numpy {
namespace {

constexpr std::string_view kSignature = "(n?,k),(k,m?)->(n?,m?)";

int64_t inner_axis_of_right(const Tensor& right) {
  return std::max<int64_t>(right.dim() - 2, 0);
}

Layout batch_of(const Tensor& operand) {
  return permuted(operand.layout(), Dims::iota(std::max<int64_t>(operand.dim() - 2, 0)));
}

[[noreturn]] void reject_core_size(std::string_view operand, int64_t axis, int64_t size,
                                   int64_t expected) {
  fail(ErrorKind::ValueError,
       "matmul: {} has a mismatch in its core dimension {}, with gufunc signature {} (size {} is "
       "different from {})",
       operand, axis, kSignature, size, expected);
}

// Returns the broadcast shape of the batch axes.
Dims check_matmul(const Tensor& left, const Tensor& right) {
  if (left.dim() == 0 || right.dim() == 0) {
    fail(ErrorKind::ValueError,
         "matmul: Input operand {} does not have enough dimensions (has 0, gufunc core with "
         "signature {} requires 1)",
         left.dim() == 0 ? 0 : 1, kSignature);
  }
  const int64_t inner = right.shape()[inner_axis_of_right(right)];
  if (inner != left.shape().back()) {
    reject_core_size("Input operand 1", 0, inner, left.shape().back());
  }
  const std::array batches{batch_of(left).shape, batch_of(right).shape};
  const std::optional<Dims> batch = common_shape(batches);
  if (!batch) {
    const auto describe = [](const Tensor& operand, Dims remapped) {
      remapped.append({-1, -1});
      return remapping_text(operand.shape(), remapped);
    };
    fail(ErrorKind::ValueError, "{}{}{} and requested shape {}", kRemappingError,
         describe(left, batches[0]), describe(right, batches[1]),
         shape_text({left.size(-2), right.size(-1)}));
  }
  return *batch;
}

Value matmul(const Value& first, const Value& second, const Value& out) {
  const Tensors operands{as_tensor(first), as_tensor(second)};
  report_rule(ShapeRule::Matmul, {}, operands[0], operands[1]);
  if (given(out)) {
    require_ufunc_cast("matmul", "output",
                       info_of(promote(operands[0].dtype(), operands[1].dtype())),
                       output_array(out).tensor.dtype(), Casting::SameKind);
  }
  const Dims batch = check_matmul(operands[0], operands[1]);
  const Tensor result =
      contract(operands, [](const Tensors& pair) { return ops::matmul(pair[0], pair[1]); });
  report_folded_specials("matmul", result, operands);
  if (given(out)) {
    const Dims& shape = output_array(out).tensor.shape();
    if (operands[1].dim() > 1 && shape.size() == result.dim() && shape.back() != result.size(-1)) {
      reject_core_size("Output operand 0", operands[0].dim() > 1 ? 1 : 0, shape.back(),
                       result.size(-1));
    }
    return deliver(result, out);
  }
  // Each matrix is in C order, and the batch axes follow the operands.
  Dims order = axes_in(Order::C, result.dim()).slice(0, result.dim() - batch.size());
  order.append(iteration_order(batch, std::array{batch_of(operands[0]), batch_of(operands[1])}));
  const Value made = array_or_scalar(arranged(result, order));
  return is_torch_tensor(first) || is_torch_tensor(second) ? wrap_as_tensor(made) : made;
}

Tensor contract_axes(const Tensor& left, const Tensor& right, const Dims& left_axes,
                     const Dims& right_axes) {
  const Tensors operands{left, right};
  const Tensor result = contract(operands, [&](const Tensors& pair) {
    return ops::tensordot(pair[0], pair[1], left_axes, right_axes);
  });
  report_folded_specials("dot", result, operands);
  return arranged(result, axes_in(Order::C, result.dim()));
}

Value dot_tensors(const Tensor& left, const Tensor& right, const Value& out) {
  if (left.dim() == 0 || right.dim() == 0) {
    const Unobserved unobserved;
    const Dtype dtype = promote(left.dtype(), right.dtype());
    const bool uses_blas = dtype >= Dtype::Float32 && left.dim() + right.dim() <= 2;
    const Value scaled =
        run_ufunc("multiply", {new_array(cast(left, dtype)), new_array(cast(right, dtype))},
                  {.order = uses_blas ? Order::C : Order::Keep});
    return deliver(as_tensor(scaled), out);
  }
  // Up to matrices, or with a vector on the right, it is the same product as matmul.
  if (right.dim() <= 2 || left.dim() == 1) {
    report_rule(ShapeRule::Matmul, {}, left, right);
  }
  const int64_t axis = inner_axis_of_right(right);
  if (left.shape().back() != right.shape()[axis]) {
    fail(ErrorKind::ValueError, "shapes {} and {} not aligned: {} (dim {}) != {} (dim {})",
         shape_text(left.shape()), shape_text(right.shape()), left.shape().back(), left.dim() - 1,
         right.shape()[axis], axis);
  }
  return deliver(contract_axes(left, right, {left.dim() - 1}, {axis}), out);
}

Value inner(const Value& first, const Value& second) {
  const Tensor left = as_tensor(first);
  Tensor right = as_tensor(second);
  if (left.dim() > 0 && right.dim() > 1) {
    Dims axes = Dims::iota(right.dim());
    std::swap(axes.back(), axes[axes.size() - 2]);
    right = right.alias(permuted(right.layout(), axes));
  }
  return dot_tensors(left, right, {});
}

Value tensordot(const Value& first, const Value& second, const Value& axes) {
  const Tensor left = as_tensor(first);
  const Tensor right = as_tensor(second);
  Dims left_axes;
  Dims right_axes;
  if (python::is_iterable(axes)) {
    left_axes = to_dims(python::get_item(axes, Value::integer(0)));
    right_axes = to_dims(python::get_item(axes, Value::integer(1)));
  } else {
    const int64_t count = python::to_int64(axes);
    for (int64_t axis = 0; axis < count && axis <= left.dim(); ++axis) {
      left_axes.push_back(axis - count);
      right_axes.push_back(axis);
    }
  }
  const auto sizes = [](const Tensor& operand, Dims& listed) {
    for (const int64_t axis : listed) {
      if (axis < -operand.dim() || axis >= operand.dim()) {
        fail(ErrorKind::IndexError, "tuple index out of range");
      }
    }
    listed =
        to_axes(dims_tuple(listed), operand.dim(), "duplicate axes are not allowed in tensordot");
    return permuted(operand.layout(), listed).shape;
  };
  if (sizes(left, left_axes) != sizes(right, right_axes)) {
    fail(ErrorKind::ValueError, "shape-mismatch for sum");
  }
  // It is a reshaped matrix, so even without cells it has strides.
  return python::make<ArrayObject>(contract_axes(left, right, left_axes, right_axes));
}

}  // namespace

Tensor contract(const Tensors& operands, const std::function<Tensor(const Tensors&)>& product) {
  const Unobserved unobserved;
  Dtype dtype = Dtype::Bool;
  for (const Tensor& operand : operands) {
    dtype = promote(dtype, operand.dtype());
  }
  Tensors widened;
  for (const Tensor& operand : operands) {
    widened.push_back(cast(operand, kernels::compute_dtype(dtype)));
  }
  const Tensor result = product(widened);
  const bool is_own =
      std::none_of(operands.begin(), operands.end(),
                   [&result](const Tensor& operand) { return operand.shares_storage(result); });
  if (is_own && result.dtype() == dtype && is_dense(result.layout())) {
    return result;
  }
  Tensor narrowed = allocate(result.shape(), dtype);
  kernels::copy(narrowed, result);
  return narrowed;
}

std::string remapping_text(const Dims& shape, const Dims& remapped) {
  return text("{}->{} ", shape_text(shape), shape_text(remapped));
}

void bind_products(const Numpy& np) {
  def(np.module, "matmul(x1, x2, /, out=None)", &matmul);
  def(np.array, "__matmul__(self, other, /)", [](const Value& self, const Value& other) {
    const bool declines = is_torch_tensor(other) || !is_array_like(other);
    return declines ? Value::not_implemented() : matmul(self, other, {});
  });
  def(np.array, "__rmatmul__(self, other, /)", [](const Value& self, const Value& other) {
    return is_array_like(other) ? matmul(other, self, {}) : Value::not_implemented();
  });
  def(np.array, "__imatmul__(self, other, /)",
      [](const Value& self, const Value& other) { return matmul(self, other, self); });
  def({np.module, np.array}, "dot(a, b, out=None)",
      [](const Value& left, const Value& right, const Value& out) {
        return dot_tensors(as_tensor(left), as_tensor(right), out);
      });
  def(np.module, "inner(a, b, /)", &inner);
  def(np.module, "tensordot(a, b, axes=2)", &tensordot);
  np.everywhere("trace(a, offset=0, axis1=0, axis2=1, dtype=None, out=None)",
                [](const Value& self, const Value& offset, const Value& first, const Value& second,
                   const Value& dtype, const Value& out) {
                  const Value diagonal =
                      python::call_method(as_any_array(self), "diagonal", {offset, first, second});
                  return reduce("add", diagonal, {Value::integer(-1), dtype, out});
                });
}

}  // namespace stridelab::modules::numpy
