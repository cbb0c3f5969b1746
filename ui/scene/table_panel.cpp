#include <algorithm>
#include <cmath>

#include "ui/scene/panels.h"
#include "ui/scene/window.h"

namespace stridelab::scene {
namespace {

using explain::AxisTable;
using explain::Chip;
using explain::ChipStyle;

constexpr float kChipSize = 16;
constexpr float kSmallSize = 12;
constexpr float kNoteSize = 11;
constexpr float kHeadingHeight = 21;
constexpr float kVerdictHeight = 20;
constexpr float kRowGap = 4;
constexpr float kColumnGap = 8;
constexpr float kRoomyPitch = 80;
constexpr float kNameGap = 14;
constexpr float kShortestCaption = 90;

// Sizes that hold for every step, so that the table stands still.
struct Metrics {
  float name_width = 0;
  float chip_width = 40;
  float chip_height = 28;
  float note_width = 0;
  float caption_width = 0;
  bool has_verdicts = false;
};

Metrics measure(const Typesetter& type, const explain::Diagram& diagram) {
  Metrics metrics;
  const auto widen = [&](float& width, const std::string& text, Font font, float size,
                         float margin) {
    width = std::max(width, std::ceil(type.width(text, font, size)) + margin);
  };
  for (const explain::Stage* stage : {&diagram.stages.front(), &diagram.stages.back()}) {
    for (const explain::TableColumn& column : stage->table.columns) {
      for (const std::optional<explain::Message>& label : {column.heading, column.verdict}) {
        widen(metrics.chip_width, label ? type.words(*label) : "", Font::Bold, kSmallSize, -2);
      }
      metrics.has_verdicts |= column.verdict.has_value();
    }
    for (const explain::TableRow& row : stage->table.rows) {
      widen(metrics.name_width, row.name, Font::Mono, 14, 0);
      widen(metrics.caption_width, row.caption, Font::Mono, kSmallSize, 26);
      widen(metrics.note_width, row.note ? type.words(*row.note) : "", Font::Sans, kSmallSize, 0);
      for (const Chip& chip : row.chips) {
        widen(metrics.chip_width, chip.text, Font::Mono, kChipSize, 12);
        if (chip.note) {
          widen(metrics.chip_width, type.words(*chip.note), Font::Sans, kNoteSize, 12);
          metrics.chip_height = 42;
        }
      }
    }
  }
  return metrics;
}

// The column that the step is about.
int64_t column_of_interest(const AxisTable& table) {
  for (size_t column = table.columns.size(); column-- > 0;) {
    for (const explain::TableRow& row : table.rows) {
      const Chip& chip = row.chips[column];
      if (table.columns[column].active || chip.active || chip.style == ChipStyle::Failed) {
        return static_cast<int64_t>(column);
      }
    }
  }
  return 0;
}

class TablePainter {
 public:
  TablePainter(const Typesetter& type, const Frame& frame, float width)
      : type_(type),
        theme_(type.theme),
        table_(frame.stage().table),
        metrics_(measure(type, frame.diagram())),
        width_(width) {
    const auto count = static_cast<int64_t>(table_.columns.size());
    metrics_.name_width =
        std::min(metrics_.name_width, std::floor(width / (width < 500 ? 5.0F : 4.0F)));
    const float room = width - metrics_.name_width - kNameGap;
    const float for_all = std::floor(room / static_cast<float>(std::max<int64_t>(count, 1)));
    const float wanted = metrics_.chip_width + kColumnGap;
    const float unclaimed = room - metrics_.note_width - kNameGap;
    const float roomy =
        std::max(wanted, std::min(kRoomyPitch, unclaimed / static_cast<float>(count + 1)));
    // Chips give up a fifth of their width before a column is left out.
    pitch_ =
        std::floor(std::min({roomy, std::max(for_all, wanted * 0.8F), room / kSmallestWindow}));
    slots_ = window(count, static_cast<int64_t>(room / pitch_), column_of_interest(table_));
    const float table_width =
        metrics_.name_width + kNameGap + pitch_ * static_cast<float>(slots_.size());
    notes_beside_ = table_width + kNameGap + metrics_.note_width <= width;
    const float spare = width - table_width - (notes_beside_ ? kNameGap + metrics_.note_width : 0);
    left_ = std::floor(std::max(spare / 2, std::min(spare, metrics_.caption_width))) +
            metrics_.name_width + kNameGap;
  }

  Picture draw() && {
    picture_ = {width_, row_top(table_.rows.size() - 1) + metrics_.chip_height + 5};
    for (int64_t slot = 0; slot < slots_.size(); ++slot) {
      draw_column(slot);
    }
    for (size_t row = 0; row < table_.rows.size(); ++row) {
      draw_row_labels(row);
    }
    return std::move(picture_);
  }

 private:
  float column_x(int64_t slot) const { return left_ + static_cast<float>(slot) * pitch_; }

  float row_top(size_t row) const {
    const bool is_result = row + 1 == table_.rows.size();
    return kHeadingHeight + static_cast<float>(row) * (metrics_.chip_height + kRowGap) +
           (is_result ? (metrics_.has_verdicts ? kVerdictHeight : kRowGap) : 0);
  }

