#include "tensor/modules/numpy/npy.h"

#include <random>
#include <string>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tensor/base/error.h"
#include "tensor/ops/creation.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/views.h"

namespace stridelab::modules::numpy {
namespace {

using Catch::Matchers::StartsWith;
using namespace std::string_literals;

std::string file_with(const std::string& header, const std::string& cells = "") {
  return "\x93NUMPY\x01\x00"s + static_cast<char>(header.size()) + '\0' + header + cells;
}

std::string header_of(const std::string& descriptor, const std::string& shape,
                      const std::string& is_fortran = "False") {
  return text("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}\n", descriptor, is_fortran,
              shape);
}

TEST_CASE("a saved array has NumPy's bytes") {
  const Tensor array = ops::arange(1, 3, 1, {Dtype::Int16});
  const std::string header = "{'descr': '<i2', 'fortran_order': False, 'shape': (2,), }";
  CHECK(to_npy(array, info_of(Dtype::Int16)) ==
        file_with(header + std::string(117 - header.size(), ' ') + "\n", "\1\0\2\0"s));
}

TEST_CASE("every dtype and both orders survive saving and loading") {
  const DtypeInfo& dtype = all_dtypes()[GENERATE(0U, 1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U)];
  const Tensor matrix = ops::eye(2, 3, {dtype.stored});
  for (const Tensor& array :
       {matrix, ops::t(matrix), ops::ones({}, {dtype.stored}), ops::ones({0}, {dtype.stored})}) {
    const Tensor loaded = parse_npy(to_npy(array, dtype), "a.npy");
    CHECK(loaded.dtype() == dtype.stored);
    CHECK(loaded.layout() == array.layout());
    CHECK(ops::equal(loaded, array));
  }
}

TEST_CASE("big-endian cells in Fortran order are read") {
  const Tensor loaded =
      parse_npy(file_with(header_of("'>i2'", "(2, 2)", "True"), "\0\1\0\2\1\0\xFF\xFE"s), "a.npy");
  CHECK(loaded.at({1, 0}).to_int() == 2);
  CHECK(loaded.at({0, 1}).to_int() == 256);
  CHECK(loaded.at({1, 1}).to_int() == -2);
}

TEST_CASE("any byte but zero is true") {
  const Tensor loaded = parse_npy(file_with(header_of("'|b1'", "(1,)"), "\7"), "a.npy");
  CHECK(*loaded.data<char>() == 1);
}

TEST_CASE("damaged, pickled and lying files are refused by name") {
  const std::string bytes = GENERATE(
      "\x80\x04pickle"s, "\x93NUMPY\x09\x00"s, "\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF{"s,
      file_with("{}"), file_with("__import__('os')"),
      file_with(header_of("'|O'", "(1,)"), "12345678"),
      file_with(header_of("'<q9'", "(1,)"), "12345678"),
      file_with(header_of("'<f8'", "(2,)"), "12345678"), file_with(header_of("'<f8'", "(-1,)")),
      file_with(header_of("'<f8'", "(1000000000000,)")),
      file_with(header_of("'<f8'", "(4294967296, 4294967296)")),
      file_with(header_of("'<f8'", "(99999999999999999999,)")),
      file_with(header_of("'<f8'", "()", "1"), "12345678"));
  CHECK_THROWS_AS(parse_npy(bytes, "bad.npy"), Error);
  CHECK_THROWS_WITH(parse_npy(bytes, "bad.npy"), StartsWith("bad.npy: "));
}

TEST_CASE("dtypes that stridelab lacks are not supported") {
  const std::string descriptor = GENERATE("'<u2'", "'<u8'", "'<c16'", "'<U3'", "[('x', '<f8')]");
  CHECK_THROWS_AS(parse_npy(file_with(header_of(descriptor, "(0,)")), "a.npy"), NotSupported);
}

TEST_CASE("a cut file is refused, and a changed one is refused or read within its bytes") {
  const std::string whole = to_npy(ops::ones({2, 3}, {Dtype::Float32}), info_of(Dtype::Float32));
  for (std::size_t length = 0; length < whole.size(); ++length) {
    CHECK_THROWS_AS(parse_npy(whole.substr(0, length), "a.npy"), Error);
  }
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string changed = whole;
    changed[random() % 72] = static_cast<char>(random());
    try {
      const Tensor loaded = parse_npy(changed, "a.npy");
      CHECK(loaded.storage().byte_count() <= std::ssize(changed));
    } catch (const Failure& failure) {
      CHECK(failure.message().find("a.npy") != std::string::npos);
    }
  }
}

}  // namespace
}  // namespace stridelab::modules::numpy
