// The Mersenne Twister under lib/random.py, seeded as CPython seeds it.
#include <algorithm>
#include <array>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/real_names.h"
#include "tensor/python/stdlib/modules.h"

namespace stridelab::python {
namespace {

// std::mt19937 would do, but it shows its state, which `getstate` needs, only to an iostream.
class Twister : public Object {
 public:
  static const NativeClass kClass;

  Twister() { seed(BigInt()); }

  // The reference implementation's `init_by_array`, keyed with the 32-bit words of the number.
  void seed(const BigInt& number) {
    std::vector<std::uint32_t> key;
    for (BigInt rest = number.abs(); key.empty() || !rest.is_zero(); rest = rest >> 32) {
      key.push_back(static_cast<std::uint32_t>(rest.low_bits()));
    }
    words_[0] = 19650218;
    for (std::uint32_t i = 1; i < kWords; ++i) {
      words_[i] = (1812433253U * spread(i - 1)) + i;
    }
    std::uint32_t i = 1;
    for (std::size_t round = 0; round < std::max<std::size_t>(kWords, key.size()); ++round) {
      const auto j = static_cast<std::uint32_t>(round % key.size());
      i = mix(i, 1664525U, key[j] + j);
    }
    for (std::uint32_t round = 1; round < kWords; ++round) {
      i = mix(i, 1566083941U, 0 - i);
    }
    words_[0] = 0x80000000U;
    position_ = kWords;
  }

  double uniform() {
    const std::uint64_t high = next() >> 5;
    return static_cast<double>((high << 26) | (next() >> 6)) * 0x1p-53;
  }

  BigInt bits(std::int64_t count) {
    if (count < 0) {
      raise(Exc::ValueError, "number of bits must be non-negative");
    }
    BigInt result;
    for (std::int64_t filled = 0; filled < count; filled += 32) {
      poll();
      result =
          result + (BigInt(next() >> std::max<std::int64_t>(32 - (count - filled), 0)) << filled);
    }
    return result;
  }

  Value state() const {
    std::vector<std::uint32_t> numbers(words_.begin(), words_.end());
    numbers.push_back(position_);
    return to_tuple(numbers);
  }

  void restore(const std::vector<std::uint32_t>& numbers) {
    if (numbers.size() != kWords + 1) {
      raise(Exc::ValueError, "state vector is the wrong size");
    }
    if (numbers.back() > kWords) {
      raise(Exc::ValueError, "invalid state");
    }
    std::copy_n(numbers.begin(), kWords, words_.begin());
    position_ = numbers.back();
  }

 private:
  static constexpr std::uint32_t kWords = 624;
  static constexpr std::uint32_t kShift = 397;

  std::uint32_t spread(std::uint32_t i) const { return words_[i] ^ (words_[i] >> 30); }

  // Stirs one word and returns the position of the next.
  std::uint32_t mix(std::uint32_t i, std::uint32_t factor, std::uint32_t addend) {
    words_[i] = (words_[i] ^ (spread(i - 1) * factor)) + addend;
    if (i + 1 < kWords) {
      return i + 1;
    }
    words_[0] = words_[i];
    return 1;
  }

  void twist() {
    for (std::uint32_t i = 0; i < kWords; ++i) {
      const std::uint32_t joined =
          (words_[i] & 0x80000000U) | (words_[(i + 1) % kWords] & 0x7FFFFFFFU);
      words_[i] = words_[(i + kShift) % kWords] ^ (joined >> 1) ^ ((joined & 1U) * 0x9908B0DFU);
    }
    position_ = 0;
  }

  std::uint32_t next() {
    if (position_ == kWords) {
      twist();
    }
    std::uint32_t word = words_[position_++];
    word ^= word >> 11;
    word ^= (word << 7) & 0x9D2C5680U;
    word ^= (word << 15) & 0xEFC60000U;
    return word ^ (word >> 18);
  }

  std::array<std::uint32_t, kWords> words_{};
  std::uint32_t position_ = kWords;
};

void define_twister(Type& type) {
  def_empty_constructor<Twister>(type);
  def(type, "seed(self, n, /)", [](Twister& self, const BigInt& number) { self.seed(number); });
  def(type, "random(self, /)", [](Twister& self) { return self.uniform(); });
  def(type, "getrandbits(self, k, /)",
      [](Twister& self, std::int64_t count) { return self.bits(count); });
  def(type, "getstate(self, /)", [](const Twister& self) { return self.state(); });
  def(type, "setstate(self, state, /)",
      [](Twister& self, const std::vector<std::uint32_t>& numbers) { self.restore(numbers); });
}

const NativeClass Twister::kClass{
    .name = "Twister", .module = "_native", .define = &define_twister};

}  // namespace

void build_random(Module& module) {
  module.missing_attribute = &refuse_real_name;
  import_module("_native").as<Module>()->add(type_of<Twister>());
}

}  // namespace stridelab::python
