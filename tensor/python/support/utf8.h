#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

// Strings are UTF-8. A lone surrogate, which Python allows in a str, takes three bytes.
namespace stridelab::python::utf8 {

inline constexpr char32_t kMaxCodePoint = 0x10FFFF;

inline bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}
inline bool is_surrogate(char32_t code) {
  return code >= 0xD800 && code <= 0xDFFF;
}

bool is_ascii(std::string_view text);
// Counts code points.
std::size_t length(std::string_view text);
// The byte position of a code point, or the size of the text if there are not that many.
std::size_t offset_of(std::string_view text, std::size_t index);

// Reads the code point that starts at `position` and moves past it. Never reads out of bounds.
char32_t next(std::string_view text, std::size_t& position);
// Reads the code point that ends at `position` and moves to its start.
char32_t previous(std::string_view text, std::size_t& position);

void append(std::string& text, char32_t code);
std::string encode(char32_t code);
std::u32string decode(std::string_view text);

struct InvalidBytes {
  std::size_t start;
  std::size_t end;
  std::string_view reason;  // In the words of UnicodeDecodeError.
};

// The first bytes that are not strict UTF-8.
std::optional<InvalidBytes> find_invalid(std::string_view bytes);

}  // namespace stridelab::python::utf8
