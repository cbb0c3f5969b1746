#include "ui/scene/theme.h"

#include <cmath>

namespace stridelab::scene {
namespace {

constexpr Color rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex), 255};
}

constexpr Theme kLight{
    .background = rgb(0xFFFFFF),
    .card = rgb(0xF7F8FA),
    .band = rgb(0xECEFF4),
    .rule = rgb(0xE0E4EB),
    .code = rgb(0xE3E8F0),
    .text = rgb(0x19202D),
    .muted = rgb(0x566072),
    .faint = rgb(0x9AA3B2),
    .cell = rgb(0xFFFFFF),
    .cell_border = rgb(0xC2C9D6),
    .visited = rgb(0xDDE4F0),
    .lit = rgb(0xFFD75E),
    .glow = rgb(0xFFF0BD),
    .ring = rgb(0x3D2F00),
    .lead = rgb(0xC78F00),
    .written = rgb(0xCDF2D9),
    .written_mark = rgb(0x15733A),
    .accent = rgb(0x273246),
    .on_accent = rgb(0xFFFFFF),
    .error = rgb(0xBB1F2F),
    .error_surface = rgb(0xFEF0F0),
    .caution = rgb(0x845400),
    .caution_surface = rgb(0xFFF7DF),
    .axes = {rgb(0x1A5CD8), rgb(0xB84A00), rgb(0x04756A), rgb(0x8636CF), rgb(0xB8217A),
             rgb(0x5F6B00)},
};

constexpr Theme kDark{
    .background = rgb(0x12161E),
    .card = rgb(0x1A202B),
    .band = rgb(0x222A38),
    .rule = rgb(0x2C3545),
    .code = rgb(0x303B4E),
    .text = rgb(0xE9EDF4),
    .muted = rgb(0xA2ADBF),
    .faint = rgb(0x657187),
    .cell = rgb(0x12161E),
    .cell_border = rgb(0x47536A),
    .visited = rgb(0x323E55),
    .lit = rgb(0x715609),
    .glow = rgb(0x41381A),
    .ring = rgb(0xFFD75E),
    .lead = rgb(0xD9B23F),
    .written = rgb(0x17432A),
    .written_mark = rgb(0x63D78F),
    .accent = rgb(0xDCE3EF),
    .on_accent = rgb(0x12161E),
    .error = rgb(0xFF8D94),
    .error_surface = rgb(0x341B21),
    .caution = rgb(0xF3C55B),
    .caution_surface = rgb(0x2F2814),
    .axes = {rgb(0x7BB0FF), rgb(0xFFA564), rgb(0x4BD3C0), rgb(0xC9A2FF), rgb(0xFF92CB),
             rgb(0xBFD05C)},
};

}  // namespace

Color Theme::axis(std::int64_t number) const {
  return number < 0 ? text : axes[static_cast<size_t>(number) % axes.size()];
}

const Theme& theme_of(ThemeKind kind) {
  return kind == ThemeKind::Dark ? kDark : kLight;
}

Color blend(Color base, Color top, float amount) {
  const auto mix = [&](float under, float over) {
    return static_cast<std::uint8_t>(std::lround(under + (over - under) * amount));
  };
  return {mix(base.red, top.red), mix(base.green, top.green), mix(base.blue, top.blue), 255};
}

}  // namespace stridelab::scene
