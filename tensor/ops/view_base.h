#pragma once

// What the view ops and autograd's handling of views share.

#include <functional>
#include <string>

#include "tensor/ops/graph.h"

namespace stridelab::ops {

// An alias that knows its base. The caller records its node.
Tensor make_view(const Tensor& input, Layout layout, ViewOrigin origin = ViewOrigin::Ordinary);

// Records a node whose derivative needs nothing but the gradient.
template <class Formula>
Tensor with_derivative(Tensor result, const Tensor& input, const char* name, Formula formula) {
  if (needs_graph(input)) {
    record(result, {name, {input}, {}, [formula](const Backward& step) -> Gradients {
                      return {formula(step.grad())};
                    }});
  }
  return result;
}

// The gradient for a tensor laid out as `input`, given that of a view laid out as `view`.
Tensor as_strided_gradient(const Tensor& grad, const Layout& input, const Layout& view);

// Zeros of `shape`, with `part` in the cells that `take_part` selects: the derivative of taking it.
using PartTaker = std::function<Tensor(const Tensor&)>;
Tensor embed_in_zeros(const Tensor& part, const Dims& shape, const PartTaker& take_part,
                      const char* node_name);

// Raises if autograd cannot follow an in-place change to this view, or (`direct` false) to its
// base.
void check_view_can_change(const Tensor& view, bool direct);

}  // namespace stridelab::ops
