#include "tensor/core/node.h"

#include <utility>

namespace stridelab {
namespace {

// While the outermost ~Node runs, the nested ones leave their successors here.
thread_local std::vector<std::shared_ptr<Node>>* nodes_to_free = nullptr;

}  // namespace

Node::~Node() {
  std::vector<std::shared_ptr<Node>> queue;
  const bool outermost = nodes_to_free == nullptr;
  if (outermost) {
    nodes_to_free = &queue;
  }
  for (Edge& edge : next) {
    if (edge.node) {
      nodes_to_free->push_back(std::move(edge.node));
    }
  }
  if (inner) {
    nodes_to_free->push_back(std::move(inner));
  }
  // Saved inputs point at the same successors, which the queue now keeps alive.
  saved.clear();
  if (outermost) {
    while (!queue.empty()) {
      const std::shared_ptr<Node> last = std::move(queue.back());
      queue.pop_back();
    }
    nodes_to_free = nullptr;
  }
}

AutogradState& autograd_state(const Tensor& tensor) {
  std::shared_ptr<AutogradState>& state = tensor.impl().autograd;
  if (!state) {
    state = std::make_shared<AutogradState>();
  }
  return *state;
}

}  // namespace stridelab
