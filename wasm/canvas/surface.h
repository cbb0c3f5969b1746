#pragma once

#include <string>
#include <string_view>

#include <emscripten/val.h>

#include "ui/panels/diagram_panel.h"
#include "wasm/canvas/renderer.h"

namespace stridelab::wasm {

// One <canvas> of the page: a diagram panel with an ImGui context that the canvas's events feed.
class Surface : private panels::HostText {
 public:
  // `measure(text, font, size)` gives the width of a label that the browser will draw.
  Surface(Renderer& renderer, emscripten::val measure);

  panels::DiagramPanel& panel() { return panel_; }

  // Positions are in device pixels.
  void move_pointer(float x, float y, bool finger);
  void remove_pointer();
  void set_button(bool down);
  void turn_wheel(float notches);
  // Takes a KeyboardEvent's `key`, and returns whether the diagram has a use for it.
  bool press_key(const std::string& key, bool shift);

  // Takes the waiting input, and renders into the lower left of the WebGL canvas.
  emscripten::val render(int pixel_width, int pixel_height, float pixel_ratio, bool dark);

 private:
  float width(std::string_view text, scene::Font font, float size) const override;
  void draw(const scene::Label& label, scene::Point origin, const scene::Rect& clip) override;
  ImGuiIO& io();
  void run_frame(ImVec2 pixel_size, float pixel_ratio, scene::ThemeKind theme);

  Renderer& renderer_;
  emscripten::val measure_;
  emscripten::val browser_labels_;
  Context context_;
  panels::DiagramPanel panel_;
};

}  // namespace stridelab::wasm
