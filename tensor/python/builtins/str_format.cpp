// str.format and str.format_map.
#include <algorithm>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/strings.h"

namespace stridelab::python {
namespace {

[[noreturn]] void reject(std::string_view message) {
  raise(Exc::ValueError, "{}", message);
}

// Removes and returns everything before the first of the stops.
std::string_view take_until(std::string_view& rest, std::string_view stops) {
  const std::string_view taken = rest.substr(0, rest.find_first_of(stops));
  rest.remove_prefix(taken.size());
  return taken;
}

char take_one(std::string_view& rest) {
  const char taken = rest.front();
  rest.remove_prefix(1);
  return taken;
}

// {name!conversion:specification}
struct Field {
  std::string_view name;
  char conversion = 0;
  std::string_view specification;
};

std::string_view take_name(std::string_view& rest) {
  const std::string_view whole = rest;
  for (take_until(rest, "{}[:!"); rest.starts_with('['); take_until(rest, "{}[:!")) {
    take_until(rest, "]");
  }
  if (rest.empty()) {
    reject("expected '}' before end of string");
  }
  if (rest.starts_with('{')) {
    reject("unexpected '{' in field name");
  }
  return whole.substr(0, whole.size() - rest.size());
}

// Also consumes the field's closing brace.
std::string_view take_specification(std::string_view& rest) {
  const std::string_view whole = rest;
  for (int depth = 1; depth > 0; depth += take_one(rest) == '{' ? 1 : -1) {
    take_until(rest, "{}");
    if (rest.empty()) {
      reject("unmatched '{' in format spec");
    }
  }
  return whole.substr(0, whole.size() - rest.size() - 1);
}

Field take_field(std::string_view& rest) {
  Field field{.name = take_name(rest)};
  char separator = take_one(rest);
  if (separator == '!') {
    if (rest.empty()) {
      reject("end of string while looking for conversion specifier");
    }
    field.conversion = take_one(rest);
    separator = rest.empty() ? ':' : take_one(rest);
    if (separator != ':' && separator != '}') {
      reject("expected ':' after conversion specifier");
    }
  }
  if (separator == ':') {
    field.specification = take_specification(rest);
  }
  return field;
}

Value convert(const Value& value, char conversion) {
  switch (conversion) {
    case 0:
      return value;
    case 'r':
      return make_str(repr(value));
    case 's':
      return make_str(str(value));
    case 'a':
      return make_str(ascii(value));
    default:
      reject(text("Unknown conversion specifier {}", conversion));
  }
}

// Digits make an int, and anything else a str.
Value key_of(std::string_view name) {
  const std::optional<BigInt> number = BigInt::parse(name);
  if (number && !number->to_int64()) {
    reject("Too many decimal digits in format string");
  }
  return number ? make_int(*number) : to_value(name);
}

// Follows the `.attribute` and `[key]` parts of a field's name.
Value follow_path(Value value, std::string_view path) {
  while (!path.empty()) {
    const char kind = take_one(path);
    if (kind != '.' && kind != '[') {
      reject("Only '.' or '[' may follow ']' in format field specifier");
    }
    const std::string_view part = take_until(path, kind == '.' ? ".[" : "]");
    if (part.empty()) {
      reject("Empty attribute in format string");
    }
    if (kind == '.') {
      value = get_attribute(value, part);
    } else {
      if (path.empty()) {
        reject("Missing ']' in format string");
      }
      take_one(path);
      value = get_item(value, key_of(part));
    }
  }
  return value;
}

class Formatter {
 public:
  Formatter(std::optional<Values> positional, Value named)
      : positional_(positional), named_(std::move(named)) {}

  std::string expand(std::string_view rest, int depth = 0) {
    std::string result;
    for (result += take_until(rest, "{}"); !rest.empty(); result += take_until(rest, "{}")) {
      const char brace = take_one(rest);
      if (rest.starts_with(brace)) {
        result += take_one(rest);
      } else if (brace == '}' || rest.empty()) {
        reject(text("Single '{}' encountered in format string", brace));
      } else if (depth > 1) {
        reject("Max string recursion exceeded");
      } else {
        const Field field = take_field(rest);
        const Value value = convert(look_up(field.name), field.conversion);
        append_checked(result, format(value, expand(field.specification, depth + 1)));
      }
    }
    return result;
  }

 private:
  Value look_up(std::string_view name) {
    const std::string_view first = take_until(name, ".[");
    const Value key = first.empty() ? Value::integer(automatic_count_++) : key_of(first);
    if (!key.is_int()) {
      return follow_path(get_item(named_, key), name);
    }
    if (first.empty() && manual_) {
      reject("cannot switch from manual field specification to automatic field numbering");
    }
    if (!first.empty() && automatic_count_ > 0) {
      reject("cannot switch from automatic field numbering to manual field specification");
    }
    manual_ = !first.empty();
    if (!positional_) {
      reject("Format string contains positional fields");
    }
    if (key.as_int() >= std::ssize(*positional_)) {
      raise(Exc::IndexError, "Replacement index {} out of range for positional args tuple",
            key.as_int());
    }
    return follow_path((*positional_)[static_cast<std::size_t>(key.as_int())], name);
  }

  std::optional<Values> positional_;
  Value named_;
  std::int64_t automatic_count_ = 0;
  bool manual_ = false;
};

}  // namespace

void define_str_format(Type& type) {
  def(type, "format(self, /, *args, **kwargs)",
      [](const Str& self, Values positional, Dict& named) {
        return Formatter(positional, &named).expand(self.utf8());
      });
  def(type, "format_map(self, mapping, /)", [](const Str& self, const Value& mapping) {
    return Formatter(std::nullopt, mapping).expand(self.utf8());
  });
}

}  // namespace stridelab::python
