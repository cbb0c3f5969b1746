#include "tensor/base/error.h"
#include "tensor/core/observer.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/reduce.h"
#include "tensor/ops/view_base.h"
#include "tensor/ops/views.h"
#include "tensor/rules/broadcast.h"
#include "tensor/rules/reshape.h"

namespace stridelab::ops {
namespace {

Tensor reshaped(Tensor result, const Tensor& input, const char* node_name) {
  return with_derivative(
      std::move(result), input, node_name,
      [shape = input.shape()](const Tensor& grad) { return reshape(grad, shape); });
}

Layout viewed_layout(const Tensor& input, const Dims& requested) {
  Dims shape = infer_shape(requested, input.numel());
  ViewPlan plan = plan_view(input.layout(), shape);
  if (!plan.strides) {
    fail("{}", kViewError);
  }
  return {std::move(shape), std::move(*plan.strides), input.storage_offset()};
}

Tensor without_unit_axes(const Tensor& input, const Dims& axes, const char* node_name) {
  Layout layout{{}, {}, input.storage_offset()};
  Dims removed;
  for (int64_t axis = 0; axis < input.dim(); ++axis) {
    if (input.shape()[axis] == 1 && axes.contains(axis)) {
      removed.push_back(axis);
    } else {
      layout.shape.push_back(input.shape()[axis]);
      layout.strides.push_back(input.strides()[axis]);
    }
  }
  return with_derivative(make_view(input, std::move(layout)), input, node_name,
                         [removed](Tensor grad) {
                           for (const int64_t axis : removed) {
                             grad = unsqueeze(grad, axis);
                           }
                           return grad;
                         });
}

// The layout of the same bytes when the last axis is cut into elements of another size.
Layout recut_layout(const Tensor& input, Dtype dtype) {
  const std::string purpose = text("to view {} as {} (different element sizes)",
                                   scalar_type_name(input.dtype()), scalar_type_name(dtype));
  if (input.dim() == 0) {
    fail("self.dim() cannot be 0 {}", purpose);
  }
  const int64_t old_bytes = element_size(input.dtype());
  const int64_t new_bytes = element_size(dtype);
  const auto rescale = [&](int64_t& value, std::string_view what) {
    if (value * old_bytes % new_bytes != 0) {
      fail("self.{} must be divisible by {} {}, but got {}", what, new_bytes / old_bytes, purpose,
           value);
    }
    value = value * old_bytes / new_bytes;
  };
  Layout layout = input.layout();
  rescale(layout.shape.back(), "size(-1)");
  rescale(layout.offset, "storage_offset()");
  if (layout.strides.back() != 1) {
    fail("self.stride(-1) must be 1 {}, but got {}", purpose, layout.strides.back());
  }
  for (int64_t axis = 0; axis < layout.rank() - 1; ++axis) {
    rescale(layout.strides[axis], text("stride({})", axis));
  }
  return layout;
}

}  // namespace

Tensor view(const Tensor& input, const Dims& shape) {
  report_rule(ShapeRule::View, shape, input);
  return reshaped(make_view(input, viewed_layout(input, shape)), input, "ViewBackward0");
}

Tensor unsafe_view(const Tensor& input, const Dims& shape) {
  return reshaped(Tensor::over(input.impl().storage, viewed_layout(input, shape), input.dtype()),
                  input, "UnsafeViewBackward0");
}

Tensor view_as_dtype(const Tensor& input, Dtype dtype) {
  const bool same_size = element_size(dtype) == element_size(input.dtype());
  Tensor result = input.alias(same_size ? input.layout() : recut_layout(input, dtype));
  result.impl().dtype = dtype;
  return result;
}

Tensor reshape(const Tensor& input, const Dims& shape) {
  report_rule(ShapeRule::Reshape, shape, input);
  const Dims sizes = infer_shape(shape, input.numel());
  ViewPlan plan = plan_view(input.layout(), sizes);
  if (!plan.strides) {
    return unsafe_view(clone(input, MemoryFormat::Contiguous), sizes);
  }
  return reshaped(make_view(input, {sizes, std::move(*plan.strides), input.storage_offset()}),
                  input, input.is_contiguous() ? "ViewBackward0" : "ReshapeAliasBackward0");
}

Tensor flatten(const Tensor& input, int64_t start_dim, int64_t end_dim) {
  const int64_t first = wrap_dim(start_dim, input.dim());
  const int64_t last = wrap_dim(end_dim, input.dim());
  if (first > last) {
    fail("flatten() has invalid args: start_dim cannot come after end_dim");
  }
  if (input.dim() == 0) {
    return reshape(input, {1});
  }
  if (first == last) {
    return input;
  }
  Dims shape = input.shape().slice(0, first);
  shape.push_back(product(input.shape().slice(first, last + 1)));
  shape.append(input.shape().slice(last + 1, input.dim()));
  return reshape(input, shape);
}

Tensor unflatten(const Tensor& input, int64_t dim, const Dims& sizes) {
  const int64_t axis = wrap_dim(dim, input.dim());
  if (sizes.empty()) {
    fail("unflatten: sizes must be non-empty");
  }
  Dims shape = input.shape().slice(0, axis);
  try {
    shape.append(infer_shape(sizes, input.size(axis)));
  } catch (const Error& error) {
    if (error.message().starts_with("shape '")) {
      fail(
          "unflatten: Provided sizes {} don't multiply up to the size of dim {} ({}) in the input "
          "tensor",
          list_text(sizes), axis, input.size(axis));
    }
    fail("unflatten got an unexpected error:\n{}", error.message());
  }
  shape.append(input.shape().slice(axis + 1, input.dim()));
  return view(input, shape);
}

Tensor squeeze(const Tensor& input) {
  return without_unit_axes(input, Dims::iota(input.dim()), "SqueezeBackward0");
}

Tensor squeeze(const Tensor& input, int64_t dim) {
  return without_unit_axes(input, {wrap_dim(dim, input.dim())}, "SqueezeBackward1");
}

Tensor squeeze_dims(const Tensor& input, const Dims& dims) {
  return without_unit_axes(input, wrap_dims(dims, input.dim()), "SqueezeBackward2");
}

Tensor unsqueeze(const Tensor& input, int64_t dim) {
  const int64_t axis = wrap_dim(dim, input.dim() + 1);
  Layout layout = input.layout();
  layout.strides.insert(axis, axis < input.dim() ? layout.shape[axis] * layout.strides[axis] : 1);
  layout.shape.insert(axis, 1);
  return with_derivative(make_view(input, std::move(layout)), input, "UnsqueezeBackward0",
                         [axis](const Tensor& grad) { return squeeze(grad, axis); });
}

Tensor expand(const Tensor& input, const Dims& sizes) {
  if (sizes.size() < input.dim()) {
    fail(
        "expand({}{{{}}}, size={}): the number of sizes provided ({}) must be greater or equal to "
        "the number of dimensions in the tensor ({})",
        input.type_name(), list_text(input.shape()), list_text(sizes), sizes.size(), input.dim());
  }
  return with_derivative(
      make_view(input, expand_layout(input.layout(), sizes)), input, "ExpandBackward0",
      [shape = input.shape()](const Tensor& grad) { return sum_to_shape(grad, shape); });
}

Tensors broadcast_tensors(const Tensors& inputs) {
  if (inputs.size() == 2) {
    report_rule(ShapeRule::Broadcast, {}, inputs[0], inputs[1]);
  }
  Dims shape;
  for (const Tensor& input : inputs) {
    shape = broadcast_shapes(shape, input.shape());
  }
  Tensors results;
  for (const Tensor& input : inputs) {
    results.push_back(input.shape() == shape ? input : expand(input, shape));
  }
  return results;
}

}  // namespace stridelab::ops
