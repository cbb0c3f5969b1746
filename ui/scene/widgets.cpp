#include "ui/scene/widgets.h"

#include <algorithm>

namespace stridelab::scene {

void draw_icon(Picture& picture, Icon icon, Point center, Color color) {
  constexpr float kStroke = 1.8F;
  const auto at = [&](float x, float y) { return Point{center.x + x, center.y + y}; };
  const float way = icon == Icon::First || icon == Icon::Back ? -1.0F : 1.0F;
  const auto chevron = [&](float tip) {
    picture.add(
        Path{{at(way * (tip - 5), -5), at(way * tip, 0), at(way * (tip - 5), 5)}, color, kStroke});
  };
  switch (icon) {
    case Icon::Back:
    case Icon::Next:
      chevron(3);
      break;
    case Icon::First:
    case Icon::Last:
      chevron(0.5F);
      picture.line(at(way * 5, -5.5F), at(way * 5, 5.5F), color, kStroke);
      break;
    case Icon::Play:
      picture.add(Path{{at(-4, -6.5F), at(7, 0), at(-4, 6.5F)}, color, 0, true});
      break;
    case Icon::Pause:
      picture.add(Box{{center.x - 5, center.y - 6, 4, 12}, 1, color});
      picture.add(Box{{center.x + 1, center.y - 6, 4, 12}, 1, color});
      break;
  }
}

Picture icon_button(const Theme& theme, Icon icon, Control control, float side, bool filled) {
  Picture picture{side, side};
  const Rect rect{0, 0, side, side};
  const bool is_dark = filled && control.enabled;
  picture.add(Box{rect, side / 4, is_dark ? theme.accent : theme.cell,
                  is_dark           ? Color{}
                  : control.enabled ? theme.cell_border
                                    : theme.rule});
  const Color ink = is_dark ? theme.on_accent : theme.text;
  draw_icon(picture, icon, rect.center(), control.enabled ? ink : theme.faint);
  picture.add_button(std::move(control.id), rect, std::move(control.description),
                     std::move(control.action));
  return picture;
}

Picture padded(Picture content, float horizontal, float vertical) {
  Picture picture{content.width + 2 * horizontal, content.height + 2 * vertical};
  picture.place(std::move(content), {horizontal, vertical});
  return picture;
}

Picture pill(const Typesetter& type, const Run& run, float size, Color fill, float max_width) {
  constexpr float kSide = 9;
  Picture picture = padded(type.line(run, size, max_width - 2 * kSide), kSide, 3);
  picture.underlay({.radius = 7, .fill = fill});
  return picture;
}

Picture choice(const Typesetter& type, std::string text, Font font, bool chosen, Control control) {
  constexpr float kWidestChoice = 130;
  const Theme& theme = type.theme;
  Picture picture = pill(type, {std::move(text), font, chosen ? theme.on_accent : theme.text}, 13,
                         chosen ? theme.accent : theme.band, kWidestChoice);
  picture.add_button(std::move(control.id), {0, 0, picture.width, picture.height},
                     std::move(control.description), std::move(control.action));
  return picture;
}

Picture stepper(const Theme& theme, Control previous, Picture content, Control next) {
  constexpr float kButton = 22;
  std::vector<Picture> parts;
  parts.push_back(icon_button(theme, Icon::Back, std::move(previous), kButton));
  parts.push_back(std::move(content));
  parts.push_back(icon_button(theme, Icon::Next, std::move(next), kButton));
  return flowed(std::move(parts), {kUnlimited, 5, 0, true});
}

}  // namespace stridelab::scene
