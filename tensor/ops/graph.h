#pragma once

// How an op records its derivative:
//
//   Tensor result = ...;  // from kernels, or from other ops under NoGrad
//   if (needs_graph(a, b)) {
//     record(result, {"MulBackward0", {a, b}, {a, b}, [](const Backward& step) -> Gradients {
//       return {step.needs(0) ? step.grad() * step.saved(1) : Tensor(), ...};
//     }});
//   }
//
// Formulas use public ops, so that they can be differentiated again. The engine sums each gradient
// back to its input's shape and casts it to its dtype and device.

#include <memory>
#include <string>
#include <vector>

#include "tensor/core/context.h"
#include "tensor/core/node.h"

namespace stridelab {

// What a derivative formula can ask for.
class Backward {
 public:
  Backward(std::shared_ptr<Node> node, Gradients grads, std::vector<bool> needed);

  // The gradient of a forward result; zeros if none arrived for it.
  Tensor grad(int output = 0) const;
  bool needs(int input) const { return needed_[static_cast<std::size_t>(input)]; }

  // Raises PyTorch's errors if it was freed or has been changed in place since.
  Tensor saved(int index) const;

  const std::shared_ptr<Node>& node() const { return node_; }
  const std::vector<bool>& needed() const { return needed_; }

 private:
  std::shared_ptr<Node> node_;
  Gradients grads_;
  std::vector<bool> needed_;
};

namespace ops {

struct Derivative {
  std::string name;  // PyTorch's grad_fn
  Tensors inputs;    // one entry of next_functions each
  // Exactly what PyTorch saves, since that decides which in-place changes are errors. Results may
  // be listed, and an undefined entry holds a place. The function itself must capture no Tensor.
  Tensors saved;
  BackwardFunction backward;
};

template <class... Inputs>
bool needs_graph(const Inputs&... inputs) {
  return (inputs.requires_grad() || ...) && context().grad_enabled;
}
bool needs_graph(const Tensors& inputs);

// Results that are not floating point stay outside the graph.
void record(const Tensor& result, Derivative derivative);
void record_all(const Tensors& results, Derivative derivative);

// For an op that has changed `self`, after end_write. inputs[0] is `self`. Saving `self` saves
// the result, so a formula that needs the old value saves a clone taken before the write.
void record_inplace(const Tensor& self, Derivative derivative);

// The name of a node as error messages give it: Sigmoid for SigmoidBackward0.
std::string forward_name(const Node& node);

// The node that made the tensor, or null for a leaf. Renews that of a view whose base has changed.
std::shared_ptr<Node> grad_fn(const Tensor& tensor);

// Where the tensor's gradient goes: its grad_fn, a leaf's AccumulateGrad, or nowhere.
Edge gradient_edge(const Tensor& tensor);

}  // namespace ops
}  // namespace stridelab
