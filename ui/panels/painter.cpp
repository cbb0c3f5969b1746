#include "ui/panels/painter.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace stridelab::panels {
namespace {

constexpr float kHatchSpacing = 6;
constexpr float kDashLength = 4;
constexpr float kDashPeriod = 7;
constexpr float kDigitHeightPerEm = 0.73F;  // in Inter and in JetBrains Mono

ImU32 packed(scene::Color color) {
  return IM_COL32(color.red, color.green, color.blue, color.alpha);
}

bool is_rectilinear(const std::vector<scene::Point>& points) {
  const auto slanted = [](scene::Point from, scene::Point to) {
    return from.x != to.x && from.y != to.y;
  };
  return std::ranges::adjacent_find(points, slanted) == points.end();
}

// How much of a label's width lies to the left of its anchor.
float share_before_anchor(scene::Align align) {
  if (align == scene::Align::Left) {
    return 0;
  }
  return align == scene::Align::Center ? 0.5F : 1;
}

}  // namespace

void Painter::operator()(const scene::Box& box) const {
  const scene::Rect& rect = box.rect;
  list_.AddRectFilled(snap({rect.x, rect.y}), snap({rect.right(), rect.bottom()}), packed(box.fill),
                      box.radius * ratio_);
  if (box.hatch.alpha != 0) {
    hatch(box);
  }
  if (box.outline.alpha != 0) {
    outline(box);
  }
}

void Painter::operator()(const scene::Label& label) const {
  const bool covered = fonts_.covers(label.text, label.font);
  const float width = covered ? fonts_.width(label.text, label.font, label.size)
                              : host_text_.width(label.text, label.font, label.size);
  const ImVec2 origin = snap({label.anchor.x - width * share_before_anchor(label.align),
                              label.anchor.y + label.size * kDigitHeightPerEm / 2});
  if (covered) {
    fonts_.draw(list_, label, origin, packed(label.color));
    return;
  }
  const ImVec2 corner = list_.GetClipRectMin();
  const ImVec2 size = list_.GetClipRectMax() - corner;
  host_text_.draw(label, {origin.x, origin.y}, {corner.x, corner.y, size.x, size.y});
}

void Painter::operator()(const scene::Path& path) const {
  const bool crisp = !path.filled && is_rectilinear(path.points);
  const float thickness = crisp ? whole_thickness(path.width) : path.width * ratio_;
  for (const scene::Point point : path.points) {
    list_.PathLineToMergeDuplicate(crisp ? snap_line(point, thickness) : place(point));
  }
  if (path.filled) {
    list_.PathFillConvex(packed(path.color));
  } else {
    list_.PathStroke(packed(path.color), ImDrawFlags_None, thickness);
  }
}

ImVec2 Painter::place(scene::Point point) const {
  return origin_ + ImVec2(point.x, point.y) * ratio_;
}

ImVec2 Painter::snap(scene::Point point) const {
  const ImVec2 exact = place(point);
  return {std::round(exact.x), std::round(exact.y)};
}

// A line of odd thickness is sharp when it runs through the middles of pixels.
ImVec2 Painter::snap_line(scene::Point point, float thickness) const {
  const float shift = std::fmod(thickness, 2.0F) / 2;
  return snap(point) + ImVec2(shift, shift);
}

float Painter::whole_thickness(float width) const {
  return std::max(1.0F, std::round(width * ratio_));
}

void Painter::hatch(const scene::Box& box) const {
  // A third of the radius keeps the lines' ends inside the rounded corners.
  const float inset = box.radius / 3;
  const float width = box.rect.width - 2 * inset;
  const float height = box.rect.height - 2 * inset;
  const auto inside = [&](float x, float y) {
    return place({box.rect.x + inset + x, box.rect.y + inset + y});
  };
  const int count = static_cast<int>((width + height) / kHatchSpacing);
  for (int line = 1; line <= count; ++line) {
    const float sum = static_cast<float>(line) * kHatchSpacing;  // x + y along this line
    const float right = std::min(sum, width);
    const float bottom = std::min(sum, height);
    list_.AddLine(inside(sum - bottom, bottom), inside(right, sum - right), packed(box.hatch),
                  ratio_);
  }
}

void Painter::outline(const scene::Box& box) const {
  const scene::Rect& rect = box.rect;
  const float thickness = whole_thickness(box.outline_width);
  list_.PathRect(snap_line({rect.x, rect.y}, thickness),
                 snap_line({rect.right(), rect.bottom()}, thickness), box.radius * ratio_);
  if (box.dashed) {
    stroke_dashed(packed(box.outline), thickness);
  } else {
    list_.PathStroke(packed(box.outline), ImDrawFlags_Closed, thickness);
  }
}

// Strokes the draw list's current path as a closed, dashed line.
void Painter::stroke_dashed(ImU32 color, float thickness) const {
  const std::vector<ImVec2> corners(list_._Path.begin(), list_._Path.end());
  list_.PathClear();
  const float period = kDashPeriod * ratio_;
  float dash_start = 0;  // measured from the start of the current side
  ImVec2 from = corners.back();
  for (const ImVec2 to : corners) {
    const float length = std::hypot(to.x - from.x, to.y - from.y);
    const auto along = [&](float distance) {
      return from + (to - from) * std::clamp(distance / length, 0.0F, 1.0F);
    };
    while (length > 0 && dash_start < length) {
      const float dash_end = dash_start + kDashLength * ratio_;
      list_.PathLineToMergeDuplicate(along(dash_start));
      list_.PathLineToMergeDuplicate(along(dash_end));
      if (dash_end > length) {
        break;  // the dash goes on around the corner
      }
      list_.PathStroke(color, ImDrawFlags_None, thickness);
      dash_start += period;
    }
    dash_start -= length;
    from = to;
  }
  list_.PathStroke(color, ImDrawFlags_None, thickness);
}

}  // namespace stridelab::panels
