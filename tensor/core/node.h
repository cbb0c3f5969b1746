#pragma once

// The autograd graph's data. ops/graph.h builds it and autograd/ runs it.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tensor/core/tensor.h"

namespace stridelab {

struct Node;
class Backward;

// One gradient per input. An undefined one means "none".
using Gradients = Tensors;
using BackwardFunction = std::function<Gradients(const Backward&)>;

// Sees a gradient on its way; a defined result replaces it.
using GradientHook = std::function<Tensor(const Tensor&)>;

struct Edge {
  std::shared_ptr<Node> node;  // null for an input that needs no gradient
  int output = 0;              // which of that node's forward results
};

// What the gradient of one forward result must look like, and who wants to see it.
struct GradientSlot {
  Dims shape;
  Dtype dtype = Dtype::Float32;
  Device device;
  std::vector<std::shared_ptr<GradientHook>> hooks;
  std::weak_ptr<TensorImpl> retained_by;
};

struct SavedTensor {
  Tensor tensor;
  int64_t version = 0;
  // A result of the node itself is kept without its graph, which would be a cycle.
  int own_output = -1;
};

struct Node {
  Node() = default;
  ~Node();  // frees a chain of any length without recursion
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;

  std::string name;
  int64_t sequence = 0;  // later nodes run first
  std::vector<Edge> next;
  std::vector<GradientSlot> slots;
  std::vector<SavedTensor> saved;
  bool saved_were_freed = false;
  BackwardFunction backward;
  Tensor variable;              // only in AccumulateGrad: the leaf
  std::shared_ptr<Node> inner;  // only in CopySlices: the in-place op on the view
  void* face = nullptr;         // the script's object for this node, while it lives
};

// Why a view cannot be changed in place while gradients are recorded.
enum class ViewOrigin : std::uint8_t { Ordinary, NoGradMode, InferenceMode, MultipleOutputs };

struct AutogradState {
  bool requires_grad = false;  // set on leaves only
  bool retains_grad = false;
  std::shared_ptr<Node> grad_fn;
  int output = 0;
  Tensor grad;
  std::weak_ptr<Node> accumulator;
  std::vector<std::shared_ptr<GradientHook>> leaf_hooks;

  Tensor base;  // of a view; never itself a view
  ViewOrigin view_origin = ViewOrigin::Ordinary;
  int64_t grad_fn_version = 0;  // a view's grad_fn is out of date once the version has moved on
};

// The tensor's state, made on first use.
AutogradState& autograd_state(const Tensor& tensor);

}  // namespace stridelab
