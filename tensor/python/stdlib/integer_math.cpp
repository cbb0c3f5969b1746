#include "tensor/python/stdlib/integer_math.h"

#include <algorithm>

#include "tensor/python/builtins/common.h"

namespace stridelab::python {
namespace {

BigInt integer_of(const Value& value) {
  return to_bigint(to_index(value));
}

BigInt non_negative(const Value& value, std::string_view message) {
  BigInt number = integer_of(value);
  if (number.is_negative()) {
    raise(Exc::ValueError, "{}", message);
  }
  return number;
}

// n * (n - 1) * ..., with `count` factors; divided by count! if order does not matter.
BigInt selections(const BigInt& n, const BigInt& count, bool ordered) {
  if (count > n) {
    return {};
  }
  const BigInt one(1);
  BigInt result = one;
  for (BigInt taken; taken < count; taken = taken + one) {
    poll();
    result = result * (n - taken);
    if (!ordered) {
      result = BigInt::divmod(result, taken + one).first;
    }
  }
  return result;
}

BigInt factorial(const Value& number) {
  const BigInt n = non_negative(number, "factorial() not defined for negative values");
  return selections(n, n, true);
}

BigInt choose(const Value& total, const Value& chosen, bool ordered) {
  const BigInt n = non_negative(total, "n must be a non-negative integer");
  const BigInt k = non_negative(chosen, "k must be a non-negative integer");
  return selections(n, ordered || k > n ? k : std::min(k, n - k), ordered);
}

BigInt greatest_common_divisor(Values numbers) {
  BigInt result;
  for (const Value& number : numbers) {
    result = BigInt::gcd(result, integer_of(number));
  }
  return result;
}

BigInt least_common_multiple(Values numbers) {
  BigInt result(1);
  for (const Value& number : numbers) {
    const BigInt factor = integer_of(number).abs();
    result = factor.is_zero() ? factor
                              : BigInt::divmod(result, BigInt::gcd(result, factor)).first * factor;
  }
  return result;
}

}  // namespace

// Newton's method, which falls steadily when it starts above the root.
BigInt integer_sqrt(const BigInt& value) {
  if (value.is_zero()) {
    return value;
  }
  BigInt root = BigInt(1) << ((value.bit_length() + 1) / 2);
  while (true) {
    poll();
    BigInt better = (root + BigInt::divmod(value, root).first) >> 1;
    if (better >= root) {
      return root;
    }
    root = std::move(better);
  }
}

void define_integer_math(Module& math) {
  def(math, "factorial(n, /)", &factorial);
  def(math, "comb(n, k, /)", [](const Value& n, const Value& k) { return choose(n, k, false); });
  def(math, "perm(n, k=None, /)", [](const Value& n, const Value& k) {
    return k.is_none() ? factorial(n) : choose(n, k, true);
  });
  def(math, "gcd(*integers)", &greatest_common_divisor);
  def(math, "lcm(*integers)", &least_common_multiple);
  def(math, "isqrt(n, /)", [](const Value& n) {
    return integer_sqrt(non_negative(n, "isqrt() argument must be nonnegative"));
  });
}

}  // namespace stridelab::python
