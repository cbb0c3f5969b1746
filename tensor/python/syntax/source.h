#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace stridelab::python {

// A range of bytes in a Source; the end is exclusive.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool empty() const { return begin == end; }
};

// The text of one module, with "\n" line ends and no byte order mark.
class Source {
 public:
  Source(std::string_view text, std::string filename);

  const std::string& text() const { return text_; }
  const std::string& filename() const { return filename_; }
  std::string_view text(Span span) const;

  // Lines count from 1, and columns count code points from 0.
  std::uint32_t line_of(std::uint32_t offset) const;
  std::uint32_t column_of(std::uint32_t offset) const;
  // Without its line end. Empty if there is no such line.
  Span line_span(std::uint32_t line) const;

 private:
  std::string text_;
  std::string filename_;
  std::vector<std::uint32_t> line_starts_;
};

// A syntax error (thrown) or a syntax warning (collected).
struct Diagnostic {
  enum class Kind : std::uint8_t { Syntax, Indentation, Tab, NotSupported };

  std::string message;
  Span span;
  Kind kind = Kind::Syntax;
  bool has_caret = true;
};

[[noreturn]] void syntax_error(Span span, std::string message);

}  // namespace stridelab::python
