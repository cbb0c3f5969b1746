#include "tensor/python/support/utf8.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace stridelab::python::utf8 {
namespace {

// The second byte's range rules out overlong forms, surrogates and values past the last plane.
std::pair<unsigned, unsigned> second_byte_range(unsigned lead) {
  switch (lead) {
    case 0xE0:
      return {0xA0, 0xBF};
    case 0xED:
      return {0x80, 0x9F};
    case 0xF0:
      return {0x90, 0xBF};
    case 0xF4:
      return {0x80, 0x8F};
    default:
      return {0x80, 0xBF};
  }
}

}  // namespace

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(),
                     [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

std::size_t length(std::string_view text) {
  return text.size() -
         static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_continuation));
}

std::size_t offset_of(std::string_view text, std::size_t index) {
  std::size_t position = 0;
  for (; index > 0 && position < text.size(); --index) {
    next(text, position);
  }
  return position;
}

char32_t next(std::string_view text, std::size_t& position) {
  const auto lead = static_cast<unsigned char>(text[position++]);
  char32_t code = lead & (0x7FU >> std::countl_one(lead));
  while (position < text.size() && is_continuation(text[position])) {
    code = (code << 6) | (static_cast<unsigned char>(text[position++]) & 0x3FU);
  }
  return code;
}

char32_t previous(std::string_view text, std::size_t& position) {
  --position;
  while (position > 0 && is_continuation(text[position])) {
    --position;
  }
  std::size_t start = position;
  return next(text, start);
}

void append(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  int following = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  text += static_cast<char>((0xFF80U >> following) | (code >> (6 * following)));
  while (following-- > 0) {
    text += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3FU));
  }
}

std::string encode(char32_t code) {
  std::string text;
  append(text, code);
  return text;
}

std::u32string decode(std::string_view text) {
  std::u32string codes;
  for (std::size_t position = 0; position < text.size();) {
    codes += next(text, position);
  }
  return codes;
}

std::optional<InvalidBytes> find_invalid(std::string_view bytes) {
  for (std::size_t position = 0; position < bytes.size();) {
    const std::size_t start = position++;
    const auto lead = static_cast<unsigned char>(bytes[start]);
    if (lead < 0x80) {
      continue;
    }
    if (lead < 0xC2 || lead > 0xF4) {
      return InvalidBytes{start, position, "invalid start byte"};
    }
    auto range = second_byte_range(lead);
    for (int following = std::countl_one(lead) - 1; following > 0; --following, ++position) {
      if (position == bytes.size()) {
        return InvalidBytes{start, position, "unexpected end of data"};
      }
      const auto byte = static_cast<unsigned char>(bytes[position]);
      if (byte < range.first || byte > range.second) {
        return InvalidBytes{start, position, "invalid continuation byte"};
      }
      range = {0x80, 0xBF};
    }
  }
  return std::nullopt;
}

}  // namespace stridelab::python::utf8
