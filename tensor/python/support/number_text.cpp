#include "tensor/python/support/number_text.h"

#include <cmath>
#include <cstdlib>
#include <limits>

#include "tensor/base/error.h"
#include "tensor/python/support/unicode.h"
#include "tensor/python/support/utf8.h"

namespace stridelab::python {
namespace {

constexpr std::size_t kMaxDigits = 4300;

[[noreturn]] void too_many_digits(std::string_view detail) {
  fail(ErrorKind::ValueError,
       "Exceeds the limit ({} digits) for integer string conversion{}; use "
       "sys.set_int_max_str_digits() to increase the limit",
       kMaxDigits, detail);
}

// Lower-case ASCII without the spaces around it. What cannot be part of a number becomes '?'.
std::string normalize(std::string_view source) {
  std::string result;
  for (std::size_t position = 0; position < source.size();) {
    const char32_t code = utf8::next(source, position);
    if (code > ' ' && code <= '~') {
      result += static_cast<char>(code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code);
    } else if (unicode::is(code, unicode::Decimal)) {
      result += static_cast<char>('0' + unicode::decimal_value(code));
    } else {
      result += unicode::is(code, unicode::Space) ? ' ' : '?';
    }
  }
  result.erase(result.find_last_not_of(' ') + 1);
  return result.erase(0, result.find_first_not_of(' '));
}

bool take(std::string_view& rest, std::string_view prefix) {
  if (!rest.starts_with(prefix)) {
    return false;
  }
  rest.remove_prefix(prefix.size());
  return true;
}

// Returns whether the sign was a minus.
bool take_sign(std::string_view& rest) {
  return !take(rest, "+") && take(rest, "-");
}

bool is_digit(char character) {
  return character >= '0' && character <= '9';
}

// Skips digits, with single underscores between them. Returns whether there were any.
bool take_digits(std::string_view& rest) {
  if (rest.empty() || !is_digit(rest[0])) {
    return false;
  }
  while (!rest.empty() &&
         (is_digit(rest[0]) || (rest[0] == '_' && rest.size() > 1 && is_digit(rest[1])))) {
    rest.remove_prefix(1);
  }
  return true;
}

bool is_decimal_float(std::string_view rest) {
  const bool has_whole = take_digits(rest);
  const bool has_fraction = take(rest, ".") && take_digits(rest);
  if (take(rest, "e")) {
    take_sign(rest);
    if (!take_digits(rest)) {
      return false;
    }
  }
  return (has_whole || has_fraction) && rest.empty();
}

std::string without_underscores(std::string_view source) {
  std::string result(source);
  std::erase(result, '_');
  return result;
}

int base_of_prefix(std::string_view source) {
  if (source.starts_with("0x")) {
    return 16;
  }
  if (source.starts_with("0o")) {
    return 8;
  }
  return source.starts_with("0b") ? 2 : 0;
}

}  // namespace

std::string float_repr(double value) {
  if (std::isnan(value)) {
    return "nan";
  }
  const std::string digits = text("{}", value);
  return digits.find_first_of(".ei") == std::string::npos ? digits + ".0" : digits;
}

std::string int_repr(const BigInt& value) {
  // A digit is worth less than 4 bits, so this skips only conversions that would fail anyway.
  if (value.bit_length() > static_cast<std::int64_t>(4 * kMaxDigits)) {
    too_many_digits("");
  }
  std::string digits = value.to_string();
  if (digits.size() > kMaxDigits + (value.is_negative() ? 1 : 0)) {
    too_many_digits("");
  }
  return digits;
}

std::optional<double> parse_float(std::string_view source) {
  const std::string normalized = normalize(source);
  std::string_view rest = normalized;
  const double sign = take_sign(rest) ? -1.0 : 1.0;
  if (rest == "inf" || rest == "infinity") {
    return sign * std::numeric_limits<double>::infinity();
  }
  if (rest == "nan") {
    return std::copysign(std::numeric_limits<double>::quiet_NaN(), sign);
  }
  if (!is_decimal_float(rest)) {
    return std::nullopt;
  }
  return sign * std::strtod(without_underscores(rest).c_str(), nullptr);
}

std::optional<BigInt> parse_int(std::string_view source, int base) {
  const std::string normalized = normalize(source);
  std::string_view rest = normalized;
  const bool negative = take_sign(rest);
  const int prefix_base = base_of_prefix(rest);
  if (prefix_base != 0 && (base == 0 || base == prefix_base)) {
    base = prefix_base;
    rest.remove_prefix(2);
    take(rest, "_");
  } else if (base == 0) {
    if (rest.starts_with('0') && rest.find_first_not_of("0_") != std::string_view::npos) {
      return std::nullopt;
    }
    base = 10;
  }
  if (rest.starts_with('_') || rest.ends_with('_') || rest.find("__") != std::string_view::npos) {
    return std::nullopt;
  }
  const std::string digits = without_underscores(rest);
  const std::optional<BigInt> magnitude = BigInt::parse(digits, base);
  if (!magnitude) {
    return std::nullopt;
  }
  if (digits.size() > kMaxDigits && (base & (base - 1)) != 0) {
    too_many_digits(text(": value has {} digits", digits.size()));
  }
  return negative ? -*magnitude : *magnitude;
}

}  // namespace stridelab::python
