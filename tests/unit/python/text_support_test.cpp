#include <catch2/catch_test_macros.hpp>

#include "tensor/python/support/format_spec.h"
#include "tensor/python/support/number_text.h"
#include "tensor/python/support/quote.h"
#include "tensor/python/support/unicode.h"
#include "tensor/python/support/utf8.h"

using namespace stridelab::python;

namespace {

std::string formatted(double value, std::string_view spec) {
  return format_float(value, parse_format_spec(spec, "float"));
}

}  // namespace

TEST_CASE("UTF-8 round-trips at each change of length") {
  const std::u32string codes{0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, utf8::kMaxCodePoint};
  std::string text;
  for (const char32_t code : codes) {
    utf8::append(text, code);
  }
  CHECK(text.size() == 19);
  CHECK((utf8::decode(text) == codes));
  CHECK(utf8::offset_of(text, 4) == 8);
  CHECK_FALSE(utf8::find_invalid(text));
  CHECK(utf8::find_invalid(utf8::encode(0xD800)));
  CHECK(utf8::find_invalid(text.substr(0, 18)));
}

TEST_CASE("Case mapping expands letters and knows the final sigma") {
  CHECK(unicode::upper("straße việt") == "STRASSE VIỆT");
  CHECK(unicode::lower("ΟΔΟΣ Σ") == "οδος σ");
  CHECK(unicode::title("ǆem it's") == "ǅem It'S");
}

TEST_CASE("A repr picks its quote and escapes what does not print") {
  CHECK(quote_string("it's\n") == R"("it's\n")");
  CHECK(quote_string("বা\u200d") == R"('বা\u200d')");
  CHECK(quote_bytes("'\"\xff") == R"(b'\'"\xff')");
}

TEST_CASE("Numbers are read as int() and float() read them") {
  CHECK(parse_int(" -0x_fF\n", 0) == BigInt(-255));
  CHECK(parse_int("১২", 10) == BigInt(12));
  CHECK_FALSE(parse_int("012", 0));
  CHECK(parse_float("1_0.5e-1") == 1.05);
  CHECK_FALSE(parse_float("1_.5"));
  CHECK_FALSE(parse_float("0x10"));
}

TEST_CASE("Floats print as CPython prints them") {
  CHECK(float_repr(1e15) == "1000000000000000.0");
  CHECK(float_repr(1e16) == "1e+16");
  CHECK(float_repr(0.00001) == "1e-05");
  CHECK(formatted(-1234.5, "012,.1f") == "-0,001,234.5");
  CHECK(formatted(100.0, ".3") == "1e+02");
  CHECK(formatted(-0.001, "z.1%") == "-0.1%");
  CHECK(formatted(-0.0001, "z.1%") == "0.0%");
}
