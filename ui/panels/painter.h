#pragma once

#include <imgui.h>

#include "ui/panels/fonts.h"
#include "ui/panels/host_text.h"
#include "ui/scene/scene.h"

namespace stridelab::panels {

// Turns a scene's primitives into ImGui's triangles. ImGui works in device pixels here, so that
// straight edges and baselines fall on whole pixels at any pixel ratio.
class Painter {
 public:
  // `origin` is where the primitives' (0, 0) lies, in device pixels.
  Painter(ImDrawList& list, const Fonts& fonts, HostText& host_text, ImVec2 origin, float ratio)
      : list_(list), fonts_(fonts), host_text_(host_text), origin_(origin), ratio_(ratio) {}

  void operator()(const scene::Box& box) const;
  void operator()(const scene::Label& label) const;
  void operator()(const scene::Path& path) const;

 private:
  ImVec2 place(scene::Point point) const;
  ImVec2 snap(scene::Point point) const;
  ImVec2 snap_line(scene::Point point, float thickness) const;
  float whole_thickness(float width) const;
  void hatch(const scene::Box& box) const;
  void outline(const scene::Box& box) const;
  void stroke_dashed(ImU32 color, float thickness) const;

  ImDrawList& list_;
  const Fonts& fonts_;
  HostText& host_text_;
  ImVec2 origin_;
  float ratio_;
};

}  // namespace stridelab::panels
