#include "tensor/python/support/format_spec.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "tensor/base/error.h"
#include "tensor/python/support/number_text.h"
#include "tensor/python/support/utf8.h"

namespace stridelab::python {
namespace {

constexpr std::size_t kDefaultPrecision = 6;

[[noreturn]] void reject(std::string_view message) {
  fail(ErrorKind::ValueError, "{}", message);
}

bool is_one_of(char32_t code, std::string_view choices) {
  return code < 0x80 && choices.find(static_cast<char>(code)) != std::string_view::npos;
}

std::string describe_code(char32_t code) {
  return code > ' ' && code < 0x80 ? utf8::encode(code) : text("\\x{:x}", std::uint32_t{code});
}

[[noreturn]] void unknown_code(const FormatSpec& spec) {
  reject(text("Unknown format code '{}' for object of type '{}'", describe_code(spec.type),
              spec.type_name));
}

void check_grouping(char grouping, char32_t type) {
  if (grouping == 0 || type == 0 ||
      is_one_of(type, grouping == '_' ? "deEfFgG%boxX" : "deEfFgG%")) {
    return;
  }
  reject(text("Cannot specify '{}' with '{}'.", grouping, describe_code(type)));
}

// Consumes the next character if it is one of the choices; zero otherwise.
char take_one_of(std::string_view& rest, std::string_view choices) {
  if (rest.empty() || choices.find(rest[0]) == std::string_view::npos) {
    return 0;
  }
  const char taken = rest[0];
  rest.remove_prefix(1);
  return taken;
}

std::optional<std::size_t> take_number(std::string_view& rest) {
  const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
  const std::optional<BigInt> number = BigInt::parse(digits);
  if (!number) {
    return std::nullopt;
  }
  rest.remove_prefix(digits.size());
  if (!number->to_int64()) {
    reject("Too many decimal digits in format string");
  }
  if (number->low_bits() > kMaxFormatWidth) {
    reject_format_width();
  }
  return static_cast<std::size_t>(number->low_bits());
}

// Returns whether a fill character was given.
bool take_alignment(std::string_view& rest, FormatSpec& spec) {
  constexpr std::string_view kAlignments = "<>=^";
  if (rest.empty()) {
    return false;
  }
  std::size_t after_first = 0;
  const char32_t first = utf8::next(rest, after_first);
  const bool has_fill =
      after_first < rest.size() && kAlignments.find(rest[after_first]) != std::string_view::npos;
  if (has_fill) {
    spec.fill = first;
    rest.remove_prefix(after_first);
  }
  spec.align = take_one_of(rest, kAlignments);
  return has_fill;
}

std::string pad(std::string_view sign, std::string_view body, const FormatSpec& spec, char align) {
  const std::size_t used = sign.size() + utf8::length(body);
  const std::size_t missing = spec.width > used ? spec.width - used : 0;
  std::size_t before = missing;
  if (align == '<') {
    before = 0;
  } else if (align == '^') {
    before = missing / 2;
  }
  std::string result(align == '=' ? sign : "");
  for (std::size_t i = 0; i < before; ++i) {
    utf8::append(result, spec.fill);
  }
  result.append(align == '=' ? "" : sign).append(body);
  for (std::size_t i = before; i < missing; ++i) {
    utf8::append(result, spec.fill);
  }
  return result;
}

// Separates the digits into groups, adding leading zeros until the result has `width` characters.
std::string group_digits(std::string_view digits, char separator, std::size_t group,
                         std::size_t width) {
  std::string reversed;
  for (std::size_t i = 0; i < digits.size() || reversed.size() < width; ++i) {
    if (i > 0 && i % group == 0) {
      reversed += separator;
    }
    reversed += i < digits.size() ? digits[digits.size() - 1 - i] : '0';
  }
  return {reversed.rbegin(), reversed.rend()};
}

struct NumberParts {
  bool negative = false;
  std::string prefix;  // 0x
  std::string whole;   // The digits that may be grouped.
  std::string rest;    // Fraction, exponent and percent sign, or "inf".
  std::size_t group = 3;
};

std::string lay_out(NumberParts parts, const FormatSpec& spec) {
  if (parts.negative) {
    parts.prefix.insert(0, 1, '-');
  } else if (spec.sign == '+' || spec.sign == ' ') {
    parts.prefix.insert(0, 1, spec.sign);
  }
  const char usual_align = spec.zero_pad ? '=' : '>';
  const char align = spec.align != 0 ? spec.align : usual_align;
  if (spec.grouping != 0 && !parts.whole.empty()) {
    const std::size_t others = parts.prefix.size() + parts.rest.size();
    const bool fills_with_zeros = align == '=' && spec.fill == '0' && spec.width > others;
    parts.whole = group_digits(parts.whole, spec.grouping, parts.group,
                               fills_with_zeros ? spec.width - others : 0);
  }
  return pad(parts.prefix, parts.whole + parts.rest, spec, align);
}

void make_upper(std::string& ascii) {
  for (char& character : ascii) {
    if (character >= 'a' && character <= 'z') {
      character = static_cast<char>(character - 'a' + 'A');
    }
  }
}

std::string format_character(const BigInt& value, const FormatSpec& spec) {
  if (spec.sign != 0) {
    reject("Sign not allowed with integer format specifier 'c'");
  }
  if (spec.alternate) {
    reject("Alternate form (#) not allowed with integer format specifier 'c'");
  }
  if (!value.to_int64()) {
    fail(ErrorKind::OverflowError, "Python int too large to convert to C long");
  }
  if (value.low_bits() > utf8::kMaxCodePoint) {
    fail(ErrorKind::OverflowError, "%c arg not in range(0x110000)");
  }
  return lay_out({.rest = utf8::encode(static_cast<char32_t>(value.low_bits()))}, spec);
}

// fmt may stop short once a double's exact digits run out. All later ones are zeros.
std::string complete_fraction(std::string digits, std::size_t precision) {
  if (precision == 0) {
    return digits;
  }
  const std::size_t end = std::min(digits.find('e'), digits.size());
  return digits.insert(end, precision - (end - digits.find('.') - 1), '0');
}

std::string fixed_digits(double magnitude, std::size_t precision) {
  return complete_fraction(text("{:.{}f}", magnitude, precision), precision);
}

std::string scientific_digits(double magnitude, std::size_t precision) {
  return complete_fraction(text("{:.{}e}", magnitude, precision), precision);
}

void drop_trailing_zeros(std::string& digits) {
  if (digits.find('.') == std::string::npos) {
    return;
  }
  const std::size_t end = std::min(digits.find('e'), digits.size());
  std::size_t last = digits.find_last_not_of('0', end - 1);
  if (digits[last] == '.') {
    --last;
  }
  digits.erase(last + 1, end - last - 1);
}

// The 'g' type. Without a type, fixed notation must also have room for a digit after the point.
std::string general_digits(double magnitude, const FormatSpec& spec) {
  const auto significant = static_cast<std::int64_t>(
      std::max<std::size_t>(spec.precision.value_or(kDefaultPrecision), 1));
  std::string digits = scientific_digits(magnitude, static_cast<std::size_t>(significant - 1));
  const std::int64_t exponent = std::strtol(&digits[digits.find('e') + 1], nullptr, 10);
  if (exponent >= -4 && exponent < significant - (spec.type == 0 ? 1 : 0)) {
    digits = fixed_digits(magnitude, static_cast<std::size_t>(significant - 1 - exponent));
  }
  if (!spec.alternate) {
    drop_trailing_zeros(digits);
  }
  if (spec.type == 0 && digits.find_first_of(".e") == std::string::npos) {
    digits += ".0";
  }
  return digits;
}

std::string finite_digits(double magnitude, const FormatSpec& spec) {
  const std::size_t precision = spec.precision.value_or(kDefaultPrecision);
  if (is_one_of(spec.type, "fF%")) {
    return fixed_digits(magnitude, precision);
  }
  if (is_one_of(spec.type, "eE")) {
    return scientific_digits(magnitude, precision);
  }
  return spec.type == 0 && !spec.precision ? float_repr(magnitude)
                                           : general_digits(magnitude, spec);
}

}  // namespace

void reject_format_width() {
  limit_exceeded(text("a format width or precision above {}", kMaxFormatWidth));
}

FormatSpec parse_format_spec(std::string_view source, std::string_view type_name) {
  FormatSpec spec{.type_name = type_name};
  std::string_view rest = source;
  const bool has_fill = take_alignment(rest, spec);
  spec.sign = take_one_of(rest, "+- ");
  spec.no_negative_zero = take_one_of(rest, "z") != 0;
  spec.alternate = take_one_of(rest, "#") != 0;
  if (!has_fill && take_one_of(rest, "0") != 0) {
    spec.fill = '0';
    spec.zero_pad = true;
  }
  spec.width = take_number(rest).value_or(0);
  spec.grouping = take_one_of(rest, ",_");
  if (spec.grouping != 0 && take_one_of(rest, spec.grouping == ',' ? "_" : ",") != 0) {
    reject("Cannot specify both ',' and '_'.");
  }
  if (take_one_of(rest, ".") != 0) {
    spec.precision = take_number(rest);
    if (!spec.precision) {
      reject("Format specifier missing precision");
    }
  }
  if (utf8::length(rest) > 1) {
    reject(text("Invalid format specifier '{}' for object of type '{}'", source, type_name));
  }
  spec.type = utf8::decode(rest)[0];
  check_grouping(spec.grouping, spec.type);
  return spec;
}

std::string format_string(std::string_view value, const FormatSpec& spec) {
  if (spec.type != 0 && spec.type != 's') {
    unknown_code(spec);
  }
  check_grouping(spec.grouping, 's');
  if (spec.sign != 0) {
    reject(text("{} not allowed in string format specifier", spec.sign == ' ' ? "Space" : "Sign"));
  }
  if (spec.no_negative_zero) {
    reject("Negative zero coercion (z) not allowed in string format specifier");
  }
  if (spec.alternate) {
    reject("Alternate form (#) not allowed in string format specifier");
  }
  if (spec.align == '=') {
    reject("'=' alignment not allowed in string format specifier");
  }
  if (spec.precision) {
    value = value.substr(0, utf8::offset_of(value, *spec.precision));
  }
  return pad("", value, spec, spec.align != 0 ? spec.align : '<');
}

std::string format_int(const BigInt& value, const FormatSpec& spec) {
  if (is_one_of(spec.type, "eEfFgG%")) {
    const double converted = value.to_double();
    if (std::isinf(converted)) {
      fail(ErrorKind::OverflowError, "int too large to convert to float");
    }
    return format_float(converted, spec);
  }
  if (spec.type != 0 && !is_one_of(spec.type, "bcdnoxX")) {
    unknown_code(spec);
  }
  if (spec.precision) {
    reject("Precision not allowed in integer format specifier");
  }
  if (spec.no_negative_zero) {
    reject("Negative zero coercion (z) not allowed in integer format specifier");
  }
  if (spec.type == 'c') {
    return format_character(value, spec);
  }

  NumberParts parts{.negative = value.is_negative()};
  if (is_one_of(spec.type, "boxX")) {
    const int small_base = spec.type == 'b' ? 2 : 8;
    parts.whole = value.abs().to_string(is_one_of(spec.type, "xX") ? 16 : small_base);
    parts.prefix = spec.alternate ? "0" + utf8::encode(spec.type) : "";
    parts.group = 4;
  } else {
    parts.whole = int_repr(value.abs());
  }
  if (spec.type == 'X') {
    make_upper(parts.whole);
  }
  return lay_out(std::move(parts), spec);
}

std::string format_float(double value, const FormatSpec& spec) {
  if (spec.type != 0 && !is_one_of(spec.type, "eEfFgGn%")) {
    unknown_code(spec);
  }
  const double magnitude = std::fabs(spec.type == '%' ? value * 100 : value);
  const bool finite = std::isfinite(magnitude);
  std::string digits = finite ? finite_digits(magnitude, spec) : float_repr(magnitude);
  const std::size_t whole_size = std::min(digits.find_first_not_of("0123456789"), digits.size());
  if (finite && spec.alternate && digits.find('.') == std::string::npos) {
    digits.insert(whole_size, ".");
  }
  const bool shows_zero = finite && digits.find_first_of("123456789") == std::string::npos;
  if (is_one_of(spec.type, "EFG")) {
    make_upper(digits);
  }
  if (spec.type == '%') {
    digits += '%';
  }
  const bool negative =
      std::signbit(value) && !std::isnan(value) && !(spec.no_negative_zero && shows_zero);
  return lay_out({.negative = negative,
                  .whole = digits.substr(0, whole_size),
                  .rest = digits.substr(whole_size)},
                 spec);
}

}  // namespace stridelab::python
