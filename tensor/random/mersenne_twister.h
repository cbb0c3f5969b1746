#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace stridelab::random {

// MT19937. Unlike std::mt19937 its state is open, since scripts save and restore it.
struct MersenneTwister {
  static constexpr std::size_t kWords = 624;

  explicit MersenneTwister(std::uint32_t seed);
  std::uint32_t next();

  std::array<std::uint32_t, kWords> words;
  std::size_t position = kWords;  // of the next word to use; at the end, all are renewed

 private:
  void renew();
};

}  // namespace stridelab::random
