#include "wasm/canvas/renderer.h"

#include <utility>

#include <imgui_impl_opengl3.h>

namespace stridelab::wasm {

Renderer::Renderer(std::string sans, std::string bold, std::string mono)
    : fonts_({std::move(sans), std::move(bold), std::move(mono)}), context_(make_context()) {}

Context Renderer::make_context() {
  Context context(ImGui::CreateContext(&fonts_.atlas()));
  ImGui::SetCurrentContext(context.get());
  ImGui::GetIO().IniFilename = nullptr;
  return context;
}

void Renderer::connect() {
  ImGui::SetCurrentContext(context_.get());
  connected_ = ImGui_ImplOpenGL3_Init();
  uploaded_generation_ = 0;
}

void Renderer::disconnect() {
  if (std::exchange(connected_, false)) {
    ImGui::SetCurrentContext(context_.get());
    ImGui_ImplOpenGL3_Shutdown();
  }
}

void Renderer::upload_fonts() {
  if (!connected_ || uploaded_generation_ == fonts_.generation()) {
    return;
  }
  ImGui::SetCurrentContext(context_.get());
  if (std::exchange(uploaded_generation_, fonts_.generation()) == 0) {
    ImGui_ImplOpenGL3_CreateDeviceObjects();
  } else {
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
}

void Renderer::render(ImDrawData* triangles) {
  if (connected_) {
    ImGui::SetCurrentContext(context_.get());
    ImGui_ImplOpenGL3_RenderDrawData(triangles);
  }
}

}  // namespace stridelab::wasm
