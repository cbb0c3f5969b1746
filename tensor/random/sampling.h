#pragma once

// Random tensors, with PyTorch's CPU streams for every dtype and layout.

#include <optional>

#include "tensor/core/tensor.h"
#include "tensor/random/generator.h"

namespace stridelab::random {

// A new tensor is filled without the bookkeeping of an in-place op.
enum class Target : std::uint8_t { Existing, New };

// Real numbers (continuous.cpp). Each fills `self` and returns it.
Tensor uniform_(const Tensor& self, double from, double to, Generator& generator,
                Target target = Target::Existing);
Tensor normal_(const Tensor& self, double mean, double std, Generator& generator,
               Target target = Target::Existing);
Tensor exponential_(const Tensor& self, double rate, Generator& generator,
                    Target target = Target::Existing);
Tensor log_normal_(const Tensor& self, double mean, double std, Generator& generator);
Tensor cauchy_(const Tensor& self, double median, double sigma, Generator& generator);

Tensor normal(const Tensor& mean, double std, Generator& generator);
Tensor normal(double mean, const Tensor& std, Generator& generator);
Tensor normal(const Tensor& mean, const Tensor& std, Generator& generator);

// Whole numbers (discrete.cpp). An absent `from` is 0; an absent `to` is all that the dtype holds.
Tensor random_(const Tensor& self, std::optional<int64_t> from, std::optional<int64_t> to,
               Generator& generator, Target target = Target::Existing);
Tensor geometric_(const Tensor& self, double p, Generator& generator);
Tensor bernoulli_(const Tensor& self, double p, Generator& generator,
                  Target target = Target::Existing);
Tensor bernoulli_(const Tensor& self, const Tensor& p, Generator& generator,
                  Target target = Target::Existing);
Tensor bernoulli(const Tensor& p, Generator& generator);
Tensor bernoulli(const Tensor& like, double p, Generator& generator);

// Choosing (choice.cpp).
Tensor randperm(int64_t count, Dtype dtype, Device device, Generator& generator);
Tensor multinomial(const Tensor& weights, int64_t count, bool replacement, Generator& generator);

}  // namespace stridelab::random
