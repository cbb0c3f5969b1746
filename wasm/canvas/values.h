#pragma once

// The plain JavaScript objects that web/src/canvas/module.ts declares.

#include <vector>

#include <emscripten/val.h>

#include "ui/scene/controller.h"

namespace stridelab::wasm {

emscripten::val to_js(const explain::LineAnnotation& annotation);
emscripten::val to_js(const explain::PlaygroundReport& report);
emscripten::val to_js(const explain::Preset& preset);
emscripten::val to_js(const scene::Region& region);
emscripten::val to_js(const scene::Status& status);
emscripten::val to_js(const scene::Label& label, scene::Point origin, const scene::Rect& clip);

template <class Item>
emscripten::val to_js(const std::vector<Item>& items) {
  emscripten::val array = emscripten::val::array();
  for (const Item& item : items) {
    array.call<void>("push", to_js(item));
  }
  return array;
}

explain::PlaygroundInput read_playground_input(const emscripten::val& input);

}  // namespace stridelab::wasm
