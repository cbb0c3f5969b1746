#include "tensor/python/support/unicode.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "tensor/python/support/utf8.h"

namespace stridelab::python::unicode {
namespace {

// Every step-th character from first to first + extent maps to itself plus delta.
struct CaseRange {
  char32_t first;
  std::uint8_t extent;
  std::uint8_t step;
  std::int32_t delta;
};

// A character that maps to two or three.
struct CaseExpansion {
  char16_t code;
  std::array<char16_t, 3> mapped;
};

// An entry of kClassRuns holds the length of a run of characters above their CharClass bits.
constexpr int kClassBits = 12;

#include "tensor/python/support/unicode_tables.inc"

struct CaseTable {
  std::span<const CaseRange> ranges;
  std::span<const CaseExpansion> expansions;
};

constexpr CaseTable kUpper{kUpperRanges, kUpperExpansions};
constexpr CaseTable kLower{kLowerRanges, kLowerExpansions};
constexpr CaseTable kTitle{kTitleRanges, kTitleExpansions};
constexpr CaseTable kFold{kFoldRanges, kFoldExpansions};

struct Run {
  char32_t first;
  std::uint32_t classes;
};

// Lengths compress far better than positions, so positions are computed on first use.
std::vector<Run> unpack_runs() {
  std::vector<Run> runs;
  char32_t first = 0;
  for (const std::uint32_t packed : kClassRuns) {
    runs.push_back({first, packed & ((1U << kClassBits) - 1)});
    first += packed >> kClassBits;
  }
  return runs;
}

const Run& run_of(char32_t code) {
  static const std::vector<Run> runs = unpack_runs();
  return *(std::partition_point(runs.begin(), runs.end(),
                                [code](const Run& run) { return run.first <= code; }) -
           1);
}

void append_mapped(std::string& result, char32_t code, const CaseTable& table) {
  for (const CaseRange& range : table.ranges) {
    if (code < range.first) {
      break;
    }
    if (code - range.first <= range.extent && (code - range.first) % range.step == 0) {
      utf8::append(result, code + static_cast<char32_t>(range.delta));
      return;
    }
  }
  for (const CaseExpansion& expansion : table.expansions) {
    if (code < char32_t{expansion.code}) {
      break;
    }
    if (code == char32_t{expansion.code}) {
      for (const char16_t mapped : expansion.mapped) {
        if (mapped != 0) {
          utf8::append(result, mapped);
        }
      }
      return;
    }
  }
  utf8::append(result, code);
}

bool follows_cased(std::string_view text, std::size_t position) {
  while (position > 0) {
    const char32_t code = utf8::previous(text, position);
    if (!is(code, CaseIgnorable)) {
      return is(code, Cased);
    }
  }
  return false;
}

bool precedes_cased(std::string_view text, std::size_t position) {
  while (position < text.size()) {
    const char32_t code = utf8::next(text, position);
    if (!is(code, CaseIgnorable)) {
      return is(code, Cased);
    }
  }
  return false;
}

// Maps each character with the table that `choose(code)` returns, or keeps it for none.
template <class Choose>
std::string map_case(std::string_view text, Choose choose) {
  constexpr char32_t kCapitalSigma = 0x3A3;
  constexpr char32_t kFinalSigma = 0x3C2;
  std::string result;
  for (std::size_t position = 0; position < text.size();) {
    const std::size_t start = position;
    const char32_t code = utf8::next(text, position);
    const CaseTable* table = choose(code);
    if (table == nullptr) {
      utf8::append(result, code);
    } else if (table == &kLower && code == kCapitalSigma && follows_cased(text, start) &&
               !precedes_cased(text, position)) {
      utf8::append(result, kFinalSigma);
    } else {
      append_mapped(result, code, *table);
    }
  }
  return result;
}

std::string map_all(std::string_view text, const CaseTable& table) {
  return map_case(text, [&](char32_t) { return &table; });
}

}  // namespace

bool is(char32_t code, CharClass classes) {
  return (run_of(code).classes & classes) != 0;
}

bool is_line_break(char32_t code) {
  return (code >= '\n' && code <= '\r') || (code >= 0x1C && code <= 0x1E) || code == 0x85 ||
         code == 0x2028 || code == 0x2029;
}

bool is_identifier(std::string_view text) {
  for (std::size_t position = 0; position < text.size();) {
    const CharClass needed = position == 0 ? IdentifierStart : IdentifierPart;
    if (!is(utf8::next(text, position), needed)) {
      return false;
    }
  }
  return !text.empty();
}

// Unicode keeps each script's digits together, from zero to nine.
int decimal_value(char32_t code) {
  return static_cast<int>((code - run_of(code).first) % 10);
}

std::string upper(std::string_view text) {
  return map_all(text, kUpper);
}

std::string lower(std::string_view text) {
  return map_all(text, kLower);
}

std::string casefold(std::string_view text) {
  return map_all(text, kFold);
}

std::string swapcase(std::string_view text) {
  return map_case(text, [](char32_t code) -> const CaseTable* {
    if (is(code, Upper)) {
      return &kLower;
    }
    return is(code, Lower) ? &kUpper : nullptr;
  });
}

std::string capitalize(std::string_view text) {
  const CaseTable* table = &kTitle;
  return map_case(text, [&](char32_t) { return std::exchange(table, &kLower); });
}

std::string title(std::string_view text) {
  bool inside_word = false;
  return map_case(text, [&](char32_t code) {
    return std::exchange(inside_word, is(code, Cased)) ? &kLower : &kTitle;
  });
}

}  // namespace stridelab::python::unicode
