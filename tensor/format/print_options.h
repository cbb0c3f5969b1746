#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace stridelab::format {

struct PrintOptions {
  std::int64_t precision = 4;
  double threshold = 1000;  // a tensor with more cells is summarised
  std::int64_t edge_items = 3;
  double line_width = 80;
  std::optional<bool> scientific;  // absent: the values decide
};

// The options of the current run.
PrintOptions& print_options();

// "default", "short" or "full".
std::optional<PrintOptions> print_profile(std::string_view name);

}  // namespace stridelab::format
