#include "tensor/python/support/bigint.h"

#include <cmath>
#include <limits>
#include <random>

#include <catch2/catch_test_macros.hpp>

#include "tensor/base/error.h"

using stridelab::python::BigInt;

namespace {

// Limbs of all zeros or all ones are the ones that stress carries and the division's estimate.
BigInt awkward_number(std::mt19937& random) {
  constexpr std::int64_t kLimbs[] = {0, 1, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x12345678};
  BigInt number;
  for (auto limbs = 1 + (random() % 6); limbs > 0; --limbs) {
    number = (number << 32) + BigInt(kLimbs[random() % std::size(kLimbs)]);
  }
  return random() % 2 == 0 ? number : -number;
}

}  // namespace

TEST_CASE("BigInt prints and parses in any base") {
  CHECK(BigInt(2).pow(100).to_string() == "1267650600228229401496703205376");
  CHECK((-BigInt(10).pow(27)).to_string() == "-1000000000000000000000000000");
  CHECK(BigInt::parse("FFffffffffffffffff", 16) == (BigInt(1) << 72) - BigInt(1));
  CHECK_FALSE(BigInt::parse("12a"));
  CHECK_FALSE(BigInt::parse(""));
}

TEST_CASE("BigInt narrows only what fits") {
  constexpr std::int64_t kMin = std::numeric_limits<std::int64_t>::min();
  CHECK(BigInt(kMin).to_int64() == kMin);
  CHECK_FALSE((-BigInt(kMin)).to_int64());
  CHECK_FALSE((BigInt(kMin) - BigInt(1)).to_int64());
  CHECK((-BigInt(kMin)).to_uint64() == std::uint64_t{1} << 63);
  CHECK_FALSE(BigInt(-1).to_uint64());
}

TEST_CASE("BigInt's operations agree with each other") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const BigInt a = awkward_number(random);
    const BigInt b = awkward_number(random);
    INFO(a.to_string() << " and " << b.to_string());
    REQUIRE((a & b) + (a | b) == a + b);
    REQUIRE((a ^ b) == (a | b) - (a & b));
    REQUIRE((a >> 37) == BigInt::divmod(a, BigInt(1) << 37).first);
    if (b.is_zero()) {
      continue;
    }
    const auto [quotient, remainder] = BigInt::divmod(a, b);
    REQUIRE((quotient * b) + remainder == a);
    REQUIRE(remainder.abs() < b.abs());
    REQUIRE((remainder.is_zero() || remainder.is_negative() == b.is_negative()));
  }
}

TEST_CASE("BigInt rounds to the nearest double, ties to even") {
  const BigInt tie = (BigInt(1) << 100) + (BigInt(1) << 47);
  CHECK(tie.to_double() == 0x1p100);
  CHECK((tie + BigInt(1)).to_double() == 0x1p100 + 0x1p48);
  CHECK(std::isinf((BigInt(1) << 1024).to_double()));
  CHECK(BigInt::true_divide(BigInt(10).pow(400), BigInt(3) * BigInt(10).pow(400)) == 1.0 / 3.0);
  CHECK(BigInt::true_divide(BigInt(3), BigInt(1) << 1076) == 0x1p-1074);
  CHECK(std::is_gt((tie + BigInt(1)).compare(0x1p100)));
  CHECK(std::is_gt(BigInt(-2).compare(-2.5)));
}

TEST_CASE("BigInt refuses to grow without bound") {
  CHECK_THROWS_AS(BigInt(10).pow(1'000'000'000'000), stridelab::LimitExceeded);
  CHECK_THROWS_AS(BigInt(1) << BigInt::kMaxBits, stridelab::LimitExceeded);
  CHECK(BigInt(-1).pow(1'000'000'000'001) == BigInt(-1));
}
