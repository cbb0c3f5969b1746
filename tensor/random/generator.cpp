#include "tensor/random/generator.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <random>

#include "tensor/base/error.h"
#include "tensor/core/context.h"

namespace stridelab::random {
namespace {

constexpr auto kWords = static_cast<std::int32_t>(MersenneTwister::kWords);

struct SavedState {
  std::uint64_t seed;
  std::int32_t draws_to_renewal;  // the draw that renews the words included
  std::int32_t is_seeded;
  std::uint64_t position;
  std::uint64_t words[kWords];
  double unused_before;
  double spare_normal;
  double unused_after;
  std::int32_t has_spare_normal;
  std::int32_t unused_tail[3];
};
static_assert(sizeof(SavedState) == 5056);

SavedState read_state(const Tensor& bytes) {
  if (bytes.dtype() != Dtype::UInt8 || bytes.device().type != DeviceType::Cpu) {
    fail(ErrorKind::TypeError, "RNG state must be a torch.ByteTensor");
  }
  if (!bytes.is_contiguous()) {
    fail("RNG state must be contiguous");
  }
  if (bytes.numel() != sizeof(SavedState)) {
    fail("Expected a CPUGeneratorImplState of size {} but found the input RNG state size to be {}",
         sizeof(SavedState), bytes.numel());
  }
  SavedState saved{};
  std::memcpy(&saved, bytes.bytes(), sizeof(saved));
  if (saved.is_seeded == 0 || saved.draws_to_renewal < 1 || saved.draws_to_renewal > kWords ||
      saved.position > kWords) {
    fail("Invalid mt19937 state");
  }
  return saved;
}

struct DefaultGenerator {
  std::shared_ptr<Generator> generator = std::make_shared<Generator>(fresh_seed());
};

}  // namespace

std::uint64_t Generator::bits64() {
  const std::uint64_t high = bits32();
  return (high << 32) | bits32();
}

float Generator::unit_float() {
  return static_cast<float>(bits32() & 0xFFFFFF) * 0x1p-24F;
}

double Generator::unit_double() {
  return static_cast<double>(bits64() & ((std::uint64_t{1} << 53) - 1)) * 0x1p-53;
}

// The Box-Muller transform.
double Generator::standard_normal() {
  if (const std::optional<double> spare = std::exchange(spare_normal_, std::nullopt)) {
    return *spare;
  }
  const double angle = 2 * std::numbers::pi * unit_double();
  const double radius = std::sqrt(-2 * std::log1p(-unit_double()));
  spare_normal_ = radius * std::sin(angle);
  return radius * std::cos(angle);
}

Tensor Generator::state() const {
  SavedState saved{};
  saved.seed = seed_;
  saved.draws_to_renewal = kWords + 1 - static_cast<std::int32_t>(twister_.position);
  saved.is_seeded = 1;
  const bool is_unused = twister_.words == Generator(seed_).twister_.words;
  saved.position = is_unused ? 0 : twister_.position;
  std::ranges::copy(twister_.words, saved.words);
  saved.spare_normal = spare_normal_.value_or(0);
  saved.has_spare_normal = spare_normal_ ? 1 : 0;

  Tensor bytes = Tensor::allocate({sizeof(saved)}, Dtype::UInt8);
  std::memcpy(bytes.bytes(), &saved, sizeof(saved));
  return bytes;
}

void Generator::set_state(const Tensor& bytes) {
  const SavedState saved = read_state(bytes);
  seed_ = saved.seed;
  twister_.position = static_cast<std::size_t>(kWords + 1 - saved.draws_to_renewal);
  std::ranges::transform(saved.words, twister_.words.begin(),
                         [](std::uint64_t word) { return static_cast<std::uint32_t>(word); });
  spare_normal_ = saved.has_spare_normal != 0 ? std::optional(saved.spare_normal) : std::nullopt;
}

std::uint64_t fresh_seed() {
  std::random_device entropy;
  const std::uint64_t high = entropy();
  return (high << 32) | entropy();
}

const std::shared_ptr<Generator>& default_generator() {
  return context().state<DefaultGenerator>().generator;
}

}  // namespace stridelab::random
