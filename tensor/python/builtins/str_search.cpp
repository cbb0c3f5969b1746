// The methods of str that look for a part of it.
#include <algorithm>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/strings.h"
#include "tensor/python/support/utf8.h"

namespace stridelab::python {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;

// What `start` and `end` select.
struct Window {
  std::string_view text;
  std::size_t first = 0;  // in code points
};

std::size_t window_edge(const Value& bound, std::size_t length, std::size_t if_absent) {
  if (is_absent(bound)) {
    return if_absent;
  }
  if (!has_index(bound)) {
    raise(Exc::TypeError, "slice indices must be integers or None or have an __index__ method");
  }
  return static_cast<std::size_t>(
      std::min(search_bound(bound, length), static_cast<std::int64_t>(length) + 1));
}

// Nothing, not even an empty string, is found in a window that starts after its end.
std::optional<Window> window_of(const Str& self, const Value& start, const Value& end) {
  const std::size_t length = self.length();
  const std::size_t first = window_edge(start, length, 0);
  const std::size_t last = std::min(window_edge(end, length, length), length);
  if (first > last) {
    return std::nullopt;
  }
  const std::string_view source = self.utf8();
  if (self.is_ascii()) {
    return Window{source.substr(first, last - first), first};
  }
  return Window{
      source.substr(0, utf8::offset_of(source, last)).substr(utf8::offset_of(source, first)),
      first};
}

struct Search {
  const char* name;
  bool from_right;
  bool must_find;
};

constexpr Search kSearches[] = {
    {"find", false, false}, {"rfind", true, false}, {"index", false, true}, {"rindex", true, true}};

std::int64_t search(const Search& how, const Str& self, const Value& part, const Value& start,
                    const Value& end) {
  const std::string& needle = str_argument(part, text("{}() argument 1", how.name));
  if (const std::optional<Window> window = window_of(self, start, end)) {
    const std::size_t found =
        how.from_right ? window->text.rfind(needle) : window->text.find(needle);
    if (found != kNotFound) {
      return static_cast<std::int64_t>(window->first + utf8::length(window->text.substr(0, found)));
    }
  }
  if (how.must_find) {
    raise(Exc::ValueError, "substring not found");
  }
  return -1;
}

std::size_t count_parts(const Str& self, const Value& part, const Value& start, const Value& end) {
  const std::string& needle = str_argument(part, "count() argument 1");
  const std::optional<Window> window = window_of(self, start, end);
  if (!window) {
    return 0;
  }
  if (needle.empty()) {
    return utf8::length(window->text) + 1;
  }
  std::size_t count = 0;
  for (std::size_t at = window->text.find(needle); at != kNotFound;
       at = window->text.find(needle, at + needle.size())) {
    ++count;
  }
  return count;
}

constexpr Search kAffixTests[] = {{"startswith", false, false}, {"endswith", true, false}};

bool has_affix(const Search& how, const Str& self, const Value& affix, const Value& start,
               const Value& end) {
  if (!affix.is<Str>() && !affix.is<Tuple>()) {
    raise(Exc::TypeError, "{} first arg must be str or a tuple of str, not {}", how.name,
          type_name(affix));
  }
  const std::optional<Window> window = window_of(self, start, end);
  const Values choices = affix.is<Tuple>() ? Values(affix.as<Tuple>()->items) : Values(&affix, 1);
  return std::any_of(choices.begin(), choices.end(), [&](const Value& choice) {
    if (!choice.is<Str>()) {
      raise(Exc::TypeError, "tuple for {} must only contain str, not {}", how.name,
            type_name(choice));
    }
    const std::string& part = choice.as<Str>()->utf8();
    return window &&
           (how.from_right ? window->text.ends_with(part) : window->text.starts_with(part));
  });
}

std::string replace(const Str& self, const Value& old_part, const Value& new_part, Index count) {
  const std::string_view source = self.utf8();
  const std::string& needle = str_argument(old_part, "replace() argument 1");
  const std::string& replacement = str_argument(new_part, "replace() argument 2");
  std::string result;
  std::size_t copied = 0;
  std::size_t search_from = 0;
  for (std::int64_t done = 0; done != count.value; ++done) {
    const std::size_t found = source.find(needle, search_from);
    if (found == kNotFound) {
      break;
    }
    result += source.substr(copied, found - copied);
    append_checked(result, replacement);
    copied = search_from = found + needle.size();
    if (needle.empty()) {  // It matches once before each character and once at the end.
      if (found == source.size()) {
        break;
      }
      utf8::next(source, search_from);
    }
  }
  return result.append(source.substr(copied));
}

std::string remove_prefix(const Str& self, const Value& prefix) {
  const std::string& part = str_argument(prefix, "removeprefix() argument");
  return self.utf8().substr(self.utf8().starts_with(part) ? part.size() : 0);
}

std::string remove_suffix(const Str& self, const Value& suffix) {
  const std::string& part = str_argument(suffix, "removesuffix() argument");
  return self.utf8().substr(0,
                            self.utf8().size() - (self.utf8().ends_with(part) ? part.size() : 0));
}

Value code_of(char32_t code) {
  return Value::integer(code);
}

Ref<Dict> table_from_dict(const Value& source) {
  if (!source.is<Dict>()) {
    raise(Exc::TypeError, "if you give only one argument to maketrans it must be a dict");
  }
  Ref<Dict> table = make<Dict>();
  Value key;
  Value value;
  for (std::size_t at = 0; source.as<Dict>()->next(at, key, value);) {
    if (const auto* character = key.as<Str>()) {
      if (character->length() != 1) {
        raise(Exc::ValueError, "string keys in translate table must be of length 1");
      }
      key = code_of(utf8::decode(character->utf8())[0]);
    } else if (!is_integer(key)) {
      raise(Exc::TypeError, "keys in translate table must be strings or integers");
    }
    table->set(key, value);
  }
  return table;
}

Ref<Dict> make_table(const Value& from, const Value& to, const Value& deleted) {
  if (to.empty()) {
    return table_from_dict(from);
  }
  const std::u32string targets = utf8::decode(str_argument(to, "maketrans() argument 2"));
  if (!from.is<Str>()) {
    raise(Exc::TypeError,
          "first maketrans argument must be a string if there is a second argument");
  }
  const std::u32string sources = utf8::decode(from.as<Str>()->utf8());
  if (sources.size() != targets.size()) {
    raise(Exc::ValueError, "the first two maketrans arguments must have equal length");
  }
  Ref<Dict> table = make<Dict>();
  for (std::size_t i = 0; i < sources.size(); ++i) {
    table->set(code_of(sources[i]), code_of(targets[i]));
  }
  if (!deleted.empty()) {
    for (const char32_t code : utf8::decode(str_argument(deleted, "maketrans() argument 3"))) {
      table->set(code_of(code), Value::none());
    }
  }
  return table;
}

Value look_up_code(const Value& table, char32_t code) {
  try {
    return get_item(table, code_of(code));
  } catch (...) {
    caught(Exc::LookupError);
    return code_of(code);
  }
}

std::string translate(const Str& self, const Value& table) {
  std::string result;
  for (const char32_t code : utf8::decode(self.utf8())) {
    const Value mapped = look_up_code(table, code);
    if (mapped.is<Str>()) {
      append_checked(result, mapped.as<Str>()->utf8());
    } else if (is_integer(mapped)) {
      const std::int64_t target = clamped_index(mapped);
      if (target < 0 || target > utf8::kMaxCodePoint) {
        raise(Exc::ValueError, "character mapping must be in range(0x110000)");
      }
      utf8::append(result, static_cast<char32_t>(target));
    } else if (!mapped.is_none()) {
      raise(Exc::TypeError, "character mapping must return integer, None or str");
    }
  }
  return result;
}

}  // namespace

void define_str_searching(Type& type) {
  for (const Search& how : kSearches) {
    def(type, text("{}(self, sub, start=None, end=None, /)", how.name), &search, &how);
  }
  for (const Search& how : kAffixTests) {
    def(type, text("{}(self, affix, start=None, end=None, /)", how.name), &has_affix, &how);
  }
  def(type, "count(self, sub, start=None, end=None, /)", &count_parts);
  def(type, "replace(self, old, new, /, count=-1)", &replace);
  def(type, "removeprefix(self, prefix, /)", &remove_prefix);
  def(type, "removesuffix(self, suffix, /)", &remove_suffix);
  def(type, "translate(self, table, /)", &translate);
  def_static(type, "maketrans(x, y=?, z=?, /)", &make_table);
}

}  // namespace stridelab::python
