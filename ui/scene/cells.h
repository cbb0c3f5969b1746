#pragma once

// What the grids of tensors and the rows of storages have in common.

#include <algorithm>

#include "ui/scene/frame.h"
#include "ui/scene/widgets.h"

namespace stridelab::scene {

// How tightly a body is drawn. The roomiest that fits the canvas is used.
struct Density {
  float cell_height = 0;
  float font_size = 0;
  int64_t most_rows = 0;
  explain::Precision precision = explain::Precision::Usual;

  bool is_roomy() const { return cell_height > 40; }
  float note_size() const { return is_roomy() ? 14 : 12; }
};

inline constexpr float kCellGap = 3;

inline constexpr float kIndexHeight = 17;
inline constexpr float kScrubberRoom = 14;

// Draws the cells of one figure, and the controls that move through them.
class CellPainter {
 public:
  CellPainter(const Typesetter& type, const Frame& frame, int figure, const Density& density);

  const explain::Figure& figure() const { return figure_; }
  const Dims& anchor() const { return anchor_; }

  // Wide enough for the values and for the indices above them, whatever part is on show.
  float width() const { return width_; }
  void widen(float width) { width_ = std::max(width_, width); }
  float index_width(int64_t axis) const;

  // Returns whether this is the figure's linked cell.
  bool draw(Picture& picture, const Dims& index, Rect rect) const;

  void draw_index(Picture& picture, int64_t axis, int64_t index, Rect rect) const;
  void draw_ellipsis(Picture& picture, Rect rect, Point direction) const;

  // Pins the cell that differs from the anchor by `index` on `axis`.
  Control jump(std::string_view id_prefix, int64_t axis, std::string_view id_suffix,
               int64_t index) const;

  // Makes the ellipsis in `slot` of a window a button.
  void add_ellipsis_button(Picture& picture, Rect rect, int64_t axis, const Dims& slots,
                           int64_t slot) const;

  // A track that stands for a whole axis. It runs down if the rectangle is taller than wide.
  void draw_scrubber(Picture& picture, Rect track, int64_t axis) const;

 private:
  bool is_lit(const Dims& index, int64_t position) const;
  bool is_visited(int64_t position) const;
  Box background(const Dims& index, int64_t position) const;

  const Typesetter& type_;
  const Frame& frame_;
  int number_;
  const explain::Figure& figure_;
  const explain::Link* link_;
  std::string id_;
  Dims anchor_;
  explain::Precision precision_;
  float font_size_;
  float index_size_;
  float width_ = 0;
  bool shows_values_ = true;
};

}  // namespace stridelab::scene
