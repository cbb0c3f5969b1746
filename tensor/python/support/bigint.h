#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace stridelab::python {

// An integer of any size with Python's semantics. A result of more than kMaxBits bits throws
// LimitExceeded, which keeps every single operation short enough for Stop to be heard.
class BigInt {
 public:
  static constexpr std::int64_t kMaxBits = std::int64_t{1} << 20;

  BigInt() = default;
  explicit BigInt(std::int64_t value);
  static BigInt from_unsigned(std::uint64_t value);
  // Truncates toward zero. The value must be finite.
  static BigInt from_double(double value);
  // Digits alone, in a base from 2 to 36: no sign, prefix or underscore. Empty on anything else.
  static std::optional<BigInt> parse(std::string_view digits, int base = 10);

  bool is_zero() const { return limbs_.empty(); }
  bool is_negative() const { return negative_; }
  bool is_odd() const { return (low_bits() & 1U) != 0; }
  // These two describe the magnitude.
  std::int64_t bit_length() const;
  std::int64_t bit_count() const;

  std::optional<std::int64_t> to_int64() const;
  std::optional<std::uint64_t> to_uint64() const;
  // The value modulo 2**64.
  std::uint64_t low_bits() const;
  // Rounds half to even; infinite when the value is too large.
  double to_double() const;
  // Lower-case digits, after a minus sign if negative.
  std::string to_string(int base = 10) const;
  // Python's hash: the value modulo 2**61 - 1.
  std::int64_t hash() const;

  BigInt abs() const;
  BigInt operator-() const;
  BigInt operator~() const;
  friend BigInt operator+(const BigInt& left, const BigInt& right);
  friend BigInt operator-(const BigInt& left, const BigInt& right);
  friend BigInt operator*(const BigInt& left, const BigInt& right);
  friend BigInt operator&(const BigInt& left, const BigInt& right);
  friend BigInt operator|(const BigInt& left, const BigInt& right);
  friend BigInt operator^(const BigInt& left, const BigInt& right);
  // The count must not be negative. A right shift rounds down.
  BigInt operator<<(std::int64_t count) const;
  BigInt operator>>(std::int64_t count) const;

  // The quotient rounds down and the remainder takes the divisor's sign. The divisor is not zero.
  static std::pair<BigInt, BigInt> divmod(const BigInt& dividend, const BigInt& divisor);
  // Correctly rounded; infinite when the quotient is too large. The divisor is not zero.
  static double true_divide(const BigInt& dividend, const BigInt& divisor);
  static BigInt gcd(BigInt left, BigInt right);
  BigInt pow(std::uint64_t exponent) const;
  // The exponent is not negative and the modulus is not zero.
  BigInt pow_mod(const BigInt& exponent, const BigInt& modulus) const;

  friend bool operator==(const BigInt& left, const BigInt& right) = default;
  friend std::strong_ordering operator<=>(const BigInt& left, const BigInt& right);
  // Exact, however large either side is. Unordered for NaN.
  std::partial_ordering compare(double other) const;

 private:
  using Limbs = std::vector<std::uint32_t>;

  BigInt(Limbs limbs, bool negative);
  Limbs twos_complement(std::size_t size) const;
  static BigInt bitwise(const BigInt& left, const BigInt& right,
                        std::uint32_t (*combine)(std::uint32_t, std::uint32_t));

  Limbs limbs_;  // The magnitude, least significant first, with no leading zero.
  bool negative_ = false;
};

}  // namespace stridelab::python
