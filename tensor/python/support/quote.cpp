#include "tensor/python/support/quote.h"

#include <cstdint>

#include "tensor/base/text.h"
#include "tensor/python/support/unicode.h"
#include "tensor/python/support/utf8.h"

namespace stridelab::python {
namespace {

char choose_quote(std::string_view content) {
  const bool has_single = content.find('\'') != std::string_view::npos;
  const bool has_double = content.find('"') != std::string_view::npos;
  return has_single && !has_double ? '"' : '\'';
}

void append_escaped(std::string& result, char32_t code, char quote, bool printable_beyond_ascii) {
  if (code == static_cast<char32_t>(quote) || code == '\\') {
    result += '\\';
    result += static_cast<char>(code);
  } else if (code == '\n') {
    result += "\\n";
  } else if (code == '\r') {
    result += "\\r";
  } else if (code == '\t') {
    result += "\\t";
  } else if ((code >= ' ' && code <= '~') || printable_beyond_ascii) {
    utf8::append(result, code);
  } else {
    result += escape_code_point(code);
  }
}

}  // namespace

std::string quote_string(std::string_view text) {
  const char quote = choose_quote(text);
  std::string result(1, quote);
  for (std::size_t position = 0; position < text.size();) {
    const char32_t code = utf8::next(text, position);
    append_escaped(result, code, quote, code > '~' && unicode::is(code, unicode::Printable));
  }
  return result + quote;
}

std::string quote_bytes(std::string_view bytes) {
  const char quote = choose_quote(bytes);
  std::string result{'b', quote};
  for (const char byte : bytes) {
    append_escaped(result, static_cast<unsigned char>(byte), quote, false);
  }
  return result + quote;
}

std::string escape_code_point(char32_t code) {
  const auto value = static_cast<std::uint32_t>(code);
  if (value <= 0xFF) {
    return text("\\x{:02x}", value);
  }
  return value <= 0xFFFF ? text("\\u{:04x}", value) : text("\\U{:08x}", value);
}

std::string escape_non_ascii(std::string_view text) {
  std::string result;
  for (std::size_t position = 0; position < text.size();) {
    const char32_t code = utf8::next(text, position);
    result += code < 0x80 ? utf8::encode(code) : escape_code_point(code);
  }
  return result;
}

}  // namespace stridelab::python
