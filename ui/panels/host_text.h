#pragma once

#include "ui/scene/scene.h"

namespace stridelab::panels {

// Measures and draws the labels that Fonts does not cover, such as Bangla and Arabic names, which
// need shaping. On the web the browser does it.
class HostText : public scene::TextMeasurer {
 public:
  // `origin` is the left end of the baseline. It and `clip` are in the panel's device pixels.
  virtual void draw(const scene::Label& label, scene::Point origin, const scene::Rect& clip) = 0;
};

}  // namespace stridelab::panels
