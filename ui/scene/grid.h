#pragma once

#include "ui/scene/tensor_card.h"

namespace stridelab::scene {

// The cells of a tensor of any rank. The last axis runs across and the one before it down. Earlier
// axes are stacked while there is room, and the rest choose a slice. Long axes are elided.
TensorCard tensor_grid(const Typesetter& type, const CellPainter& cells, const Density& density,
                       CardRoom room);

}  // namespace stridelab::scene
