#include "ui/scene/grid.h"

#include <algorithm>
#include <cmath>

#include "ui/scene/window.h"

namespace stridelab::scene {
namespace {

constexpr int64_t kElidedRows = 7;
constexpr int64_t kElidedColumns = 8;
constexpr int64_t kMostColumns = 24;
constexpr int64_t kMostLabelledAxes = 4;
constexpr float kPageGap = 7;
constexpr int64_t kShortestScrubbedSlicer = 9;

struct Row {
  Dims index;  // complete but for the last axis
  bool is_ellipsis = false;
  int64_t first_changed_axis = 0;  // labels are written from this axis on
};

class GridPainter {
 public:
  GridPainter(const Typesetter& type, const CellPainter& cells, const Density& density,
              float max_width)
      : type_(type),
        cells_(cells),
        shape_(cells.figure().layout.shape),
        row_axis_(shape_.size() - 2),
        cell_height_(density.cell_height),
        max_width_(max_width) {
    choose_rows(density.most_rows);
    for (int64_t axis = first_stacked_axis_; axis <= row_axis_; ++axis) {
      left_ += label_width(axis);
    }
    choose_columns();
  }

  TensorCard draw() && {
    draw_slicers();
    const float top = grid_.height + (shape_.empty() ? 0 : kIndexHeight);
    float y = top;
    for (size_t row = 0; row < rows_.size(); ++row) {
      y += row > 0 && rows_[row].first_changed_axis < row_axis_ && shape_[row_axis_] > 1 ? kPageGap
                                                                                         : 0;
      draw_row(rows_[row], static_cast<int64_t>(row), y);
      y += cell_height_ + kCellGap;
    }
    const Rect body{left_, top, column_x(columns_.size()) - kCellGap - left_, y - kCellGap - top};
    draw_margins(body);
    return {std::move(grid_), lead(body)};
  }

 private:
  int64_t column_axis() const { return row_axis_ + 1; }
  bool elides_rows() const { return row_slots_.contains(kEllipsis); }
  float column_x(int64_t slot) const {
    return left_ + static_cast<float>(slot) * (cells_.width() + kCellGap);
  }

  float label_width(int64_t axis) const {
    const bool is_clutter = shape_[axis] == 1 && shape_.size() > kMostLabelledAxes;
    return is_clutter ? 0 : cells_.index_width(axis) + 3;
  }

  void choose_rows(int64_t most_rows) {
    const Dims& anchor = cells_.anchor();
    if (row_axis_ < 0) {
      rows_.push_back({anchor});
      return;
    }
    first_stacked_axis_ = row_axis_;
    if (shape_[row_axis_] > most_rows) {
      row_slots_ = window(shape_[row_axis_], std::min(most_rows, kElidedRows), anchor[row_axis_]);
      for (const int64_t slot : row_slots_) {
        rows_.push_back({anchor, slot == kEllipsis, row_axis_});
        rows_.back().index[row_axis_] = slot;
      }
      return;
    }
    int64_t count = shape_[row_axis_];
    while (first_stacked_axis_ > 0 && shape_[first_stacked_axis_ - 1] <= most_rows / count) {
      count *= shape_[--first_stacked_axis_];
    }
    for (int64_t row = 0; row < count; ++row) {
      Dims index = anchor.slice(0, first_stacked_axis_);
      index.append(unravel(row, shape_.slice(first_stacked_axis_, column_axis())));
      int64_t changed = row_axis_;
      while (changed > first_stacked_axis_ && index[changed] == 0) {
        --changed;
      }
      index.push_back(0);
      rows_.push_back({index, false, changed});
    }
  }

  void choose_columns() {
    if (shape_.empty()) {
      columns_ = {0};
      return;
    }
    const float room = max_width_ - left_ - (elides_rows() ? kScrubberRoom : 0) + kCellGap;
    const int64_t capacity =
        std::min(static_cast<int64_t>(room / (cells_.width() + kCellGap)), kMostColumns);
    const int64_t size = shape_.back();
    columns_ = window(size, size <= capacity ? capacity : std::min(capacity, kElidedColumns),
                      cells_.anchor().back());
  }

  Picture slicer(int64_t axis) const {
    const int64_t number = cells_.figure().first_axis + axis;
    const Color color = type_.theme.axis(number);
    const int64_t index = cells_.anchor()[axis];
    Picture value{cells_.index_width(axis) + 8, 22};
    value.add(type_.centered({std::to_string(index), Font::Mono, color}, 13,
                             {0, 0, value.width, value.height}));

    std::vector<Picture> parts;
    parts.push_back(
        type_.line({type_.words({"table.axis", {{"axis", number}}}), Font::Bold, color}, 12));
    parts.push_back(stepper(type_.theme, cells_.jump("slice", axis, "previous", index - 1),
                            std::move(value), cells_.jump("slice", axis, "next", index + 1)));
    if (shape_[axis] >= kShortestScrubbedSlicer) {
      parts.push_back({56, 22});
      cells_.draw_scrubber(parts.back(), {0, 0, 56, 22}, axis);
    }
    return flowed(std::move(parts), {max_width_, 7, 2, true});
  }

