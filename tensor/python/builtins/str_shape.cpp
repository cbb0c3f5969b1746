// The methods of str for case, character classes and padding.
#include <algorithm>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/strings.h"
#include "tensor/python/support/unicode.h"
#include "tensor/python/support/utf8.h"

namespace stridelab::python {
namespace {

struct CaseMethod {
  const char* name;
  std::string (*apply)(std::string_view);
};

constexpr CaseMethod kCaseMethods[] = {
    {"upper", &unicode::upper},           {"lower", &unicode::lower},
    {"casefold", &unicode::casefold},     {"swapcase", &unicode::swapcase},
    {"capitalize", &unicode::capitalize}, {"title", &unicode::title},
};

struct ClassTest {
  const char* name;
  unicode::CharClass classes;
  bool if_empty = false;
};

constexpr ClassTest kClassTests[] = {
    {"isalpha", unicode::Alpha},
    {"isalnum", unicode::Alphanumeric},
    {"isdecimal", unicode::Decimal},
    {"isdigit", unicode::Digit},
    {"isnumeric", unicode::Numeric},
    {"isspace", unicode::Space},
    {"isprintable", unicode::Printable, true},
};

constexpr ClassTest kCaseTests[] = {{"isupper", unicode::Upper}, {"islower", unicode::Lower}};

bool all_in_class(const ClassTest& test, const Str& self) {
  const std::u32string codes = utf8::decode(self.utf8());
  if (codes.empty()) {
    return test.if_empty;
  }
  return std::all_of(codes.begin(), codes.end(),
                     [&](char32_t code) { return unicode::is(code, test.classes); });
}

bool all_cased_in_class(const ClassTest& test, const Str& self) {
  bool found = false;
  for (const char32_t code : utf8::decode(self.utf8())) {
    if (unicode::is(code, test.classes)) {
      found = true;
    } else if (unicode::is(code, unicode::Cased)) {
      return false;
    }
  }
  return found;
}

bool is_title(const Str& self) {
  bool found = false;
  bool inside_word = false;
  for (const char32_t code : utf8::decode(self.utf8())) {
    const bool cased = unicode::is(code, unicode::Cased);
    if (cased && unicode::is(code, unicode::Lower) != inside_word) {
      return false;
    }
    found = found || cased;
    inside_word = cased;
  }
  return found;
}

std::size_t missing_width(const Str& self, Index width) {
  const auto length = static_cast<std::int64_t>(self.length());
  const std::int64_t missing = std::max(width.value, length) - length;
  check_allocation(static_cast<std::uint64_t>(missing), sizeof(char32_t));
  return static_cast<std::size_t>(missing);
}

struct Justification {
  const char* name;
  std::size_t (*left_padding)(std::size_t missing, std::size_t width);
};

constexpr Justification kJustifications[] = {
    {"ljust", [](std::size_t /*missing*/, std::size_t /*width*/) -> std::size_t { return 0; }},
    {"rjust", [](std::size_t missing, std::size_t /*width*/) { return missing; }},
    // An odd cell goes to the left only when the width is odd too.
    {"center",
     [](std::size_t missing, std::size_t width) { return (missing / 2) + (missing & width & 1U); }},
};

std::string justify(const Justification& how, const Str& self, Index width, const Value& filler) {
  const auto* fill = filler.as<Str>();
  if (fill == nullptr) {
    raise(Exc::TypeError, "The fill character must be a unicode character, not {}",
          type_name(filler));
  }
  if (fill->length() != 1) {
    raise(Exc::TypeError, "The fill character must be exactly one character long");
  }
  const std::size_t missing = missing_width(self, width);
  const std::size_t left = how.left_padding(missing, missing + self.length());
  return repeat_text(fill->utf8(), left) + self.utf8() + repeat_text(fill->utf8(), missing - left);
}

std::string zero_fill(const Str& self, Index width) {
  std::string result = self.utf8();
  const bool has_sign = result.starts_with('+') || result.starts_with('-');
  return result.insert(has_sign ? 1 : 0, missing_width(self, width), '0');
}

std::string expand_tabs(const Str& self, Index tab_size) {
  std::string result;
  std::int64_t column = 0;
  for (const char32_t code : utf8::decode(self.utf8())) {
    if (code != '\t') {
      utf8::append(result, code);
      column = code == '\n' || code == '\r' ? 0 : column + 1;
    } else if (tab_size.value > 0) {
      const auto spaces = static_cast<std::uint64_t>(tab_size.value - (column % tab_size.value));
      check_allocation(result.size() + spaces, 1);
      result.append(static_cast<std::size_t>(spaces), ' ');
      column = 0;
    }
  }
  return result;
}

}  // namespace

void define_str_shaping(Type& type) {
  for (const auto& method : kCaseMethods) {
    def(
        type, text("{}(self, /)", method.name),
        [](const CaseMethod& how, const Str& self) { return how.apply(self.utf8()); }, &method);
  }
  for (const auto& test : kClassTests) {
    def(type, text("{}(self, /)", test.name), &all_in_class, &test);
  }
  for (const auto& test : kCaseTests) {
    def(type, text("{}(self, /)", test.name), &all_cased_in_class, &test);
  }
  for (const auto& how : kJustifications) {
    def(type, text("{}(self, width, fillchar=' ', /)", how.name), &justify, &how);
  }
  def(type, "istitle(self, /)", &is_title);
  def(type, "isascii(self, /)", [](const Str& self) { return self.is_ascii(); });
  def(type, "isidentifier(self, /)",
      [](const Str& self) { return unicode::is_identifier(self.utf8()); });
  def(type, "zfill(self, width, /)", &zero_fill);
  def(type, "expandtabs(self, /, tabsize=8)", &expand_tabs);
}

}  // namespace stridelab::python
