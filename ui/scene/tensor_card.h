#pragma once

#include <vector>

#include "ui/scene/cells.h"

namespace stridelab::scene {

struct TensorCard {
  Picture picture;

  // The start of a line from the linked cell down to the card's edge, between the other cells.
  std::vector<Point> lead;
};

// A tensor's name, shape, strides and cells. Its size does not depend on the current cell.
TensorCard tensor_card(const Typesetter& type, const Frame& frame, int figure,
                       const Density& density, float max_width);

}  // namespace stridelab::scene
