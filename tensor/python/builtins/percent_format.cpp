// The % operator of str. Each conversion is translated into a FormatSpec.
#include <algorithm>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/strings.h"
#include "tensor/python/support/format_spec.h"
#include "tensor/python/support/utf8.h"

namespace stridelab::python {
namespace {

BigInt integer_argument(const Value& value, char32_t conversion, bool is_decimal) {
  // A tensor of floats has an `__index__` that refuses, so `%d` must try `__int__` first.
  if (is_decimal && has_special(value, "__int__")) {
    return to_bigint(call(&int_type(), {value}));
  }
  if (has_index(value)) {
    return to_bigint(to_index(value));
  }
  raise(Exc::TypeError, "%{} format: {} is required, not {}", static_cast<char>(conversion),
        is_decimal ? "a real number" : "an integer", type_name(value));
}

std::string percent_integer(const Value& value, FormatSpec spec) {
  const bool is_decimal = spec.type != 'x' && spec.type != 'X' && spec.type != 'o';
  const BigInt number = integer_argument(value, spec.type, is_decimal);
  spec.type = is_decimal ? 'd' : spec.type;
  const std::optional<std::size_t> digits = std::exchange(spec.precision, std::nullopt);
  if (!digits) {
    return format_int(number, spec);
  }

  // The precision is a least number of digits: pad with zeros first, then to the width.
  FormatSpec inner = spec;
  const bool has_sign = number.is_negative() || spec.sign != 0;
  inner.width = *digits + (has_sign ? 1 : 0) + (spec.alternate && !is_decimal ? 2 : 0);
  inner.width = std::max(inner.width, spec.align == '=' ? spec.width : 0);
  inner.fill = '0';
  inner.align = '=';
  return format_string(format_int(number, inner),
                       {.align = spec.align == '<' ? '<' : '>', .width = spec.width});
}

std::string character_argument(const Value& value) {
  if (value.is<Str>() && value.as<Str>()->length() == 1) {
    return value.as<Str>()->utf8();
  }
  if (!has_index(value)) {
    raise(Exc::TypeError, "%c requires int or char");
  }
  const std::int64_t code = clamped_index(value);
  if (code < 0 || code > utf8::kMaxCodePoint) {
    raise(Exc::OverflowError, "%c arg not in range(0x110000)");
  }
  return utf8::encode(static_cast<char32_t>(code));
}

class PercentFormatter {
 public:
  PercentFormatter(std::string_view pattern, const Value& values)
      : pattern_(pattern), values_(values) {
    pending_ = values.is<Tuple>() ? Values(values.as<Tuple>()->items) : Values(&values, 1);
    is_mapping_ = !values.is<Tuple>() && !values.is<Str>() && has_special(values, "__getitem__");
  }

  std::string run() {
    std::string result;
    while (position_ < pattern_.size()) {
      if (!take('%')) {
        result += pattern_[position_++];
      } else {
        append_checked(result, take('%') ? "%" : conversion());
      }
    }
    if (!pending_.empty() && !is_mapping_) {
      raise(Exc::TypeError, "not all arguments converted during string formatting");
    }
    return result;
  }

 private:
  char peek() const { return position_ < pattern_.size() ? pattern_[position_] : '\0'; }

  bool take(char expected) {
    const bool found = peek() == expected;
    position_ += found ? 1 : 0;
    return found;
  }

  Value next_value() {
    if (pending_.empty()) {
      raise(Exc::TypeError, "not enough arguments for format string");
    }
    Value value = pending_.front();
    pending_ = pending_.subspan(1);
    return value;
  }

  void read_key() {
    if (!is_mapping_) {
      raise(Exc::TypeError, "format requires a mapping");
    }
    const std::size_t start = position_;
    for (int depth = 1; depth > 0; ++position_) {
      if (position_ == pattern_.size()) {
        raise(Exc::ValueError, "incomplete format key");
      }
      depth += static_cast<int>(peek() == '(') - static_cast<int>(peek() == ')');
    }
    keyed_value_ = get_item(values_, to_value(pattern_.substr(start, position_ - start - 1)));
    pending_ = Values(&keyed_value_, 1);
  }

  void read_flags(FormatSpec& spec) {
    while (true) {
      if (take('-')) {
        spec.align = '<';
      } else if (take('+')) {
        spec.sign = '+';
      } else if (take(' ')) {
        spec.sign = spec.sign == '+' ? '+' : ' ';
      } else if (take('#')) {
        spec.alternate = true;
      } else if (take('0')) {
        spec.zero_pad = true;
      } else {
        return;
      }
    }
  }

  // Digits, or `*` for the next value.
  std::int64_t read_number() {
    constexpr auto kMost = static_cast<std::int64_t>(kMaxFormatWidth);
    std::int64_t number = 0;
    if (take('*')) {
      const Value value = next_value();
      if (!is_integer(value)) {
        raise(Exc::TypeError, "* wants int");
      }
      number = to_int64(value);
    } else {
      for (; peek() >= '0' && peek() <= '9' && number <= kMost; ++position_) {
        number = (number * 10) + (peek() - '0');
      }
    }
    if (number > kMost || number < -kMost) {
      reject_format_width();
    }
    return number;
  }

  FormatSpec read_spec() {
    FormatSpec spec{.align = '>'};
    read_flags(spec);
    const std::int64_t width = read_number();
    spec.width = static_cast<std::size_t>(width < 0 ? -width : width);
    spec.align = width < 0 ? '<' : spec.align;
    if (take('.')) {
      spec.precision = static_cast<std::size_t>(std::max<std::int64_t>(read_number(), 0));
    }
    if (peek() == 'h' || peek() == 'l' || peek() == 'L') {
      ++position_;
    }
    if (position_ == pattern_.size()) {
      raise(Exc::ValueError, "incomplete format");
    }
    spec.type = utf8::next(pattern_, position_);
    return spec;
  }

  std::string conversion() {
    if (take('(')) {
      read_key();
    }
    FormatSpec spec = read_spec();
    const Value value = next_value();
    const FormatSpec as_text{.align = spec.align, .width = spec.width, .precision = spec.precision};
    if (spec.zero_pad && spec.align == '>') {
      spec.fill = '0';
      spec.align = '=';
    }
    switch (spec.type) {
      case 's':
        return format_string(str(value), as_text);
      case 'r':
        return format_string(repr(value), as_text);
      case 'a':
        return format_string(ascii(value), as_text);
      case 'c':
        return format_string(character_argument(value),
                             {.align = as_text.align, .width = spec.width});
      case 'd':
      case 'i':
      case 'u':
      case 'x':
      case 'X':
      case 'o':
        return percent_integer(value, spec);
      case 'e':
      case 'E':
      case 'f':
      case 'F':
      case 'g':
      case 'G':
        return format_float(to_double(value), spec);
      default:
        raise(Exc::ValueError, "unsupported format character '{}' ({:#x}) at index {}",
              spec.type >= ' ' && spec.type <= '~' ? static_cast<char>(spec.type) : '?',
              std::uint32_t{spec.type}, utf8::length(pattern_.substr(0, position_)) - 1);
    }
  }

  std::string_view pattern_;
  std::size_t position_ = 0;
  Value values_;
  Value keyed_value_;
  Values pending_;
  bool is_mapping_ = false;
};

}  // namespace

std::string percent_format(const Str& pattern, const Value& values) {
  return PercentFormatter(pattern.utf8(), values).run();
}

}  // namespace stridelab::python
