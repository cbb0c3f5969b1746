#include "tensor/modules/numpy/bit_stream.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace stridelab::modules::numpy {
namespace {

using std::uint32_t;
using std::uint64_t;

// The multiply-and-shift hash of O'Neill's seed_seq_fe, whose multiplier moves on with each word.
class WordHash {
 public:
  WordHash(uint32_t multiplier, uint32_t growth) : multiplier_(multiplier), growth_(growth) {}

  uint32_t operator()(uint32_t word) {
    word ^= multiplier_;
    multiplier_ *= growth_;
    word *= multiplier_;
    return word ^ (word >> 16);
  }

 private:
  uint32_t multiplier_;
  uint32_t growth_;
};

uint32_t blend(uint32_t kept, uint32_t added) {
  const uint32_t word = 0xCA01F9DD * kept - 0x4973F715 * added;
  return word ^ (word >> 16);
}

double bell(double x) {
  return std::exp(-0.5 * x * x);
}

// Marsaglia and Tsang's ziggurat: 256 layers of equal area under the bell curve. Layer 0 is the
// base with the tail, and layer 1 is the top.
struct Ziggurat {
  static constexpr std::size_t kLayers = 256;
  static constexpr double kTailStart = 3.6541528853610088;
  static constexpr double kLayerArea = 0.004928673233974655;

  Ziggurat() {
    widths[0] = kLayerArea / bell(kTailStart);
    widths.back() = kTailStart;
    for (std::size_t layer = kLayers - 2; layer > 0; --layer) {
      const double below = widths[layer + 1];
      widths[layer] = std::sqrt(-2 * std::log(kLayerArea / below + bell(below)));
    }
  }

  // Up to here the layer lies wholly under the curve.
  double safe_width(std::size_t layer) const {
    if (layer <= 1) {
      return layer == 0 ? kTailStart : 0;
    }
    return widths[layer - 1];
  }

  std::array<double, kLayers> widths{};
};

template <class Float>
Float draw_unit(BitStream& stream) {
  return static_cast<Float>(sizeof(Float) == 8 ? stream.uniform() : stream.uniform_float());
}

template <class Float>
Float beyond_ziggurat(BitStream& stream) {
  while (true) {
    const Float excess = -Float(1 / Ziggurat::kTailStart) * std::log1p(-draw_unit<Float>(stream));
    if (-2 * std::log1p(-draw_unit<Float>(stream)) > excess * excess) {
      return Float(Ziggurat::kTailStart) + excess;
    }
  }
}

// One draw gives the layer (8 bits), the sign (1 bit) and the place across it (a whole fraction).
template <class Float>
Float ziggurat_normal(BitStream& stream) {
  static const Ziggurat ziggurat;
  constexpr uint64_t kPlaces = uint64_t{1} << (std::numeric_limits<Float>::digits - 1);
  while (true) {
    const uint64_t bits = sizeof(Float) == 8 ? stream.next64() : stream.next32();
    const auto layer = static_cast<std::size_t>(bits & 0xFF);
    const Float sign = (bits >> 8 & 1) != 0 ? -1 : 1;
    const uint64_t place = (bits >> 9) % kPlaces;
    const Float x = Float(place) / Float(kPlaces) * Float(ziggurat.widths[layer]);
    if (x < ziggurat.safe_width(layer)) {
      return sign * x;
    }
    if (layer == 0) {
      return (place >> 8 & 1) != 0 ? -beyond_ziggurat<Float>(stream)
                                   : beyond_ziggurat<Float>(stream);
    }
    const double bottom = bell(ziggurat.widths[layer]);
    if (bottom + (bell(ziggurat.safe_width(layer)) - bottom) * draw_unit<Float>(stream) < bell(x)) {
      return sign * x;
    }
  }
}

}  // namespace

std::vector<uint32_t> seed_sequence(std::span<const uint32_t> entropy, std::size_t count) {
  std::array<uint32_t, 4> pool{};
  WordHash hash_in(0x43B0D7E5, 0x931E8875);
  for (std::size_t index = 0; index < pool.size(); ++index) {
    pool[index] = hash_in(index < entropy.size() ? entropy[index] : 0);
  }
  for (std::size_t source = 0; source < std::max(pool.size(), entropy.size()); ++source) {
    for (std::size_t target = 0; target < pool.size(); ++target) {
      if (source != target) {
        pool[target] =
            blend(pool[target], hash_in(source < pool.size() ? pool[source] : entropy[source]));
      }
    }
  }
  WordHash hash_out(0x8B51F9DD, 0x58F38DED);
  std::vector<uint32_t> words;
  for (std::size_t index = 0; index < count; ++index) {
    words.push_back(hash_out(pool[index % pool.size()]));
  }
  return words;
}

