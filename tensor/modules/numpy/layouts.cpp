#include "tensor/modules/numpy/layouts.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "tensor/base/error.h"
#include "tensor/kernels/copy.h"
#include "tensor/rules/broadcast.h"
#include "tensor/rules/reshape.h"

namespace stridelab::modules::numpy {
namespace {

constexpr int64_t kMostAxes = 64;

Dims dense_strides(const Dims& shape, const Dims& axis_order) {
  Dims strides = Dims::filled(shape.size(), 0);
  int64_t stride = 1;
  for (const int64_t axis : axis_order) {
    strides[axis] = stride;
    stride *= std::max<int64_t>(shape[axis], 1);
  }
  return strides;
}

bool walks_like(const Layout& layout, const Dims& strides) {
  for (int64_t axis = 0; axis < layout.rank(); ++axis) {
    if (layout.shape[axis] != 1 && layout.strides[axis] != strides[axis]) {
      return false;
    }
  }
  return true;
}

bool is_dense_in(const Layout& layout, Order order) {
  return layout.shape.contains(0) ||
         walks_like(layout, dense_strides(layout.shape, axes_in(order, layout.rank())));
}

// Whether `axis` moves faster than `other` in every operand that steps along both.
std::optional<bool> moves_faster(const std::vector<Dims>& strides, int64_t axis, int64_t other) {
  std::optional<bool> faster;
  for (const Dims& operand : strides) {
    if (operand[axis] != 0 && operand[other] != 0) {
      faster = faster.value_or(true) && std::abs(operand[axis]) < std::abs(operand[other]);
    }
  }
  return faster;
}

std::optional<Layout> reshaped_in_c_order(const Layout& layout, const Dims& shape) {
  Layout moving{.offset = layout.offset};
  for (int64_t axis = 0; axis < layout.rank(); ++axis) {
    if (layout.shape[axis] != 1) {
      moving.shape.push_back(layout.shape[axis]);
      moving.strides.push_back(layout.strides[axis]);
    }
  }
  std::optional<Dims> strides = plan_view(moving, shape).strides;
  if (!strides) {
    return std::nullopt;
  }
  // An axis of size 1 spans the next one, and those at the end repeat the last real stride.
  int64_t span = moving.strides.back();
  for (int64_t axis = shape.size() - 1; axis >= 0; --axis) {
    if (shape[axis] == 1) {
      (*strides)[axis] = span;
    }
    span = (*strides)[axis] * shape[axis];
  }
  return Layout{shape, *strides, layout.offset};
}

}  // namespace

bool is_c_contiguous(const Layout& layout) {
  return is_dense_in(layout, Order::C);
}

bool is_f_contiguous(const Layout& layout) {
  return is_dense_in(layout, Order::Fortran);
}

Order resolve_any(Order order, const Layout& source) {
  if (order != Order::Any) {
    return order;
  }
  return is_f_contiguous(source) && !is_c_contiguous(source) ? Order::Fortran : Order::C;
}

Layout permuted(const Layout& layout, const Dims& axes) {
  Layout result{.offset = layout.offset};
  for (const int64_t axis : axes) {
    result.shape.push_back(layout.shape[axis]);
    result.strides.push_back(layout.strides[axis]);
  }
  return result;
}

Dims reversed(Dims dims) {
  std::reverse(dims.begin(), dims.end());
  return dims;
}

Layout transposed(const Layout& layout) {
  return {reversed(layout.shape), reversed(layout.strides), layout.offset};
}

Dims axes_in(Order order, int64_t rank) {
  return order == Order::Fortran ? Dims::iota(rank) : reversed(Dims::iota(rank));
}

Dims axes_by_stride(const Layout& layout) {
  Dims axes = Dims::iota(layout.rank());
  std::sort(axes.begin(), axes.end(), [&layout](int64_t left, int64_t right) {
    const int64_t lead = std::abs(layout.strides[left]) - std::abs(layout.strides[right]);
    return lead != 0 ? lead < 0 : left > right;
  });
  return axes;
}

Dims copy_order(const Layout& source, Order order) {
  if (order == Order::Keep && !is_c_contiguous(source) && !is_f_contiguous(source)) {
    return axes_by_stride(source);
  }
  return axes_in(resolve_any(order == Order::Keep ? Order::Any : order, source), source.rank());
}

Dims iteration_order(const Dims& shape, std::span<const Layout> operands) {
  Dims axes = axes_in(Order::C, shape.size());
  if (shape.size() < 2) {
    return axes;
  }
  std::vector<Dims> strides;
  for (const Layout& operand : operands) {
    Dims& steps = strides.emplace_back(broadcast_strides(operand, shape));
    for (int64_t axis = 0; axis < shape.size(); ++axis) {
      steps[axis] = shape[axis] == 1 ? 0 : steps[axis];
    }
  }
  // An insertion sort that looks past the axes on which no operand has an opinion.
  for (int64_t next = 1; next < axes.size(); ++next) {
    int64_t place = next;
    for (int64_t earlier = next - 1; earlier >= 0; --earlier) {
      const std::optional<bool> faster = moves_faster(strides, axes[next], axes[earlier]);
      if (faster == false) {
        break;
      }
      place = faster ? earlier : place;
    }
    std::rotate(axes.begin() + place, axes.begin() + next, axes.begin() + next + 1);
  }
  return axes;
}

void check_shape(const Dims& shape, Dtype dtype) {
  if (shape.size() > kMostAxes) {
    fail(ErrorKind::ValueError,
         "maximum supported dimension for an ndarray is currently {}, found {}", kMostAxes,
         shape.size());
  }
  int64_t bytes = element_size(dtype);
  for (const int64_t size : shape) {
    if (size < 0) {
      fail(ErrorKind::ValueError, "negative dimensions are not allowed");
    }
    if (__builtin_mul_overflow(bytes, std::max<int64_t>(size, 1), &bytes)) {
      fail(ErrorKind::ValueError,
           "array is too big; `arr.size * arr.dtype.itemsize` is larger than the maximum possible "
           "size.");
    }
  }
}

Tensor allocate(const Dims& shape, Dtype dtype, const Dims& axis_order) {
  check_shape(shape, dtype);
  return Tensor::allocate(shape, dense_strides(shape, axis_order), dtype);
}

Tensor allocate(const Dims& shape, Dtype dtype, Order order) {
  return allocate(shape, dtype, axes_in(order, shape.size()));
}

Tensor arranged(const Tensor& result, const Dims& axis_order) {
  const Dims strides = dense_strides(result.shape(), axis_order);
  if (walks_like(result.layout(), strides)) {
    return result.alias({result.shape(), strides, result.storage_offset()});
  }
  Tensor copy = allocate(result.shape(), result.dtype(), axis_order);
  kernels::copy(copy, result);
  return copy;
}

std::optional<Layout> reshaped(const Layout& layout, const Dims& shape, Order order) {
  check_shape(shape, Dtype::Bool);
  if (shape == layout.shape) {
    return layout;
  }
  if (is_dense_in(layout, order)) {
    return Layout{shape, dense_strides(shape, axes_in(order, shape.size())), layout.offset};
  }
  if (order == Order::C) {
    return reshaped_in_c_order(layout, shape);
  }
  std::optional<Layout> result = reshaped_in_c_order(transposed(layout), reversed(shape));
  if (!result) {
    return std::nullopt;
  }
  // In this order every axis of size 1 takes its stride from the group of axes after it.
  result = transposed(*result);
  const auto is_real = [](int64_t size) { return size != 1; };
  for (int64_t axis = 0; axis < shape.size(); ++axis) {
    const int64_t* next = std::find_if(shape.begin() + axis, shape.end(), is_real);
    result->strides[axis] = next != shape.end() ? result->strides[next - shape.begin()]
                                                : result->strides[axis - 1] * shape[axis - 1];
  }
  return result;
}

std::string shape_text(const Dims& shape) {
  std::string sizes;
  for (const int64_t size : shape) {
    if (size >= 0) {
      sizes += text("{}{}", sizes.empty() ? "" : ",", size);
    } else if (!sizes.empty()) {
      sizes += ",newaxis";
    }
  }
  return text("({}{})", sizes, shape.size() == 1 && !sizes.empty() ? "," : "");
}

std::optional<Dims> common_shape(std::span<const Dims> shapes) {
  Dims result;
  for (const Dims& shape : shapes) {
    if (result.empty()) {
      result = shape;
    } else if (!shape.empty() && shape != result) {
      BroadcastPlan plan = plan_broadcast(result, shape);
      if (plan.error) {
        return std::nullopt;
      }
      result = std::move(plan.result);
    }
  }
  return result;
}

std::string shapes_text(std::span<const Dims> shapes) {
  std::string result;
  for (const Dims& shape : shapes) {
    result += shape_text(shape) + " ";
  }
  return result;
}

Dims broadcast_operands(std::span<const Dims> shapes) {
  std::optional<Dims> shape = common_shape(shapes);
  if (!shape) {
    fail(ErrorKind::ValueError, "operands could not be broadcast together with shapes {}",
         shapes_text(shapes));
  }
  return *std::move(shape);
}

Dims broadcast_arguments(std::span<const Dims> shapes) {
  int64_t rank = 0;
  for (const Dims& shape : shapes) {
    rank = std::max(rank, shape.size());
  }
  Dims result = Dims::filled(rank, 1);
  for (int64_t axis = 0; axis < rank; ++axis) {
    std::size_t decided_by = 0;
    for (std::size_t index = 0; index < shapes.size(); ++index) {
      const int64_t own_axis = axis - rank + shapes[index].size();
      const int64_t size = own_axis < 0 ? 1 : shapes[index][own_axis];
      if (result[axis] == 1) {
        result[axis] = size;
        decided_by = index;
      } else if (size != 1 && size != result[axis]) {
        fail(ErrorKind::ValueError,
             "shape mismatch: objects cannot be broadcast to a single shape.  Mismatch is between "
             "arg {} with shape {} and arg {} with shape {}.",
             decided_by, tuple_text(shapes[decided_by]), index, tuple_text(shapes[index]));
      }
    }
  }
  return result;
}

}  // namespace stridelab::modules::numpy
