#pragma once

// NumPy's two sources of random bits, and the numbers that it makes of them.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tensor/random/mersenne_twister.h"

namespace stridelab::modules::numpy {

class BitStream {
 public:
  virtual ~BitStream() = default;

  virtual std::uint32_t next32() = 0;
  virtual std::uint64_t next64() = 0;
  virtual double uniform() = 0;  // in [0, 1)
  virtual double normal() = 0;

  float normal_float();
  float uniform_float() { return static_cast<float>(next32() >> 8) * 0x1p-24F; }
};

// The state words that np.random.SeedSequence hashes out of its entropy.
std::vector<std::uint32_t> seed_sequence(std::span<const std::uint32_t> entropy, std::size_t count);

// Behind np.random.default_rng: O'Neill's PCG XSL RR 128/64.
class Pcg64 : public BitStream {
 public:
  explicit Pcg64(std::span<const std::uint32_t> entropy);

  std::uint32_t next32() override;
  std::uint64_t next64() override;
  double uniform() override;
  double normal() override;

 private:
  __extension__ using Wide = unsigned __int128;

  void step();

  Wide state_ = 0;
  Wide increment_ = 0;
  std::optional<std::uint32_t> spare_half_;
};

// Behind np.random.seed and RandomState.
class LegacyStream : public BitStream {
 public:
  explicit LegacyStream(std::uint32_t seed) : twister_(seed) {}
  explicit LegacyStream(std::span<const std::uint32_t> key);

  std::uint32_t next32() override { return twister_.next(); }
  std::uint64_t next64() override;
  double uniform() override;
  double normal() override;

 private:
  random::MersenneTwister twister_;
  std::optional<double> spare_normal_;
};

enum class Rejection : std::uint8_t { Masked, Lemire };

// Draws integers up to a bound. Those of 1, 8 or 16 bits are cut from shared 32-bit words.
class BoundedIntegers {
 public:
  BoundedIntegers(BitStream& stream, Rejection rejection, int bits = 64)
      : stream_(stream), rejection_(rejection), bits_(bits) {}

  std::uint64_t up_to(std::uint64_t largest);

 private:
  std::uint64_t draw(int bits);

  BitStream& stream_;
  Rejection rejection_;
  int bits_;
  std::uint32_t word_ = 0;
  int bits_left_ = 0;
};

}  // namespace stridelab::modules::numpy
