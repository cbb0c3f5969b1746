#include <utility>

#include "tensor/base/error.h"
#include "tensor/python/support/utf8.h"
#include "tensor/python/syntax/scanner.h"

namespace stridelab::python {
namespace {

constexpr std::string_view kEscapeLetters = "\\'\"abfnrtv";
constexpr std::string_view kEscapeValues = "\\'\"\a\b\f\n\r\t\v";

bool is_octal(char character) {
  return character >= '0' && character <= '7';
}

}  // namespace

// Scans a string if a quote follows and the text since `begin` is a valid prefix.
bool Scanner::scan_string_if_prefix(std::uint32_t begin) {
  if (peek() != '"' && peek() != '\'') {
    return false;
  }
  std::string prefix(source_.text({begin, position_}));
  for (char& letter : prefix) {
    letter = static_cast<char>(letter | 0x20);
  }
  Quoting quoting{.begin = begin};
  quoting.raw = prefix.starts_with('r') || prefix.ends_with('r');
  quoting.bytes = prefix == "b" || prefix == "rb" || prefix == "br";
  quoting.formatted = prefix == "f" || prefix == "rf" || prefix == "fr";
  if (!quoting.bytes && !quoting.formatted && !prefix.empty() && prefix != "r" && prefix != "u") {
    return false;
  }
  const std::uint32_t quote_size = peek(1) == peek() && peek(2) == peek() ? 3 : 1;
  quoting.quote = text_.substr(position_, quote_size);
  position_ += quote_size;
  scan_string(quoting);
  return true;
}

void Scanner::scan_string(const Quoting& quoting) {
  const auto quote_size = static_cast<std::uint32_t>(quoting.quote.size());
  if (quoting.formatted) {
    emit(TokenKind::FStringStart, quoting.begin);
    open_fstring_quotes_.push_back(quoting.quote);
    scan_fstring_text(quoting, false);
    open_fstring_quotes_.pop_back();
    position_ += quote_size;
    emit(TokenKind::FStringEnd, position_ - quote_size);
    return;
  }
  std::string value;
  while (!at(quoting.quote)) {
    scan_string_character(quoting, value);
  }
  position_ += quote_size;
  if (quoting.bytes && !utf8::is_ascii(source_.text({quoting.begin, position_}))) {
    syntax_error({quoting.begin, position_}, "bytes can only contain ASCII literal characters");
  }
  emit(quoting.bytes ? TokenKind::Bytes : TokenKind::String, quoting.begin).value =
      std::move(value);
}

void Scanner::fail_unterminated(const Quoting& quoting) const {
  const Span start{quoting.begin, quoting.begin};
  if (!quoting.formatted && !open_fstring_quotes_.empty() &&
      open_fstring_quotes_.back() == quoting.quote) {
    syntax_error(start, "f-string: expecting '}'");
  }
  const std::string escaped_quote = text("\\{}", quoting.quote);
  const bool suspect_escape =
      !quoting.formatted && quoting.quote.size() == 1 &&
      source_.text({quoting.begin, position_}).find(escaped_quote) != std::string_view::npos;
  syntax_error(start, text("unterminated {}{}string literal (detected at line {}){}",
                           quoting.quote.size() == 3 ? "triple-quoted " : "",
                           quoting.formatted ? "f-" : "", source_.line_of(position_),
                           suspect_escape ? "; perhaps you escaped the end quote?" : ""));
}

void Scanner::scan_string_character(const Quoting& quoting, std::string& value) {
  if (at_end() || (peek() == '\n' && quoting.quote.size() == 1)) {
    fail_unterminated(quoting);
  }
  const bool before_field = quoting.formatted && (peek(1) == '{' || peek(1) == '}');
  if (peek() != '\\' || before_field) {
    value += text_[position_++];
  } else if (quoting.raw) {
    value += text_.substr(position_, 2);
    position_ += 2;
  } else {
    scan_escape(quoting, value);
  }
}

char32_t Scanner::scan_hex_escape(const Quoting& quoting, std::uint32_t digits,
                                  std::string_view form) {
  const std::size_t content = text_.find(quoting.quote, quoting.begin) + quoting.quote.size();
  const std::size_t first = position_ - 2 - content;
  const auto fail_escape = [&](std::string_view reason) {
    const std::size_t close = text_.find(quoting.quote, position_);
    const std::size_t end = close == std::string_view::npos ? position_ : close + 1;
    syntax_error(
        {quoting.begin, static_cast<std::uint32_t>(end)},
        quoting.bytes
            ? text("(value error) invalid \\x escape at position {}", first)
            : text("(unicode error) 'unicodeescape' codec can't decode bytes in position {}-{}: {}",
                   first, position_ - 1 - content, reason));
  };
  char32_t code = 0;
  for (std::uint32_t count = 0; count < digits; ++count, ++position_) {
    const std::size_t digit = std::string_view("0123456789abcdefABCDEF").find(peek());
    if (digit == std::string_view::npos) {
      fail_escape(text("truncated {} escape", form));
    }
    code = code * 16 + static_cast<char32_t>(digit < 16 ? digit : digit - 6);
  }
  if (code > utf8::kMaxCodePoint) {
    fail_escape("illegal Unicode character");
  }
  return code;
}

void Scanner::scan_escape(const Quoting& quoting, std::string& value) {
  const char letter = peek(1);
  position_ += 2;
  char32_t code = 0;
  if (letter == '\n') {
    return;
  }
  if (const std::size_t index = kEscapeLetters.find(letter); index != std::string_view::npos) {
    code = static_cast<char32_t>(kEscapeValues[index]);
  } else if (is_octal(letter)) {
    --position_;
    for (int count = 0; count < 3 && is_octal(peek()); ++count) {
      code = code * 8 + static_cast<char32_t>(text_[position_++] - '0');
    }
  } else if (letter == 'x') {
    code = scan_hex_escape(quoting, 2, "\\xXX");
  } else if (letter == 'u' && !quoting.bytes) {
    code = scan_hex_escape(quoting, 4, "\\uXXXX");
  } else if (letter == 'U' && !quoting.bytes) {
    code = scan_hex_escape(quoting, 8, "\\UXXXXXXXX");
  } else if (letter == 'N' && !quoting.bytes) {
    throw Diagnostic{
        "\\N{...} escapes", {position_ - 2, position_}, Diagnostic::Kind::NotSupported};
  } else {
    --position_;
    code = '\\';
    const bool warned =
        !tokens_.warnings.empty() && tokens_.warnings.back().span.begin >= quoting.begin;
    if (!warned && static_cast<unsigned char>(letter) < 0x80) {
      tokens_.warnings.push_back(
          {text("invalid escape sequence '\\{}'", letter), {position_, position_}});
    }
  }
  if (quoting.bytes) {
    value += static_cast<char>(code);
  } else {
    utf8::append(value, code);
  }
}

// Scans text and fields up to the closing quote, or up to the `}` that ends a format specification.
void Scanner::scan_fstring_text(const Quoting& quoting, bool in_specification) {
  std::string value;
  std::uint32_t begin = position_;
  const auto flush = [&] {
    if (!value.empty()) {
      emit(TokenKind::FStringText, begin).value = std::exchange(value, {});
    }
  };
  while (!at(quoting.quote) && !(in_specification && peek() == '}')) {
    if (!in_specification && (at("{{") || at("}}"))) {
      value += peek();
      position_ += 2;
    } else if (peek() == '}') {
      syntax_error({position_, position_}, "f-string: single '}' is not allowed");
    } else if (peek() == '{') {
      flush();
      scan_fstring_field(quoting);
      begin = position_;
    } else {
      scan_string_character(quoting, value);
    }
  }
  flush();
}

void Scanner::scan_fstring_field(const Quoting& quoting) {
  scan_operator();
  const std::size_t depth = brackets_.size();
  while (brackets_.size() >= depth) {
    skip_blanks();
    const bool outermost = brackets_.size() == depth;
    if (outermost && (peek() == ')' || peek() == ']')) {
      syntax_error({position_, position_}, text("f-string: unmatched '{}'", peek()));
    }
    if (!outermost || peek() != ':') {
      scan_token();
      continue;
    }
    ++position_;
    emit(TokenKind::Operator, position_ - 1);
    scan_fstring_text(quoting, true);
    if (peek() != '}') {
      return;  // the string ends here, and the parser reports the open field
    }
  }
}

}  // namespace stridelab::python
