#pragma once

// Seeded tensors with awkward layouts, for tests against a naive index loop.

#include <algorithm>
#include <random>

#include "tensor/core/tensor.h"

namespace stridelab::testing {

template <class Visitor>
void for_each_index(const Dims& shape, Visitor visit) {
  for (int64_t position = 0; position < product(shape); ++position) {
    visit(unravel(position, shape));
  }
}

class RandomTensors {
 public:
  explicit RandomTensors(unsigned seed) : engine_(seed) {}

  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }

  double real(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_()) / std::mt19937::max();
  }

  Dtype dtype() { return static_cast<Dtype>(between(0, kDtypeCount - 1)); }

  // Up to four axes. Now and then one is long enough to cross a kernel's tiles.
  Dims shape() {
    Dims sizes;
    for (int64_t rank = between(0, 4); rank > 0; --rank) {
      sizes.push_back(between(1, 4));
    }
    if (!sizes.empty() && sizes.size() < 4 && between(0, 3) == 0) {
      sizes[between(0, sizes.size() - 1)] = between(5, sizes.size() == 3 ? 70 : 600);
    }
    return sizes;
  }

  // A shape that broadcasts to `shape`.
  Dims narrower(const Dims& shape) {
    Dims sizes = shape.slice(between(0, shape.size()) / 2, shape.size());
    for (int64_t& size : sizes) {
      size = between(0, 3) == 0 ? 1 : size;
    }
    return sizes;
  }

  // Whole numbers from 0 to 5, which every dtype holds exactly. The axes come in any order, and
  // may have gaps or run backwards.
  Tensor view(const Dims& shape, Dtype dtype) {
    Dims order = Dims::iota(shape.size());
    if (between(0, 1) == 0) {
      std::shuffle(order.begin(), order.end(), engine_);
    } else {
      std::reverse(order.begin(), order.end());
    }
    Layout layout{shape, Dims::filled(shape.size(), 0), between(0, 3)};
    int64_t span = 1;
    for (const int64_t axis : order) {
      const int64_t stride = span * (between(0, 4) == 0 ? 2 : 1);
      const bool backwards = between(0, 5) == 0;
      layout.strides[axis] = backwards ? -stride : stride;
      layout.offset += backwards ? stride * (shape[axis] - 1) : 0;
      span = stride * shape[axis];
    }
    const Tensor cells = Tensor::allocate({span + 3}, dtype);
    for (int64_t position = 0; position < cells.numel(); ++position) {
      cells.set({position}, between(0, 5));
    }
    return cells.alias(layout);
  }

  Tensor uniform(const Dims& shape, double low, double high) {
    Tensor result = Tensor::allocate(shape, Dtype::Float64);
    std::generate_n(result.data<double>(), result.numel(), [&] { return real(low, high); });
    return result;
  }

 private:
  std::mt19937 engine_;
};

}  // namespace stridelab::testing
