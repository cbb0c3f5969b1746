#pragma once

#include "ui/scene/chrome.h"

namespace stridelab::scene {

Scene compose(const Typesetter& type, const Frame& frame, const Choices& choices,
              const Viewport& viewport);

// What stands in for a diagram when there is none.
Scene compose_hint(const Typesetter& type, const explain::Message& hint, const Viewport& viewport);

}  // namespace stridelab::scene
