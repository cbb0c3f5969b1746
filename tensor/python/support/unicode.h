#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Character classes and case, for all of Unicode, as CPython defines them.
namespace stridelab::python::unicode {

enum CharClass : std::uint16_t {
  Printable = 1U << 0,
  Alpha = 1U << 1,
  Decimal = 1U << 2,
  Digit = 1U << 3,
  Numeric = 1U << 4,
  Space = 1U << 5,
  Upper = 1U << 6,
  Lower = 1U << 7,
  Title = 1U << 8,
  IdentifierStart = 1U << 9,
  IdentifierPart = 1U << 10,
  CaseIgnorable = 1U << 11,
  Cased = Upper | Lower | Title,
  Alphanumeric = Alpha | Numeric,
};

// Whether the character is in any of the given classes.
bool is(char32_t code, CharClass classes);
bool is_line_break(char32_t code);
bool is_identifier(std::string_view text);
// The value of a Decimal character, in any script.
int decimal_value(char32_t code);

std::string upper(std::string_view text);
std::string lower(std::string_view text);
std::string casefold(std::string_view text);
std::string swapcase(std::string_view text);
std::string capitalize(std::string_view text);
std::string title(std::string_view text);

}  // namespace stridelab::python::unicode
