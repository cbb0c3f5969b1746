#pragma once

#include <vector>

#include "ui/scene/cells.h"

namespace stridelab::scene {

struct CardRoom {
  float max_width = 0;
  float fair_width = 0;  // its share beside its neighbours, which it passes only to avoid eliding
};

struct Grid {
  Picture picture;
  float cells_top = 0;

  // The start of a line from the linked cell down to the grid's edge, between the other cells.
  std::vector<Point> lead;
};

// The cells of a tensor of any rank. The last axis runs across and the one before it down. Earlier
// axes are stacked while there is room, and the rest choose a slice. Long axes are elided.
Grid tensor_grid(const Typesetter& type, const CellPainter& cells, const Density& density,
                 CardRoom room);

}  // namespace stridelab::scene
