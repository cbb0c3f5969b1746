#include "tensor/python/support/bigint.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "tensor/base/error.h"

namespace stridelab::python {
namespace {

using Limbs = std::vector<std::uint32_t>;
constexpr int kLimbBits = 32;
constexpr int kMantissaBits = std::numeric_limits<double>::digits;

void check_size(std::int64_t bits) {
  if (bits > BigInt::kMaxBits) {
    limit_exceeded(text("an integer of more than {} bits", BigInt::kMaxBits));
  }
}

std::uint32_t low_half(std::uint64_t value) {
  return static_cast<std::uint32_t>(value);
}

std::uint64_t limb_at(const Limbs& limbs, std::size_t index) {
  return index < limbs.size() ? limbs[index] : 0;
}

void trim(Limbs& limbs) {
  while (!limbs.empty() && limbs.back() == 0) {
    limbs.pop_back();
  }
}

std::strong_ordering compare_magnitudes(const Limbs& left, const Limbs& right) {
  if (left.size() != right.size()) {
    return left.size() <=> right.size();
  }
  return std::lexicographical_compare_three_way(left.rbegin(), left.rend(), right.rbegin(),
                                                right.rend());
}

Limbs add_magnitudes(const Limbs& left, const Limbs& right) {
  Limbs sum(std::max(left.size(), right.size()) + 1);
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < sum.size(); ++i) {
    carry += limb_at(left, i) + limb_at(right, i);
    sum[i] = low_half(carry);
    carry >>= kLimbBits;
  }
  return sum;
}

Limbs subtract_magnitudes(Limbs larger, const Limbs& smaller) {
  std::uint64_t borrow = 0;
  for (std::size_t i = 0; i < larger.size(); ++i) {
    const std::uint64_t difference = larger[i] - limb_at(smaller, i) - borrow;
    larger[i] = low_half(difference);
    borrow = difference >> 63;
  }
  return larger;
}

void multiply_add(Limbs& limbs, std::uint32_t factor, std::uint32_t addend) {
  std::uint64_t carry = addend;
  for (std::uint32_t& limb : limbs) {
    carry += std::uint64_t{limb} * factor;
    limb = low_half(carry);
    carry >>= kLimbBits;
  }
  if (carry != 0) {
    limbs.push_back(low_half(carry));
  }
}

// Divides in place and returns the remainder.
std::uint32_t divide_by_limb(Limbs& limbs, std::uint32_t divisor) {
  std::uint64_t remainder = 0;
  for (std::size_t i = limbs.size(); i-- > 0;) {
    const std::uint64_t current = (remainder << kLimbBits) | limbs[i];
    limbs[i] = low_half(current / divisor);
    remainder = current % divisor;
  }
  trim(limbs);
  return low_half(remainder);
}

// The result always has one limb for the bits shifted out, even if it is zero.
Limbs shift_left(const Limbs& limbs, std::size_t count) {
  const std::size_t whole = count / kLimbBits;
  Limbs shifted(limbs.size() + whole + 1);
  for (std::size_t i = 0; i < limbs.size(); ++i) {
    const std::uint64_t wide = std::uint64_t{limbs[i]} << (count % kLimbBits);
    shifted[i + whole] |= low_half(wide);
    shifted[i + whole + 1] = low_half(wide >> kLimbBits);
  }
  return shifted;
}

Limbs shift_right(const Limbs& limbs, std::size_t count) {
  Limbs shifted;
  for (std::size_t i = count / kLimbBits; i < limbs.size(); ++i) {
    const std::uint64_t wide = (limb_at(limbs, i + 1) << kLimbBits) | limbs[i];
    shifted.push_back(low_half(wide >> (count % kLimbBits)));
  }
  return shifted;
}

// Subtracts factor * divisor from the divisor.size() + 1 limbs at window; true if that went below
// 0.
bool subtract_multiple(std::uint32_t* window, const Limbs& divisor, std::uint64_t factor) {
  std::uint64_t carry = 0;
  std::uint64_t borrow = 0;
  for (std::size_t i = 0; i <= divisor.size(); ++i) {
    carry += limb_at(divisor, i) * factor;
    const std::uint64_t difference = std::uint64_t{window[i]} - low_half(carry) - borrow;
    window[i] = low_half(difference);
    borrow = difference >> 63;
    carry >>= kLimbBits;
  }
  return borrow != 0;
}

// Adds the divisor to the window; true once that has carried it back above zero.
bool add_back(std::uint32_t* window, const Limbs& divisor) {
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i <= divisor.size(); ++i) {
    carry += window[i] + limb_at(divisor, i);
    window[i] = low_half(carry);
    carry >>= kLimbBits;
  }
  return carry != 0;
}

