#include "ui/panels/shortcuts.h"

namespace stridelab::panels {

using scene::ActionKind;

std::optional<ActionKind> key_shortcut(ImGuiKey key, bool shift) {
  switch (key) {
    case ImGuiKey_LeftArrow:
      return shift ? ActionKind::CursorLeft : ActionKind::Back;
    case ImGuiKey_RightArrow:
      return shift ? ActionKind::CursorRight : ActionKind::Next;
    case ImGuiKey_UpArrow:
      return shift ? std::optional(ActionKind::CursorUp) : std::nullopt;
    case ImGuiKey_DownArrow:
      return shift ? std::optional(ActionKind::CursorDown) : std::nullopt;
    case ImGuiKey_Home:
      return ActionKind::First;
    case ImGuiKey_End:
      return ActionKind::Last;
    case ImGuiKey_PageUp:
      return ActionKind::PreviousSlice;
    case ImGuiKey_PageDown:
      return ActionKind::NextSlice;
    case ImGuiKey_Escape:
      return ActionKind::Unpin;
    default:
      return std::nullopt;
  }
}

std::optional<ActionKind> character_shortcut(char32_t character) {
  switch (character) {
    case ' ':
      return ActionKind::TogglePlay;
    case '[':
      return ActionKind::PreviousOperation;
    case ']':
      return ActionKind::NextOperation;
    case ',':
      return ActionKind::PreviousPass;
    case '.':
      return ActionKind::NextPass;
    case 'd':
    case 'D':
      return ActionKind::NextDiagram;
    case 'g':
    case 'G':
      return ActionKind::NextGrid;
    default:
      return std::nullopt;
  }
}

}  // namespace stridelab::panels
