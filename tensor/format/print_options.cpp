#include "tensor/format/print_options.h"

#include <limits>

#include "tensor/core/context.h"

namespace stridelab::format {

PrintOptions& print_options() {
  return context().state<PrintOptions>();
}

std::optional<PrintOptions> print_profile(std::string_view name) {
  if (name == "default") {
    return PrintOptions{};
  }
  if (name == "short") {
    return PrintOptions{.precision = 2, .edge_items = 2};
  }
  if (name == "full") {
    return PrintOptions{.threshold = std::numeric_limits<double>::infinity()};
  }
  return std::nullopt;
}

}  // namespace stridelab::format