// Long division. With the divisor's top bit set, each estimated limb is at most 2 too large.
std::pair<Limbs, Limbs> divide_magnitudes(const Limbs& dividend, const Limbs& divisor) {
  if (dividend.size() < divisor.size()) {
    return {{}, dividend};
  }
  const auto shift = static_cast<std::size_t>(std::countl_zero(divisor.back()));
  Limbs scaled = shift_left(divisor, shift);
  trim(scaled);
  Limbs remainder = shift_left(dividend, shift);
  Limbs quotient(remainder.size() - scaled.size());
  for (std::size_t i = quotient.size(); i-- > 0;) {
    std::uint32_t* window = &remainder[i];
    const std::uint64_t top =
        (std::uint64_t{window[scaled.size()]} << kLimbBits) | window[scaled.size() - 1];
    std::uint64_t estimate = std::min<std::uint64_t>(top / scaled.back(), UINT32_MAX);
    bool below_zero = subtract_multiple(window, scaled, estimate);
    while (below_zero) {
      --estimate;
      below_zero = !add_back(window, scaled);
    }
    quotient[i] = low_half(estimate);
  }
  return {std::move(quotient), shift_right(remainder, shift)};
}

void negate_twos_complement(Limbs& limbs) {
  std::uint64_t carry = 1;
  for (std::uint32_t& limb : limbs) {
    carry += ~limb;
    limb = low_half(carry);
    carry >>= kLimbBits;
  }
}

int digit_value(char digit) {
  if (digit >= '0' && digit <= '9') {
    return digit - '0';
  }
  if (digit >= 'a' && digit <= 'z') {
    return digit - 'a' + 10;
  }
  if (digit >= 'A' && digit <= 'Z') {
    return digit - 'A' + 10;
  }
  return std::numeric_limits<int>::max();
}

// Rounds (bits + a little, if inexact) * 2**exponent to a double, subnormals included.
// `bits` holds at least two bits more than the result keeps.
double round_to_double(std::uint64_t bits, bool inexact, std::int64_t exponent) {
  constexpr std::int64_t kSmallestExponent = -1074;
  const std::int64_t dropped = std::max<std::int64_t>(
      static_cast<int>(std::bit_width(bits)) - kMantissaBits, kSmallestExponent - exponent);
  if (dropped >= 64) {
    return 0.0;
  }
  const std::uint64_t half = std::uint64_t{1} << (dropped - 1);
  const std::uint64_t rest = bits & ((half * 2) - 1);
  std::uint64_t kept = bits >> dropped;
  if (rest > half || (rest == half && (inexact || (kept & 1U) != 0))) {
    ++kept;
  }
  return std::ldexp(static_cast<double>(kept), static_cast<int>(exponent + dropped));
}

}  // namespace

BigInt::BigInt(Limbs limbs, bool negative) : limbs_(std::move(limbs)) {
  trim(limbs_);
  negative_ = negative && !limbs_.empty();
  check_size(bit_length());
}

BigInt::BigInt(std::int64_t value) {
  const auto bits = static_cast<std::uint64_t>(value);
  *this = from_unsigned(value < 0 ? 0 - bits : bits);
  negative_ = value < 0;
}

BigInt BigInt::from_unsigned(std::uint64_t value) {
  return {Limbs{low_half(value), low_half(value >> kLimbBits)}, false};
}

BigInt BigInt::from_double(double value) {
  int exponent = 0;
  const double fraction = std::frexp(std::trunc(value), &exponent);
  const BigInt mantissa(static_cast<std::int64_t>(std::ldexp(fraction, kMantissaBits)));
  exponent -= kMantissaBits;
  return exponent >= 0 ? mantissa << exponent : mantissa >> -exponent;
}

std::optional<BigInt> BigInt::parse(std::string_view digits, int base) {
  if (digits.empty()) {
    return std::nullopt;
  }
  const auto radix = static_cast<std::uint32_t>(base);
  Limbs limbs;
  std::uint32_t chunk = 0;
  std::uint32_t scale = 1;
  for (const char digit : digits) {
    const int value = digit_value(digit);
    if (value >= base) {
      return std::nullopt;
    }
    if (scale > UINT32_MAX / radix) {
      multiply_add(limbs, std::exchange(scale, 1), std::exchange(chunk, 0));
      check_size((static_cast<std::int64_t>(limbs.size()) - 1) * kLimbBits);
    }
    chunk = (chunk * radix) + static_cast<std::uint32_t>(value);
    scale *= radix;
  }
  multiply_add(limbs, scale, chunk);
  return BigInt(std::move(limbs), false);
}

