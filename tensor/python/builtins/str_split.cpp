// The methods of str that cut it into pieces or join pieces.
#include <algorithm>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/strings.h"
#include "tensor/python/support/unicode.h"
#include "tensor/python/support/utf8.h"

namespace stridelab::python {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;

enum class Side : std::uint8_t { Left, Right, Both };

struct SidedMethod {
  const char* name;
  Side side;
};

// Removes characters from one side while they pass the test, and returns what was removed.
template <class Test>
std::string_view take_while(std::string_view& rest, Side side, Test test) {
  const std::string_view whole = rest;
  while (!rest.empty()) {
    std::size_t edge = side == Side::Left ? 0 : rest.size();
    if (!test(side == Side::Left ? utf8::next(rest, edge) : utf8::previous(rest, edge))) {
      break;
    }
    rest = side == Side::Left ? rest.substr(edge) : rest.substr(0, edge);
  }
  return side == Side::Left ? whole.substr(0, whole.size() - rest.size())
                            : whole.substr(rest.size());
}

// Removes a piece and its separator from one side, and returns the piece.
std::optional<std::string_view> take_piece(std::string_view& rest, Side side,
                                           std::string_view separator) {
  const std::size_t found = side == Side::Left ? rest.find(separator) : rest.rfind(separator);
  if (found == kNotFound) {
    return std::nullopt;
  }
  const std::string_view before = rest.substr(0, found);
  const std::string_view after = rest.substr(found + separator.size());
  rest = side == Side::Left ? after : before;
  return side == Side::Left ? before : after;
}

bool is_space(char32_t code) {
  return unicode::is(code, unicode::Space);
}

std::string_view strip(const SidedMethod& how, const Str& self, const Value& characters) {
  if (!characters.is_none() && !characters.is<Str>()) {
    raise(Exc::TypeError, "{} arg must be None or str", how.name);
  }
  const std::u32string unwanted =
      utf8::decode(characters.is_none() ? "" : characters.as<Str>()->utf8());
  const auto is_unwanted = [&](char32_t code) {
    return characters.is_none() ? is_space(code) : unwanted.find(code) != kNotFound;
  };
  std::string_view rest = self.utf8();
  if (how.side != Side::Right) {
    take_while(rest, Side::Left, is_unwanted);
  }
  if (how.side != Side::Left) {
    take_while(rest, Side::Right, is_unwanted);
  }
  return rest;
}

const std::string& separator_of(const Value& separator, const char* expected) {
  if (!separator.is<Str>()) {
    raise(Exc::TypeError, "must be {}, not {}", expected, type_name(separator));
  }
  if (separator.as<Str>()->utf8().empty()) {
    raise(Exc::ValueError, "empty separator");
  }
  return separator.as<Str>()->utf8();
}

std::vector<Value> split_words(std::string_view rest, Side side, std::int64_t most) {
  std::vector<Value> words;
  for (take_while(rest, side, is_space); !rest.empty(); take_while(rest, side, is_space)) {
    const bool is_last = std::ssize(words) == most;
    words.push_back(to_value(
        take_while(rest, side, [&](char32_t code) { return is_last || !is_space(code); })));
  }
  return words;
}

std::vector<Value> split_at(std::string_view rest, Side side, std::string_view separator,
                            std::int64_t most) {
  std::vector<Value> pieces;
  while (std::ssize(pieces) != most) {
    const std::optional<std::string_view> piece = take_piece(rest, side, separator);
    if (!piece) {
      break;
    }
    pieces.push_back(to_value(*piece));
  }
  pieces.push_back(to_value(rest));
  return pieces;
}

Value split(const SidedMethod& how, const Str& self, const Value& separator, Index most) {
  std::vector<Value> pieces =
      separator.is_none()
          ? split_words(self.utf8(), how.side, most.value)
          : split_at(self.utf8(), how.side, separator_of(separator, "str or None"), most.value);
  if (how.side == Side::Right) {
    std::reverse(pieces.begin(), pieces.end());
  }
  return make_list(std::move(pieces));
}

Value partition(const SidedMethod& how, const Str& self, const Value& separator) {
  std::string_view rest = self.utf8();
  const std::optional<std::string_view> piece =
      take_piece(rest, how.side, separator_of(separator, "str"));
  std::vector<Value> parts{to_value(piece.value_or(rest)), piece ? separator : make_str(""),
                           to_value(piece ? rest : "")};
  if (how.side == Side::Right) {
    std::swap(parts[0], parts[2]);
  }
  return python::make_tuple(std::move(parts));
}

Value split_lines(const Str& self, const Value& keep_ends) {
  const bool keep = truth(keep_ends);
  std::vector<Value> lines;
  for (std::string_view rest = self.utf8(); !rest.empty();) {
    std::string line(
        take_while(rest, Side::Left, [](char32_t code) { return !unicode::is_line_break(code); }));
    const std::size_t ending = rest.starts_with("\r\n") ? 2 : utf8::offset_of(rest, 1);
    lines.push_back(make_str(keep ? line.append(rest.substr(0, ending)) : line));
    rest.remove_prefix(ending);
  }
  return make_list(std::move(lines));
}

std::string join(const Str& self, const Value& iterable) {
  if (!is_iterable(iterable)) {
    raise(Exc::TypeError, "can only join an iterable");
  }
  std::string result;
  std::size_t index = 0;
  for (const Value& item : collect(iterable)) {
    if (!item.is<Str>()) {
      raise(Exc::TypeError, "sequence item {}: expected str instance, {} found", index,
            type_name(item));
    }
    if (index++ > 0) {
      append_checked(result, self.utf8());
    }
    append_checked(result, item.as<Str>()->utf8());
  }
  return result;
}

constexpr SidedMethod kStrips[] = {
    {"strip", Side::Both}, {"lstrip", Side::Left}, {"rstrip", Side::Right}};
constexpr SidedMethod kSplits[] = {{"split", Side::Left}, {"rsplit", Side::Right}};
constexpr SidedMethod kPartitions[] = {{"partition", Side::Left}, {"rpartition", Side::Right}};

}  // namespace

void define_str_splitting(Type& type) {
  for (const auto& how : kStrips) {
    def(type, text("{}(self, chars=None, /)", how.name), &strip, &how);
  }
  for (const auto& how : kSplits) {
    def(type, text("{}(self, /, sep=None, maxsplit=-1)", how.name), &split, &how);
  }
  for (const auto& how : kPartitions) {
    def(type, text("{}(self, sep, /)", how.name), &partition, &how);
  }
  def(type, "splitlines(self, /, keepends=False)", &split_lines);
  def(type, "join(self, iterable, /)", &join);
}

}  // namespace stridelab::python
