#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "tensor/core/tensor.h"
#include "tensor/random/mersenne_twister.h"

namespace stridelab::random {

// PyTorch's CPU generator: the same seed gives the same draws.
class Generator {
 public:
  static constexpr std::uint64_t kDefaultSeed = 67280421310721;

  explicit Generator(std::uint64_t seed = kDefaultSeed)
      : seed_(seed), twister_(static_cast<std::uint32_t>(seed)) {}

  std::uint64_t initial_seed() const { return seed_; }

  std::uint32_t bits32() { return twister_.next(); }
  std::uint64_t bits64();
  float unit_float();  // in [0, 1)
  double unit_double();
  double standard_normal();

  // The state as PyTorch lays it out, in a uint8 tensor.
  Tensor state() const;
  void set_state(const Tensor& bytes);

 private:
  std::uint64_t seed_;
  MersenneTwister twister_;
  std::optional<double> spare_normal_;  // normal values come in pairs
};

// A seed that differs from run to run.
std::uint64_t fresh_seed();

// The current run's generator, which starts from a fresh seed.
const std::shared_ptr<Generator>& default_generator();

}  // namespace stridelab::random
