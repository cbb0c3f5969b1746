#pragma once

#include <string>

#include <fmt/base.h>

namespace stridelab {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments);

// fmt::format without its heavy header: every call shares one compiled formatter.
template <class... Arguments>
std::string text(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return format_arguments(pattern.get(), fmt::make_format_args(arguments...));
}

}  // namespace stridelab