std::int64_t BigInt::bit_length() const {
  if (is_zero()) {
    return 0;
  }
  return (static_cast<std::int64_t>(limbs_.size()) * kLimbBits) - std::countl_zero(limbs_.back());
}

std::int64_t BigInt::bit_count() const {
  std::int64_t count = 0;
  for (const std::uint32_t limb : limbs_) {
    count += std::popcount(limb);
  }
  return count;
}

std::uint64_t BigInt::low_bits() const {
  const std::uint64_t magnitude = (limb_at(limbs_, 1) << kLimbBits) | limb_at(limbs_, 0);
  return negative_ ? 0 - magnitude : magnitude;
}

std::optional<std::int64_t> BigInt::to_int64() const {
  const auto value = static_cast<std::int64_t>(low_bits());
  if (limbs_.size() > 2 || (value < 0) != negative_) {
    return std::nullopt;
  }
  return value;
}

std::optional<std::uint64_t> BigInt::to_uint64() const {
  if (limbs_.size() > 2 || negative_) {
    return std::nullopt;
  }
  return low_bits();
}

double BigInt::to_double() const {
  if (const auto small = to_int64()) {
    return static_cast<double>(*small);
  }
  const std::int64_t shift = bit_length() - 60;
  const BigInt top = abs() >> shift;
  const double magnitude = round_to_double(top.low_bits(), top.bit_count() != bit_count(), shift);
  return negative_ ? -magnitude : magnitude;
}

std::string BigInt::to_string(int base) const {
  if (is_zero()) {
    return "0";
  }
  constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
  const auto radix = static_cast<std::uint32_t>(base);
  std::uint32_t scale = 1;
  int digits_per_chunk = 0;
  for (; scale <= UINT32_MAX / radix; scale *= radix) {
    ++digits_per_chunk;
  }

  std::string reversed;
  Limbs rest = limbs_;
  while (!rest.empty()) {
    std::uint32_t chunk = divide_by_limb(rest, scale);
    for (int i = 0; i < digits_per_chunk && (chunk != 0 || !rest.empty()); ++i) {
      reversed += kDigits[chunk % radix];
      chunk /= radix;
    }
  }
  if (negative_) {
    reversed += '-';
  }
  return {reversed.rbegin(), reversed.rend()};
}

std::int64_t BigInt::hash() const {
  const BigInt modulus((std::int64_t{1} << 61) - 1);
  const auto residue = static_cast<std::int64_t>(divmod(abs(), modulus).second.low_bits());
  const std::int64_t result = negative_ ? -residue : residue;
  return result == -1 ? -2 : result;
}

BigInt BigInt::abs() const {
  return {limbs_, false};
}

BigInt BigInt::operator-() const {
  return {limbs_, !negative_};
}

BigInt BigInt::operator~() const {
  return -*this - BigInt(1);
}

BigInt operator+(const BigInt& left, const BigInt& right) {
  if (left.negative_ == right.negative_) {
    return {add_magnitudes(left.limbs_, right.limbs_), left.negative_};
  }
  if (std::is_lt(compare_magnitudes(left.limbs_, right.limbs_))) {
    return {subtract_magnitudes(right.limbs_, left.limbs_), right.negative_};
  }
  return {subtract_magnitudes(left.limbs_, right.limbs_), left.negative_};
}

BigInt operator-(const BigInt& left, const BigInt& right) {
  return left + -right;
}

BigInt operator*(const BigInt& left, const BigInt& right) {
  check_size(left.bit_length() + right.bit_length() - 1);
  Limbs product(left.limbs_.size() + right.limbs_.size());
  for (std::size_t i = 0; i < left.limbs_.size(); ++i) {
    const std::uint64_t factor = left.limbs_[i];
    if (factor == 0) {
      continue;
    }
    std::uint32_t* target = &product[i];
    std::uint64_t carry = 0;
    for (const std::uint32_t limb : right.limbs_) {
      carry += (factor * limb) + *target;
      *target++ = low_half(carry);
      carry >>= kLimbBits;
    }
    *target = low_half(carry);
  }
  return {std::move(product), left.negative_ != right.negative_};
}

BigInt::Limbs BigInt::twos_complement(std::size_t size) const {
  Limbs limbs = limbs_;
  limbs.resize(size);
  if (negative_) {
    negate_twos_complement(limbs);
  }
  return limbs;
}

