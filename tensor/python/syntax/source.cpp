#include "tensor/python/syntax/source.h"

#include <algorithm>
#include <utility>

#include "tensor/python/support/utf8.h"

namespace stridelab::python {

Source::Source(std::string_view text, std::string filename)
    : filename_(std::move(filename)), line_starts_{0} {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) {
    text.remove_prefix(kByteOrderMark.size());
  }
  text_.reserve(text.size() + 1);
  char previous = '\0';
  for (const char character : text) {
    if (character != '\n' && character != '\r') {
      text_ += character;
    } else if (character == '\r' || previous != '\r') {
      text_ += '\n';
      line_starts_.push_back(static_cast<std::uint32_t>(text_.size()));
    }
    previous = character;
  }
  if (text_.ends_with('\n')) {
    line_starts_.pop_back();
  } else {
    text_ += '\n';
  }
}

std::string_view Source::text(Span span) const {
  return std::string_view(text_).substr(span.begin, span.end - span.begin);
}

std::uint32_t Source::line_of(std::uint32_t offset) const {
  const auto after = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return static_cast<std::uint32_t>(after - line_starts_.begin());
}

std::uint32_t Source::column_of(std::uint32_t offset) const {
  const Span before{line_starts_[line_of(offset) - 1], offset};
  return static_cast<std::uint32_t>(utf8::length(text(before)));
}

Span Source::line_span(std::uint32_t line) const {
  if (line == 0 || line > line_starts_.size()) {
    return {};
  }
  const std::size_t next = line < line_starts_.size() ? line_starts_[line] : text_.size();
  return {line_starts_[line - 1], static_cast<std::uint32_t>(next - 1)};
}

void syntax_error(Span span, std::string message) {
  throw Diagnostic{std::move(message), span};
}

}  // namespace stridelab::python
