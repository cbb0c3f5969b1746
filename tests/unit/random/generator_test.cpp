#include "tensor/random/generator.h"

#include <random>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tensor/core/context.h"

namespace stridelab::random {
namespace {

TEST_CASE("the twister gives the standard MT19937 stream") {
  const std::uint32_t seed = GENERATE(0U, 42U, 0xFFFFFFFFU);
  MersenneTwister ours(seed);
  std::mt19937 standard(seed);
  for (int draw = 0; draw < 2000; ++draw) {
    REQUIRE(ours.next() == standard());
  }
}

TEST_CASE("a restored state continues the stream, with its spare normal value") {
  const int draws = GENERATE(0, 1, 619, 620, 621, 624);
  Generator original(7);
  for (int draw = 0; draw < draws; ++draw) {
    original.bits32();
  }
  if (draws > 0) {
    original.standard_normal();
  }
  Generator restored(99);
  restored.set_state(original.state());
  CHECK(restored.initial_seed() == 7);
  CHECK(restored.standard_normal() == original.standard_normal());
  CHECK(restored.bits64() == original.bits64());
}

TEST_CASE("each run has its own default generator") {
  *default_generator() = Generator(5);
  Context other_run;
  const ContextScope scope(other_run);
  CHECK(default_generator()->initial_seed() != 5);
}

}  // namespace
}  // namespace stridelab::random
