#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tensor/explain/message.h"
#include "ui/scene/picture.h"
#include "ui/scene/theme.h"

namespace stridelab::scene {

struct Run {
  std::string text;
  Font font = Font::Sans;
  Color color;
  Color tint;  // behind the text
};

inline constexpr float kUnlimited = 1e6F;

float line_height(float size);

// Words, measures and wraps text. Every part of a scene is drawn with one.
struct Typesetter {
  const Theme& theme;
  const TextMeasurer& measurer;
  const explain::Catalogue& catalogue;

  float width(std::string_view text, Font font, float size) const;
  std::string words(const explain::Message& message) const { return catalogue.plain(message); }

  // With its code in the monospaced font.
  std::vector<Run> prose(const explain::Paragraph& paragraph, Color color) const;

  // Ends in an ellipsis if it had to be cut.
  std::string shortened(std::string_view text, Font font, float size, float max_width) const;

  Picture line(const Run& run, float size, float max_width = kUnlimited) const;
  Picture block(const std::vector<Run>& runs, float size, float max_width,
                int max_lines = 1000) const;

  // In the middle of `rect`, in smaller type or cut short if it would not fit.
  Label centered(const Run& run, float size, Rect rect) const;
};

}  // namespace stridelab::scene
