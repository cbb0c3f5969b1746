#pragma once

// The CPU walks a loop plan in tiles: pieces of its first two axes. Short rows share a tile.

#include <array>
#include <cstddef>

#include "tensor/kernels/loop_plan.h"

namespace stridelab::kernels::cpu {

inline constexpr int kTileCells = 512;

// One operand's part of a tile.
struct TileView {
  std::byte* data = nullptr;
  Dtype dtype = Dtype::Float32;
  std::ptrdiff_t column_stride = 0;  // in bytes
  std::ptrdiff_t row_stride = 0;
};

struct TileSize {
  int64_t columns = 0;
  int64_t rows = 0;

  int64_t cells() const { return columns * rows; }
  bool operator==(const TileSize&) const = default;
};

// for (TileWalk walk(plan, kTileCells); !walk.done(); walk.advance()) { ... }
class TileWalk {
 public:
  TileWalk(const LoopPlan& plan, int64_t most_cells);

  bool done() const { return done_; }
  void advance();

  TileSize size() const { return size_; }
  const TileView& view(int operand) const { return views_[operand]; }

 private:
  void move(int64_t axis, int64_t distance);
  void measure();

  const LoopPlan& plan_;
  TileSize largest_;
  TileSize size_;
  std::array<TileView, kMaxOperands> views_;
  Dims index_;
  int64_t cells_since_poll_ = 0;
  bool done_ = false;
};

// Room for one tile of any dtype.
class TileBuffer {
 public:
  std::byte* data() { return bytes_; }
  TileView view(Dtype dtype, TileSize size);

 private:
  alignas(16) std::byte bytes_[kTileCells * sizeof(double)];
};

bool is_dense(const TileView& view, TileSize size);

// Copies a tile, converting as `Tensor.to` does. With two dtypes it holds kTileCells at most.
void transfer(const TileView& target, const TileView& source, TileSize size);

// Calls poll() about once for every million cells that are counted.
void count_work(int64_t& cells_since_poll, int64_t cells);

}  // namespace stridelab::kernels::cpu
