#pragma once

#include <vector>

#include "tensor/explain/diagram.h"

namespace stridelab::explain {

// The axis that moved on to reach `index`, which is not the first cell. Later axes have restarted.
int64_t moved_axis(const Dims& index);

// The cells that a walk stops at, by their rank in reading order: all cells of a small tensor.
// Of a large one: the first few, those on both sides of each axis's first move, and the last.
Dims walk_stops(const Dims& shape);

// Adds steps that walk a figure of the last stage, each saying how the storage position moved.
void add_reading_walk(Diagram& diagram, int figure);

// Where a figure's reading order goes in the storage, and whether that makes it contiguous.
Message reading_order_summary(const Figure& figure);

}  // namespace stridelab::explain
