#pragma once

#include <optional>

#include "ui/scene/cells.h"

namespace stridelab::scene {

struct StorageStrip {
  Picture picture;
  float natural_width = 0;     // of the whole storage in one row
  std::optional<Point> inlet;  // where lines from the views end: above the linked cell
};

// A flat storage, with the jumps of the walked view as arcs under it.
StorageStrip storage_strip(const Typesetter& type, const Frame& frame, int figure,
                           const Density& density, float max_width);

}  // namespace stridelab::scene
