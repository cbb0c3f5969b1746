#include "tensor/explain/diagram.h"

#include <array>

namespace stridelab::explain {

std::string_view diagram_name(DiagramKind kind) {
  constexpr std::array kNames{"storage", "broadcast", "matmul", "view", "reshape"};
  return kNames.at(static_cast<size_t>(kind));
}

void Diagram::add_step(Stage stage, Paragraph sentence) {
  steps.push_back({stages.size(), std::move(sentence)});
  stages.push_back(std::move(stage));
}

std::string error_text(const trace::ErrorRecord& error) {
  return error.type + ": " + error.message;
}

}  // namespace stridelab::explain
