#include "ui/scene/tensor_card.h"

#include <algorithm>

#include "ui/scene/grid.h"

namespace stridelab::scene {
namespace {

using explain::Figure;

constexpr float kFactSize = 12;
constexpr float kNarrowestCard = 176;

// `shape (3, 2)`, with each number in its axis's colour.
std::vector<Run> tuple_fact(const Typesetter& type, std::string_view key, const Dims& numbers,
                            int64_t first_axis) {
  const Theme& theme = type.theme;
  std::vector<Run> runs{{type.words({key}) + " ", Font::Sans, theme.muted},
                        {"(", Font::Mono, theme.muted}};
  for (int64_t axis = 0; axis < numbers.size(); ++axis) {
    if (axis > 0) {
      runs.push_back({", ", Font::Mono, theme.muted});
    }
    runs.push_back({std::to_string(numbers[axis]), Font::Mono, theme.axis(first_axis + axis)});
  }
  runs.push_back({numbers.size() == 1 ? ",)" : ")", Font::Mono, theme.muted});
  return runs;
}

std::vector<Picture> facts(const Typesetter& type, const Figure& figure, bool about_memory,
                           float max_width) {
  const Theme& theme = type.theme;
  const bool in_bytes = figure.library == trace::Library::NumPy;
  std::vector<Picture> parts;
  const auto add = [&](const std::vector<Run>& runs) {
    parts.push_back(type.block(runs, kFactSize, max_width));
  };
  add(tuple_fact(type, "figure.shape", figure.layout.shape, figure.first_axis));
  add(tuple_fact(type, in_bytes ? "figure.byte_strides" : "figure.stride",
                 explain::shown_strides(figure), figure.first_axis));
  if (about_memory) {
    const int64_t offset = figure.layout.offset * explain::stride_unit(figure);
    const bool contiguous = is_contiguous(figure.layout);
    Picture last =
        type.block({{type.words({in_bytes ? "figure.byte_offset" : "figure.offset"}) + " ",
                     Font::Sans, theme.muted},
                    {std::to_string(offset), Font::Mono, theme.text},
                    {" · ", Font::Sans, theme.muted},
                    {type.words({contiguous ? "figure.contiguous" : "figure.not_contiguous"}),
                     contiguous ? Font::Sans : Font::Bold, contiguous ? theme.muted : theme.text}},
                   kFactSize, max_width);
    parts.push_back(std::move(last));
  }
  return parts;
}

Picture title(const Typesetter& type, const Frame& frame, int number, float max_width) {
  const Theme& theme = type.theme;
  const Figure& figure = frame.figure(number);
  const bool can_follow = frame.diagram().kind == explain::DiagramKind::Storage;
  const bool is_walked = can_follow && frame.diagram().walked == number;
  Picture picture = pill(type, {figure.name, Font::Mono, is_walked ? theme.on_accent : theme.text},
                         14, is_walked ? theme.accent : theme.rule, max_width);
  if (can_follow) {
    picture.add_button("follow:" + frame.id_of(number), {0, 0, picture.width, picture.height},
                       type.words({"control.follow", {{"name", figure.name}}}),
                       {ActionKind::Follow, number});
  }
  std::string caption = figure.caption.empty() ? "" : "= " + figure.caption;
  if (figure.storage != explain::kNone && frame.figure(figure.storage).dtype != figure.dtype) {
    caption = std::string(dtype_name(figure.dtype)) + " " + caption;
  }
  const float room = max_width - picture.width - 7;
  if (!caption.empty() && room > 40) {
    picture.place(type.line({caption, Font::Mono, theme.muted}, kFactSize, room),
                  {picture.width + 7, 5});
  }
  return picture;
}

}  // namespace

TensorCard tensor_card(const Typesetter& type, const Frame& frame, int figure,
                       const Density& density, float max_width) {
  const Figure& shown = frame.figure(figure);
  TensorCard grid =
      tensor_grid(type, CellPainter(type, frame, figure, density), density, max_width);
  std::vector<Picture> parts;
  if (shown.content == explain::Content::Number) {
    parts.push_back(type.line({type.words({"size.number"}), Font::Sans, type.theme.muted},
                              kFactSize, max_width));
  } else {
    parts = facts(type, shown, shown.storage != explain::kNone, max_width);
  }
  float width = std::max(grid.picture.width, kNarrowestCard);
  for (const Picture& part : parts) {
    width = std::max(width, part.width);
  }
  const bool has_own_column = shown.storage == explain::kNone;
  const float flow_width = has_own_column ? max_width : std::min(width, max_width);
  const float name_width = type.width(shown.name, Font::Mono, 14) + 20;

  TensorCard card{
      title(type, frame, figure, std::min(std::max(flow_width, name_width), max_width))};
  card.picture.stack(flowed(std::move(parts), {flow_width, 10, 0}), 5);
  const float grid_top = card.picture.height + 4;
  card.picture.place(std::move(grid.picture), {0, grid_top});
  for (const Point point : grid.lead) {
    card.lead.push_back({point.x, point.y + grid_top});
  }
  return card;
}

}  // namespace stridelab::scene