Pcg64::Pcg64(std::span<const uint32_t> entropy) {
  const std::vector<uint32_t> words = seed_sequence(entropy, 8);
  const auto wide_at = [&words](std::size_t first) {
    return Wide{words[first + 1]} << 96 | Wide{words[first]} << 64 | Wide{words[first + 3]} << 32 |
           words[first + 2];
  };
  increment_ = wide_at(4) << 1 | 1;
  step();
  state_ += wide_at(0);
  step();
}

void Pcg64::step() {
  constexpr Wide kMultiplier = Wide{0x2360ED051FC65DA4} << 64 | 0x4385DF649FCCF645;
  state_ = state_ * kMultiplier + increment_;
}

uint64_t Pcg64::next64() {
  step();
  return std::rotr(static_cast<uint64_t>(state_ >> 64 ^ state_), static_cast<int>(state_ >> 122));
}

uint32_t Pcg64::next32() {
  if (spare_half_) {
    return *std::exchange(spare_half_, std::nullopt);
  }
  const uint64_t bits = next64();
  spare_half_ = static_cast<uint32_t>(bits >> 32);
  return static_cast<uint32_t>(bits);
}

double Pcg64::uniform() {
  return static_cast<double>(next64() >> 11) * 0x1p-53;
}

double Pcg64::normal() {
  return ziggurat_normal<double>(*this);
}

float BitStream::normal_float() {
  return ziggurat_normal<float>(*this);
}

// Matsumoto and Nishimura's initialisation by an array.
LegacyStream::LegacyStream(std::span<const uint32_t> key) : twister_(19650218) {
  auto& words = twister_.words;
  std::size_t at = 1;
  const auto stir = [&](uint32_t multiplier, uint32_t addend) {
    words[at] = (words[at] ^ ((words[at - 1] ^ (words[at - 1] >> 30)) * multiplier)) + addend;
    if (++at == words.size()) {
      words[0] = words.back();
      at = 1;
    }
  };
  for (std::size_t round = 0; round < std::max(words.size(), key.size()); ++round) {
    stir(1664525, key[round % key.size()] + static_cast<uint32_t>(round % key.size()));
  }
  for (std::size_t round = 1; round < words.size(); ++round) {
    stir(1566083941, 0 - static_cast<uint32_t>(at));
  }
  words[0] = 0x80000000;
}

uint64_t LegacyStream::next64() {
  const uint64_t high = next32();
  return high << 32 | next32();
}

double LegacyStream::uniform() {
  const uint64_t high = next32() >> 5;
  return static_cast<double>(high << 26 | next32() >> 6) * 0x1p-53;
}

// Marsaglia's polar method, which makes two at a time.
double LegacyStream::normal() {
  if (spare_normal_) {
    return *std::exchange(spare_normal_, std::nullopt);
  }
  while (true) {
    const double x = 2 * uniform() - 1;
    const double y = 2 * uniform() - 1;
    const double squared_radius = x * x + y * y;
    if (squared_radius < 1 && squared_radius != 0) {
      const double scale = std::sqrt(-2 * std::log(squared_radius) / squared_radius);
      spare_normal_ = scale * x;
      return scale * y;
    }
  }
}

uint64_t BoundedIntegers::draw(int bits) {
  if (bits >= 32) {
    return bits == 64 ? stream_.next64() : stream_.next32();
  }
  if (bits_left_ == 0) {
    word_ = stream_.next32();
    bits_left_ = 32;
  }
  bits_left_ -= bits;
  return std::exchange(word_, word_ >> bits) & ((1U << bits) - 1);
}

uint64_t BoundedIntegers::up_to(uint64_t largest) {
  if (largest == 0) {
    return 0;
  }
  const int bits = bits_ == 64 && largest <= UINT32_MAX ? 32 : bits_;
  const uint64_t all_ones = UINT64_MAX >> (64 - bits);
  if (rejection_ == Rejection::Masked || largest == all_ones) {
    const uint64_t mask = UINT64_MAX >> std::countl_zero(largest);
    while (true) {
      if (const uint64_t value = draw(bits) & mask; value <= largest) {
        return value;
      }
    }
  }
  // Lemire's method: scale, and draw again where the low half would favour some results.
  __extension__ using Wide = unsigned __int128;
  const uint64_t threshold = (all_ones - largest) % (largest + 1);
  while (true) {
    const Wide scaled = Wide{draw(bits)} * (largest + 1);
    if ((scaled & all_ones) >= threshold) {
      return static_cast<uint64_t>(scaled >> bits);
    }
  }
}

}  // namespace stridelab::modules::numpy