BigInt BigInt::bitwise(const BigInt& left, const BigInt& right,
                       std::uint32_t (*combine)(std::uint32_t, std::uint32_t)) {
  const std::size_t size = std::max(left.limbs_.size(), right.limbs_.size()) + 1;
  Limbs result = left.twos_complement(size);
  const Limbs other = right.twos_complement(size);
  for (std::size_t i = 0; i < size; ++i) {
    result[i] = combine(result[i], other[i]);
  }
  const bool negative = result.back() != 0;
  if (negative) {
    negate_twos_complement(result);
  }
  return {std::move(result), negative};
}

BigInt operator&(const BigInt& left, const BigInt& right) {
  return BigInt::bitwise(left, right, [](std::uint32_t a, std::uint32_t b) { return a & b; });
}

BigInt operator|(const BigInt& left, const BigInt& right) {
  return BigInt::bitwise(left, right, [](std::uint32_t a, std::uint32_t b) { return a | b; });
}

BigInt operator^(const BigInt& left, const BigInt& right) {
  return BigInt::bitwise(left, right, [](std::uint32_t a, std::uint32_t b) { return a ^ b; });
}

BigInt BigInt::operator<<(std::int64_t count) const {
  if (is_zero()) {
    return {};
  }
  check_size(count);
  return {shift_left(limbs_, static_cast<std::size_t>(count)), negative_};
}

BigInt BigInt::operator>>(std::int64_t count) const {
  if (negative_) {
    return ~(~*this >> count);
  }
  if (count >= bit_length()) {
    return {};
  }
  return {shift_right(limbs_, static_cast<std::size_t>(count)), false};
}

std::pair<BigInt, BigInt> BigInt::divmod(const BigInt& dividend, const BigInt& divisor) {
  auto [quotient_limbs, remainder_limbs] = divide_magnitudes(dividend.limbs_, divisor.limbs_);
  const bool signs_differ = dividend.negative_ != divisor.negative_;
  BigInt quotient(std::move(quotient_limbs), signs_differ);
  BigInt remainder(std::move(remainder_limbs), dividend.negative_);
  if (signs_differ && !remainder.is_zero()) {
    return {quotient - BigInt(1), remainder + divisor};
  }
  return {std::move(quotient), std::move(remainder)};
}

double BigInt::true_divide(const BigInt& dividend, const BigInt& divisor) {
  const double sign = dividend.negative_ != divisor.negative_ ? -1.0 : 1.0;
  if (dividend.is_zero()) {
    return sign * 0.0;
  }
  // Scale so that the integer quotient has 58 or 59 bits.
  const std::int64_t exponent = dividend.bit_length() - divisor.bit_length() - 58;
  const auto [quotient, remainder] = divmod(dividend.abs() << std::max<std::int64_t>(-exponent, 0),
                                            divisor.abs() << std::max<std::int64_t>(exponent, 0));
  return sign * round_to_double(quotient.low_bits(), !remainder.is_zero(), exponent);
}

BigInt BigInt::gcd(BigInt left, BigInt right) {
  while (!right.is_zero()) {
    left = std::exchange(right, divmod(left, right).second);
  }
  return left.abs();
}

BigInt BigInt::pow(std::uint64_t exponent) const {
  if (bit_length() > 1) {
    const auto capped = static_cast<std::int64_t>(std::min<std::uint64_t>(exponent, kMaxBits + 1));
    check_size((bit_length() - 1) * capped);
  }
  BigInt result(1);
  for (int bit = static_cast<int>(std::bit_width(exponent)); bit-- > 0;) {
    result = result * result;
    if (((exponent >> bit) & 1U) != 0) {
      result = result * *this;
    }
  }
  return result;
}

BigInt BigInt::pow_mod(const BigInt& exponent, const BigInt& modulus) const {
  const BigInt base = divmod(*this, modulus).second;
  BigInt result = divmod(BigInt(1), modulus).second;
  for (auto bit = static_cast<std::size_t>(exponent.bit_length()); bit-- > 0;) {
    result = divmod(result * result, modulus).second;
    if (((exponent.limbs_[bit / kLimbBits] >> (bit % kLimbBits)) & 1U) != 0) {
      result = divmod(result * base, modulus).second;
    }
  }
  return result;
}

std::strong_ordering operator<=>(const BigInt& left, const BigInt& right) {
  if (left.negative_ != right.negative_) {
    return right.negative_ <=> left.negative_;
  }
  return left.negative_ ? compare_magnitudes(right.limbs_, left.limbs_)
                        : compare_magnitudes(left.limbs_, right.limbs_);
}

std::partial_ordering BigInt::compare(double other) const {
  if (!std::isfinite(other)) {
    return 0.0 <=> other;
  }
  const std::strong_ordering order = *this <=> from_double(other);
  if (std::is_neq(order)) {
    return order;
  }
  return std::trunc(other) <=> other;
}

}  // namespace stridelab::python
