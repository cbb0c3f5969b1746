#pragma once

#include <array>
#include <cstdint>

#include "ui/scene/scene.h"

namespace stridelab::scene {

struct Theme {
  Color background;
  Color card;
  Color band;  // under a storage
  Color rule;  // faint borders
  Color code;  // behind code in a sentence
  Color text;
  Color muted;
  Color faint;  // lines and disabled controls, never words

  Color cell;
  Color cell_border;
  Color visited;
  Color lit;   // the current cell and all that is the same memory
  Color glow;  // what it was computed from
  Color ring;
  Color lead;  // the lines from views to their storage
  Color written;
  Color written_mark;

  Color accent;
  Color on_accent;
  Color error;
  Color error_surface;
  Color caution;
  Color caution_surface;
  std::array<Color, 6> axes;

  // Axis 0 has the same colour in every panel, and so has each other axis. None is `text`.
  Color axis(std::int64_t number) const;
};

const Theme& theme_of(ThemeKind kind);

// `amount` of `top` laid over `base`; opaque.
Color blend(Color base, Color top, float amount);

}  // namespace stridelab::scene
