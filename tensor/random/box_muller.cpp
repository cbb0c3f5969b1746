// For float32 PyTorch uses the polynomials of the Cephes library for log, sin and cos. The same
// coefficients, with the same steps fused, give its values to the last bit on every host.

#include "tensor/random/box_muller.h"

#include <initializer_list>
#include <numbers>
#include <utility>

namespace stridelab::random {
namespace {

// The coefficients start with that of the highest power.
float polynomial(float x, std::initializer_list<float> coefficients) {
  float value = 0;
  for (const float coefficient : coefficients) {
    value = fused(value, x, coefficient);
  }
  return value;
}

float logarithm(float value) {
  int power = 0;
  float fraction = std::frexp(value, &power);
  if (fraction < std::numbers::sqrt2_v<float> / 2) {
    fraction *= 2;
    --power;
  }
  const float x = fraction - 1;
  const float square = x * x;
  const float series = polynomial(x, {7.0376836292e-2F, -1.1514610310e-1F, 1.1676998740e-1F,
                                      -1.2420140846e-1F, 1.4249322787e-1F, -1.6668057665e-1F,
                                      2.0000714765e-1F, -2.4999993993e-1F, 3.3333331174e-1F});
  // log 2 is split into a part that multiplies exactly and a small correction.
  const auto exponent = static_cast<float>(power);
  const float small_terms = fused(series * x, square, exponent * -2.12194440e-4F);
  return fused(exponent, 0.693359375F, x + fused(square, -0.5F, small_terms));
}

// The cosine and sine of an angle in [0, 2 pi].
std::pair<float, float> direction(float angle) {
  const int quarter_turns = (static_cast<int>(angle * 1.27323954473516F) + 1) / 2;
  float x = angle;
  for (const float part : {0.78515625F, 2.4187564849853515625e-4F, 3.77489497744594108e-8F}) {
    x = fused(static_cast<float>(2 * quarter_turns), -part, x);  // the parts add up to pi / 4
  }
  const float square = x * x;
  const float even =
      polynomial(square, {2.443315711809948e-5F, -1.388731625493765e-3F, 4.166664568298827e-2F});
  const float odd = polynomial(square, {-1.9515295891e-4F, 8.3321608736e-3F, -1.6666654611e-1F});
  std::pair point{fused(even * square, square, square * -0.5F) + 1, fused(odd * square, x, x)};
  for (int turn = 0; turn < quarter_turns; ++turn) {
    point = {-point.second, point.first};
  }
  return point;
}

}  // namespace

void box_muller(float& first, float& second) {
  const float radius = std::sqrt(-2 * logarithm(1 - first));
  const auto [cosine, sine] = direction(2 * std::numbers::pi_v<float> * second);
  first = radius * cosine;
  second = radius * sine;
}

void box_muller(double& first, double& second) {
  const double radius = std::sqrt(-2 * std::log(1 - first));
  const double angle = 2 * std::numbers::pi * second;
  first = radius * std::cos(angle);
  second = radius * std::sin(angle);
}

}  // namespace stridelab::random
