#pragma once

#include <memory>
#include <string>

#include <imgui.h>

#include "ui/panels/fonts.h"

namespace stridelab::wasm {

struct ContextDeleter {
  void operator()(ImGuiContext* context) const { ImGui::DestroyContext(context); }
};
using Context = std::unique_ptr<ImGuiContext, ContextDeleter>;

// What all diagrams of a page share: the fonts, and ImGui's objects in the one WebGL context.
class Renderer {
 public:
  Renderer(std::string sans, std::string bold, std::string mono);

  panels::Fonts& fonts() { return fonts_; }
  // An ImGui context that uses the shared fonts. It becomes the current one.
  Context make_context();

  // Call when a WebGL context has become current, and when it has been lost.
  void connect();
  void disconnect();

  // Both do nothing without a WebGL context. A frame's triangles name the atlas's texture, so the
  // upload comes before the frame begins.
  void upload_fonts();
  void render(ImDrawData* triangles);

 private:
  panels::Fonts fonts_;
  Context context_;  // holds the OpenGL backend's state, and never has a frame
  bool connected_ = false;
  int uploaded_generation_ = 0;
};

}  // namespace stridelab::wasm
