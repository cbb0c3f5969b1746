#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "tensor/python/support/bigint.h"

namespace stridelab::python {

// The format mini-language: [[fill]align][sign][z][#][0][width][grouping][.precision][type].
// A part that was left out is zero.
struct FormatSpec {
  char32_t fill = ' ';
  char align = 0;
  char sign = 0;
  bool no_negative_zero = false;
  bool alternate = false;
  bool zero_pad = false;  // Pad a number between its sign and digits, unless `align` is given.
  std::size_t width = 0;
  char grouping = 0;
  std::optional<std::size_t> precision;
  char32_t type = 0;
  std::string_view type_name;  // Of the formatted object, for messages.
};

inline constexpr std::size_t kMaxFormatWidth = 10'000'000;
[[noreturn]] void reject_format_width();

// All of these raise CPython's errors for a specification that does not suit the value.
FormatSpec parse_format_spec(std::string_view source, std::string_view type_name);
std::string format_string(std::string_view value, const FormatSpec& spec);
std::string format_int(const BigInt& value, const FormatSpec& spec);
std::string format_float(double value, const FormatSpec& spec);

}  // namespace stridelab::python
