#pragma once

// The header and the footer around a diagram.

#include <cstdint>
#include <vector>

#include "tensor/explain/lines.h"
#include "ui/scene/frame.h"
#include "ui/scene/typesetter.h"

namespace stridelab::scene {

// What else could be shown in the place of the current diagram.
struct Choices {
  const explain::Line* line = nullptr;  // none in the playground
  size_t visit = 0;
  size_t moment = 0;
  std::vector<explain::DiagramKind> diagrams;
  bool playing = false;
};

float page_margin(float width);

Picture header(const Typesetter& type, const Frame& frame, const Choices& choices, float width);

// Its height is the same for all steps whose sentences are of ordinary length.
Picture footer(const Typesetter& type, const Frame& frame, bool playing, float width);
float usual_footer_height(float width);

}  // namespace stridelab::scene
