#pragma once

#include <optional>

#include <imgui.h>

#include "ui/scene/action.h"

namespace stridelab::panels {

// The diagram's action for a key that types nothing, if it has one.
std::optional<scene::ActionKind> key_shortcut(ImGuiKey key, bool shift);

// The same for a typed character, wherever the keyboard's layout puts it.
std::optional<scene::ActionKind> character_shortcut(char32_t character);

}  // namespace stridelab::panels
