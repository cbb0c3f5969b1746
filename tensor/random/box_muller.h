#pragma once

#include <cmath>

namespace stridelab::random {

// a * b + c, rounded once as in PyTorch's kernels. For floats, double arithmetic does so cheaply.
inline float fused(float a, float b, float c) {
  return static_cast<float>(double{a} * b + c);
}

inline double fused(double a, double b, double c) {
  return std::fma(a, b, c);
}

// Replaces two uniform values in [0, 1) with two independent standard normal ones.
void box_muller(float& first, float& second);
void box_muller(double& first, double& second);

}  // namespace stridelab::random
