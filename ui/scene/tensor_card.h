#pragma once

#include <algorithm>
#include <vector>

#include "ui/scene/grid.h"

namespace stridelab::scene {

// A tensor's name and strides over its cells. Its size does not depend on the current cell.
struct TensorCard {
  Picture heading;
  Grid grid;
  float grid_top = 0;

  float width() const { return std::max(heading.width, grid.picture.width); }
  float height() const { return grid_top + grid.picture.height; }
  Picture assemble(float grid_left = 0) &&;
};

TensorCard tensor_card(const Typesetter& type, const Frame& frame, int figure,
                       const Density& density, CardRoom room);

// For cards in one row: puts their first rows of cells at one height.
void align_cells(std::vector<TensorCard>& cards);

}  // namespace stridelab::scene
