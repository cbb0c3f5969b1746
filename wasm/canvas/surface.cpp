#include "wasm/canvas/surface.h"

#include <algorithm>
#include <array>
#include <cfloat>
#include <utility>

#include <imgui_internal.h>

#include "ui/panels/shortcuts.h"
#include "wasm/canvas/values.h"

namespace stridelab::wasm {
namespace {

using emscripten::val;

struct NamedKey {
  std::string_view name;
  ImGuiKey key;
};

constexpr std::array<NamedKey, 9> kNamedKeys = {{{"ArrowLeft", ImGuiKey_LeftArrow},
                                                 {"ArrowRight", ImGuiKey_RightArrow},
                                                 {"ArrowUp", ImGuiKey_UpArrow},
                                                 {"ArrowDown", ImGuiKey_DownArrow},
                                                 {"Home", ImGuiKey_Home},
                                                 {"End", ImGuiKey_End},
                                                 {"PageUp", ImGuiKey_PageUp},
                                                 {"PageDown", ImGuiKey_PageDown},
                                                 {"Escape", ImGuiKey_Escape}}};

// ImGui takes one event of a kind in each frame, so a burst of input needs several frames.
constexpr int kMostFramesPerRender = 16;

}  // namespace

Surface::Surface(Renderer& renderer, val measure)
    : renderer_(renderer),
      measure_(std::move(measure)),
      context_(renderer.make_context()),
      panel_(renderer.fonts(), *this) {
  ImGui::GetStyle().WindowPadding = {0, 0};
  ImGui::GetStyle().WindowBorderSize = 0;
}

void Surface::move_pointer(float x, float y, bool finger) {
  io().AddMouseSourceEvent(finger ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  io().AddMousePosEvent(x, y);
}

void Surface::remove_pointer() {
  io().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
}

void Surface::set_button(bool down) {
  io().AddMouseButtonEvent(ImGuiMouseButton_Left, down);
}

void Surface::turn_wheel(float notches) {
  io().AddMouseWheelEvent(0, notches);
}

bool Surface::press_key(const std::string& key, bool shift) {
  if (key.size() == 1) {
    io().AddInputCharactersUTF8(key.c_str());
    return panels::character_shortcut(static_cast<unsigned char>(key[0])).has_value();
  }
  const auto named = std::ranges::find(kNamedKeys, key, &NamedKey::name);
  if (named == kNamedKeys.end()) {
    return false;
  }
  // The browser repeats a held key itself, so each event is a whole press.
  io().AddKeyEvent(ImGuiMod_Shift, shift);
  io().AddKeyEvent(named->key, true);
  io().AddKeyEvent(named->key, false);
  return panels::key_shortcut(named->key, shift) ||
         (named->key == ImGuiKey_UpArrow && panel_.can_scroll_up()) ||
         (named->key == ImGuiKey_DownArrow && panel_.can_scroll_down());
}

val Surface::render(int pixel_width, int pixel_height, float pixel_ratio, bool dark) {
  const ImVec2 size(static_cast<float>(pixel_width), static_cast<float>(pixel_height));
  const int earlier_revision = panel_.revision();
  bool settled = false;
  for (int frame = 0; frame < kMostFramesPerRender && !settled; ++frame) {
    run_frame(size, pixel_ratio, dark ? scene::ThemeKind::Dark : scene::ThemeKind::Light);
    settled = context_->InputEventsQueue.empty() && !panel_.outdated();
  }

  // Without a GPU a frame is slow to paint, and most moves of the pointer change nothing.
  const bool painted = panel_.revision() != earlier_revision;
  val frame = val::object();
  frame.set("painted", painted);
  frame.set("settled", settled);
  frame.set("labels", browser_labels_);
  frame.set("pointing", ImGui::GetMouseCursor() == ImGuiMouseCursor_Hand);
  frame.set("hint", panel_.hint());
  frame.set("canScrollUp", panel_.can_scroll_up());
  frame.set("canScrollDown", panel_.can_scroll_down());
  if (painted) {
    renderer_.render(ImGui::GetDrawData());
  }
  return frame;
}

float Surface::width(std::string_view text, scene::Font font, float size) const {
  return measure_(std::string(text), static_cast<int>(font), size).as<float>();
}

void Surface::draw(const scene::Label& label, scene::Point origin, const scene::Rect& clip) {
  browser_labels_.call<void>("push", to_js(label, origin, clip));
}

ImGuiIO& Surface::io() {
  ImGui::SetCurrentContext(context_.get());
  return ImGui::GetIO();
}

void Surface::run_frame(ImVec2 pixel_size, float pixel_ratio, scene::ThemeKind theme) {
  panel_.prepare({pixel_size.x / pixel_ratio, pixel_size.y / pixel_ratio, theme}, pixel_ratio);
  renderer_.upload_fonts();
  browser_labels_ = val::array();

  io().DisplaySize = pixel_size;
  ImGui::NewFrame();
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(pixel_size);
  // The browser sends keys only while the canvas has its focus.
  ImGui::SetNextWindowFocus();
  ImGui::Begin("diagram", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoNav);
  panel_.draw();
  ImGui::End();
  ImGui::Render();
}

}  // namespace stridelab::wasm
