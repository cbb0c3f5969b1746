#pragma once

#include <vector>

#include "ui/scene/cells.h"

namespace stridelab::scene {

struct CardRoom {
  float max_width = 0;
  float fair_width = 0;  // its share beside its neighbours, which it passes only to avoid eliding
};

struct TensorCard {
  Picture picture;

  // The start of a line from the linked cell down to the card's edge, between the other cells.
  std::vector<Point> lead;

  float natural_width = 0;  // without the room that centres an operand's cells
};

// A tensor's name, shape, strides and cells. Its size does not depend on the current cell.
TensorCard tensor_card(const Typesetter& type, const Frame& frame, int figure,
                       const Density& density, CardRoom room);

}  // namespace stridelab::scene