  void draw_chip(const Chip& chip, Rect rect) {
    const Color color = chip.style == ChipStyle::Failed ? theme_.error : theme_.axis(chip.axis);
    Box box{rect, 7, blend(theme_.background, color, 0.1F), blend(theme_.background, color, 0.45F)};
    if (chip.style == ChipStyle::Imagined || chip.style == ChipStyle::Pending) {
      box = {rect, 7, theme_.background, chip.style == ChipStyle::Pending ? theme_.faint : color};
      box.dashed = true;
    }
    if (chip.active || chip.style == ChipStyle::Failed) {
      box.outline = color;
      box.outline_width = 2;
    }
    picture_.add(box);
    const Color ink = chip.style == ChipStyle::Pending ? theme_.muted : color;
    picture_.add(type_.centered({chip.text, Font::Mono, ink}, kChipSize,
                                {rect.x + 2, rect.y, rect.width - 4, 28}));
    if (chip.note) {
      picture_.add(type_.centered({type_.words(*chip.note), Font::Sans, theme_.muted}, kNoteSize,
                                  {rect.x, rect.y + 24, rect.width, 14}));
    }
  }

  void draw_column(int64_t slot) {
    const float x = column_x(slot);
    const auto chip_rect = [&](size_t row) {
      return Rect{x + kColumnGap / 2, row_top(row), pitch_ - kColumnGap, metrics_.chip_height};
    };
    if (slots_[slot] == kEllipsis) {
      for (size_t row = 0; row < table_.rows.size(); ++row) {
        picture_.add(type_.centered({"…", Font::Sans, theme_.muted}, kChipSize, chip_rect(row)));
      }
      return;
    }
    const auto place = static_cast<size_t>(slots_[slot]);
    const explain::TableColumn& column = table_.columns[place];
    if (column.active) {
      picture_.add(Box{
          {x, 0, pitch_, picture_.height}, 9, column.failed ? theme_.error_surface : theme_.glow});
    }
    if (column.heading) {
      const Color color = column.axis == explain::kNoAxis ? theme_.muted : theme_.axis(column.axis);
      picture_.add(type_.centered({type_.words(*column.heading), Font::Bold, color}, kSmallSize,
                                  {x, 1, pitch_, kHeadingHeight - 2}));
    }
    if (column.verdict) {
      const float top = row_top(table_.rows.size() - 1) - kVerdictHeight - kRowGap / 2;
      picture_.add(
          type_.centered({type_.words(*column.verdict), column.active ? Font::Bold : Font::Sans,
                          column.failed   ? theme_.error
                          : column.active ? theme_.text
                                          : theme_.muted},
                         kSmallSize, {x, top, pitch_, kVerdictHeight}));
    }
    for (size_t row = 0; row < table_.rows.size(); ++row) {
      if (table_.rows[row].chips[place].style != ChipStyle::Absent) {
        draw_chip(table_.rows[row].chips[place], chip_rect(row));
      }
    }
  }

  void draw_row_labels(size_t place) {
    const explain::TableRow& row = table_.rows[place];
    const float middle = row_top(place) + metrics_.chip_height / 2;
    const std::string name = type_.shortened(row.name, Font::Mono, 14, metrics_.name_width);
    picture_.add(
        Label{{left_ - kNameGap + 4, middle}, name, Font::Mono, 14, Align::Right, theme_.text});
    const float caption_end = left_ - kNameGap - type_.width(name, Font::Mono, 14) - 4;
    if (!row.caption.empty() && caption_end > kShortestCaption) {
      const float room = caption_end - type_.width(" =", Font::Mono, kSmallSize);
      picture_.add(Label{{caption_end, middle},
                         type_.shortened(row.caption, Font::Mono, kSmallSize, room) + " =",
                         Font::Mono,
                         kSmallSize,
                         Align::Right,
                         theme_.muted});
    }
    const std::string note = row.note ? type_.words(*row.note) : "";
    if (notes_beside_) {
      picture_.add(Label{{column_x(slots_.size()) + kNameGap - 4, middle},
                         note,
                         Font::Sans,
                         kSmallSize,
                         Align::Left,
                         theme_.muted});
    } else if (!note.empty()) {
      picture_.stack(
          type_.block({{name, Font::Mono, theme_.text}, {"  " + note, Font::Sans, theme_.muted}},
                      kSmallSize, width_),
          place == 0 ? 4 : 0);
    }
  }

  const Typesetter& type_;
  const Theme& theme_;
  const AxisTable& table_;
  Metrics metrics_;
  float width_;
  float pitch_ = 0;
  float left_ = 0;
  bool notes_beside_ = false;
  Dims slots_;
  Picture picture_;
};

}  // namespace

Picture table_panel(const Typesetter& type, const Frame& frame, float width) {
  return frame.stage().table.columns.empty() ? Picture{} : TablePainter(type, frame, width).draw();
}

}  // namespace stridelab::scene
