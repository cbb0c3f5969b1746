#pragma once

// A diagram as plain data, in CSS pixels. A painter draws the primitives in order and turns the
// pointer's position into the actions of the regions.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "ui/scene/action.h"

namespace stridelab::scene {

struct Point {
  float x = 0;
  float y = 0;
};

struct Rect {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  float right() const { return x + width; }
  float bottom() const { return y + height; }
  Point center() const { return {x + width / 2, y + height / 2}; }
  bool contains(Point point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }
};

// Not premultiplied. The default is transparent, which means "do not draw".
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;

  bool operator==(const Color&) const = default;
};

// Drawn in this order: fill, hatching, outline.
struct Box {
  Rect rect;
  float radius = 0;
  Color fill;
  Color outline;  // centred on the edge
  float outline_width = 1;
  bool dashed = false;
  Color hatch;  // thin diagonal lines, 6 px apart, kept inside the box
};

// Inter Regular, Inter SemiBold and JetBrains Mono, without ligatures.
enum class Font : std::uint8_t { Sans, Bold, Mono };
enum class Align : std::uint8_t { Left, Center, Right };

// One line of text. The scene has already wrapped and shortened it.
struct Label {
  Point anchor;  // x as `align` says; y is the middle of a digit's height
  std::string text;
  Font font = Font::Sans;
  float size = 14;  // the em size, as in CSS: a whole number from 10 to 22
  Align align = Align::Left;
  Color color;
};

// A polyline or a filled convex polygon. Curves, arrowheads and icons are made of these.
struct Path {
  std::vector<Point> points;  // clockwise on the screen when filled
  Color color;
  float width = 1;
  bool filled = false;
};

using Primitive = std::variant<Box, Label, Path>;

struct Region {
  std::string id;  // stable and readable: `cell:b:2,1`, `storage:0:5`, `step:next`
  Rect rect;
  std::string description;  // for a screen reader
  Action click;
  Action hover;  // ActionKind::Unpoint for anything but a cell
};

// A band of the scene, with coordinates that start at its own top left corner.
struct Layer {
  float height = 0;
  std::vector<Primitive> primitives;
  std::vector<Region> regions;

  const Region* region_at(Point point) const;
};

// The header stays at the top of the canvas and the footer at its bottom. The body scrolls between.
struct Scene {
  float width = 0;
  Color background;
  Layer header;
  Layer body;
  Layer footer;
  std::optional<Rect> focus;  // in the body; scroll it into view whenever it changes
};

// Implemented by whoever draws the text.
class TextMeasurer {
 public:
  virtual ~TextMeasurer() = default;
  virtual float width(std::string_view text, Font font, float size) const = 0;
};

enum class ThemeKind : std::uint8_t { Light, Dark };

struct Viewport {
  float width = 800;
  float height = 620;  // cells shrink so that the body fits if it can
  ThemeKind theme = ThemeKind::Light;
};

}  // namespace stridelab::scene
