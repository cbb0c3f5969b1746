#include "tensor/random/mersenne_twister.h"

namespace stridelab::random {

MersenneTwister::MersenneTwister(std::uint32_t seed) : words{seed} {
  for (std::uint32_t index = 1; index < kWords; ++index) {
    const std::uint32_t previous = words[index - 1];
    words[index] = 1812433253U * (previous ^ (previous >> 30)) + index;
  }
}

std::uint32_t MersenneTwister::next() {
  if (position >= kWords) {
    renew();
  }
  std::uint32_t word = words[position++];
  word ^= word >> 11;
  word ^= (word << 7) & 0x9D2C5680U;
  word ^= (word << 15) & 0xEFC60000U;
  return word ^ (word >> 18);
}

void MersenneTwister::renew() {
  constexpr std::size_t kReach = 397;
  for (std::size_t index = 0; index < kWords; ++index) {
    const std::uint32_t joined =
        (words[index] & 0x80000000U) | (words[(index + 1) % kWords] & 0x7FFFFFFFU);
    words[index] = words[(index + kReach) % kWords] ^ (joined >> 1) ^ ((joined & 1) * 0x9908B0DFU);
  }
  position = 0;
}

}  // namespace stridelab::random
