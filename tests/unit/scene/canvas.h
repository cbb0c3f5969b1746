#pragma once

#include <optional>
#include <string>

#include <catch2/catch_test_macros.hpp>

#include "ui/scene/controller.h"
#include "ui/scene/export.h"

namespace stridelab::testing {

// A controller that is used as a painter uses it: through the regions of its scenes.
class Canvas {
 public:
  scene::Controller controller;
  scene::Viewport viewport;

  scene::Scene scene() const { return controller.build(viewport, scene::TableMeasurer()); }
  std::string sentence() const { return controller.status().sentence; }
  bool shows(std::string_view words) const {
    return to_text(scene()).find(words) != std::string::npos;
  }

  std::optional<scene::Region> find(std::string_view id) const {
    const scene::Scene built = scene();
    for (const scene::Layer* layer : {&built.header, &built.body, &built.footer}) {
      for (const scene::Region& region : layer->regions) {
        if (region.id == id) {
          return region;
        }
      }
    }
    return std::nullopt;
  }

  scene::Region region(std::string_view id) const {
    INFO(id);
    const std::optional<scene::Region> found = find(id);
    REQUIRE(found);
    return found.value();
  }

  bool click(std::string_view id) { return controller.apply(region(id).click); }
  bool point(std::string_view id) { return controller.apply(region(id).hover); }
  bool press(scene::ActionKind key) { return controller.apply({key}); }

  // The box that is drawn for a cell.
  scene::Box box(std::string_view id) const {
    const scene::Point center = region(id).rect.center();
    scene::Box topmost;
    for (const scene::Primitive& primitive : scene().body.primitives) {
      const auto* box = std::get_if<scene::Box>(&primitive);
      if (box != nullptr && box->rect.contains(center)) {
        topmost = *box;
      }
    }
    return topmost;
  }
};

}  // namespace stridelab::testing