  void draw_slicers() {
    std::vector<Picture> slicers;
    for (int64_t axis = 0; axis < first_stacked_axis_; ++axis) {
      if (shape_[axis] > 1) {
        slicers.push_back(slicer(axis));
      }
    }
    if (!slicers.empty()) {
      const float width = std::min(max_width_, std::max(column_x(columns_.size()), 260.0F));
      grid_.place(flowed(std::move(slicers), {width, 14, 4}), {0, 2});
      grid_.height += 5;
    }
  }

  void draw_row(const Row& row, int64_t row_slot, float y) {
    float x = 0;
    for (int64_t axis = first_stacked_axis_; axis <= row_axis_; ++axis) {
      if (!row.is_ellipsis && axis >= row.first_changed_axis && label_width(axis) > 0) {
        cells_.draw_index(grid_, axis, row.index[axis],
                          {x, y, label_width(axis) - 3, cell_height_});
      }
      x += label_width(axis);
    }
    Dims index = row.index;
    for (int64_t slot = 0; slot < columns_.size(); ++slot) {
      const Rect rect{column_x(slot), y, cells_.width(), cell_height_};
      const bool is_gap = columns_[slot] == kEllipsis;
      if (is_gap || row.is_ellipsis) {
        cells_.draw_ellipsis(grid_, rect, {is_gap ? 1.0F : 0.0F, row.is_ellipsis ? 1.0F : 0.0F});
        continue;
      }
      if (!index.empty()) {
        index.back() = columns_[slot];
      }
      if (cells_.draw(grid_, index, rect)) {
        linked_ = rect;
      }
    }
    if (row.is_ellipsis) {
      const Rect whole_row{left_, y, column_x(columns_.size()) - kCellGap - left_, cell_height_};
      cells_.add_ellipsis_button(grid_, whole_row, row_axis_, row_slots_, row_slot);
    }
  }

  void draw_margins(Rect body) {
    grid_.width = std::max(grid_.width, body.right());
    grid_.height = body.bottom();
    for (int64_t slot = 0; slot < columns_.size() && !shape_.empty(); ++slot) {
      const float x = column_x(slot);
      if (columns_[slot] == kEllipsis) {
        cells_.add_ellipsis_button(grid_, {x, body.y, cells_.width(), body.height}, column_axis(),
                                   columns_, slot);
      } else {
        cells_.draw_index(grid_, column_axis(), columns_[slot],
                          {x, body.y - kIndexHeight, cells_.width(), kIndexHeight - 2});
      }
    }
    if (columns_.contains(kEllipsis)) {
      cells_.draw_scrubber(grid_, {body.x, body.bottom() + 2, body.width, kScrubberRoom - 2},
                           column_axis());
      grid_.height += kScrubberRoom;
    }
    if (elides_rows()) {
      cells_.draw_scrubber(grid_, {body.right() + 2, body.y, kScrubberRoom - 2, body.height},
                           row_axis_);
      grid_.width = std::max(grid_.width, body.right() + kScrubberRoom);
    }
  }

  std::vector<Point> lead(Rect body) const {
    if (!linked_) {
      return {};
    }
    if (linked_->bottom() + 1 > body.bottom()) {
      return {{linked_->center().x, linked_->bottom()}};
    }
    const float gutter = linked_->right() + kCellGap / 2;
    return {{linked_->right() - 1, linked_->bottom() - 3},
            {gutter, linked_->bottom() + 1},
            {gutter, body.bottom()}};
  }

  const Typesetter& type_;
  const CellPainter& cells_;
  const Dims& shape_;
  int64_t row_axis_;  // negative without one
  int64_t first_stacked_axis_ = 0;
  float cell_height_;
  float max_width_;
  float left_ = 0;
  std::vector<Row> rows_;
  Dims row_slots_;  // only when rows are elided
  Dims columns_;
  Picture grid_;
  std::optional<Rect> linked_;
};

}  // namespace

TensorCard tensor_grid(const Typesetter& type, const CellPainter& cells, const Density& density,
                       float max_width) {
  if (cells.figure().has_cells()) {
    return GridPainter(type, cells, density, max_width).draw();
  }
  Picture note = padded(type.line({type.words({"figure.no_cells"}), Font::Sans, type.theme.muted},
                                  13, max_width - 28),
                        14, 7);
  note.underlay({.radius = 5, .outline = type.theme.faint, .dashed = true});
  return {padded(std::move(note), 0, 6)};
}

}  // namespace stridelab::scene
