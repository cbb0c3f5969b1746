// torch.rand and its relatives.

#include "tensor/random/sampling.h"

#include "tensor/base/error.h"
#include "tensor/modules/torch/families.h"
#include "tensor/modules/torch/generator.h"
#include "tensor/ops/creation.h"
#include "tensor/ops/devices.h"

namespace stridelab::modules {
namespace {

using random::Target;
using Source = const GeneratorArgument&;
using OptionalDtype = std::optional<Dtype>;
using OptionalDevice = std::optional<Device>;
using OptionalFormat = std::optional<MemoryFormat>;

// A size that must be a sequence, as it follows other numbers.
struct SizeList : Dims {};

}  // namespace
}  // namespace stridelab::modules

template <>
struct stridelab::python::Converter<stridelab::modules::SizeList> {
  static const char* name() { return Converter<Dims>::name(); }
  static bool fits(const Value& value) { return !has_index(value) && Converter<Dims>::fits(value); }
  static modules::SizeList from(const Value& value) { return {Converter<Dims>::from(value)}; }
};

namespace stridelab::modules {
namespace {

random::Generator& generator_of(Source source, const Tensor& tensor) {
  return generator_for(source, tensor.device());
}

Tensor fill_uniform(const Tensor& fresh, Source source) {
  return random::uniform_(fresh, 0, 1, generator_of(source, fresh), Target::New);
}

Tensor fill_normal(const Tensor& fresh, Source source) {
  return random::normal_(fresh, 0, 1, generator_of(source, fresh), Target::New);
}

Tensor fill_whole(const Tensor& fresh, int64_t low, int64_t high, Source source) {
  return random::random_(fresh, low, high, generator_of(source, fresh), Target::New);
}

template <Tensor (*kFill)(const Tensor&, Source)>
Tensor sample(const Shape& size, Source source, OptionalDtype dtype, OptionalDevice device) {
  return kFill(ops::allocate(size, {dtype, device}), source);
}

template <Tensor (*kFill)(const Tensor&, Source)>
Tensor sample_like(const Tensor& input, Source source, OptionalDtype dtype, OptionalDevice device,
                   OptionalFormat format) {
  return kFill(ops::allocate_like(input, {dtype, device, format}), source);
}

Tensor randint(int64_t low, int64_t high, const SizeList& size, Source source, OptionalDtype dtype,
               OptionalDevice device) {
  return fill_whole(ops::allocate(size, {dtype.value_or(Dtype::Int64), device}), low, high, source);
}

Tensor randint_like(const Tensor& input, int64_t low, int64_t high, Source source,
                    OptionalDtype dtype, OptionalDevice device, OptionalFormat format) {
  return fill_whole(ops::allocate_like(input, {dtype, device, format}), low, high, source);
}

void bind_factories(const python::Target& factory) {
  def(factory, "rand(size, *, generator=None, dtype=None, device=None)", &sample<fill_uniform>);
  def(factory, "randn(size, *, generator=None, dtype=None, device=None)", &sample<fill_normal>);
  def(factory, "rand_like(input, *, generator=None, dtype=None, device=None, memory_format=None)",
      &sample_like<fill_uniform>);
  def(factory, "randn_like(input, *, generator=None, dtype=None, device=None, memory_format=None)",
      &sample_like<fill_normal>);
  def(factory, "randint(high, size, *, generator=None, dtype=None, device=None)",
      [](int64_t high, const SizeList& size, Source source, OptionalDtype dtype,
         OptionalDevice device) { return randint(0, high, size, source, dtype, device); });
  def(factory, "randint(low, high, size, *, generator=None, dtype=None, device=None)", &randint);
  def(factory,
      "randint_like(input, high, *, generator=None, dtype=None, device=None, memory_format=None)",
      [](const Tensor& input, int64_t high, Source source, OptionalDtype dtype,
         OptionalDevice device, OptionalFormat format) {
        return randint_like(input, 0, high, source, dtype, device, format);
      });
  def(factory,
      "randint_like(input, low, high, *, generator=None, dtype=None, device=None, "
      "memory_format=None)",
      &randint_like);
  def(factory, "randperm(n, *, generator=None, dtype=None, device=None)",
      [](int64_t count, Source source, OptionalDtype dtype, OptionalDevice requested) {
        const Device device = ops::resolve_device(requested);
        return random::randperm(count, dtype.value_or(Dtype::Int64), device,
                                generator_for(source, device));
      });
}

void bind_normal(const python::Target& factory) {
  def(factory, "normal(mean, std, *, generator=None)",
      [](const Tensor& mean, const Tensor& std, Source source) {
        return random::normal(mean, std, generator_of(source, mean));
      });
  def(factory, "normal(mean, std=1, *, generator=None)",
      [](const Tensor& mean, double std, Source source) {
        return random::normal(mean, std, generator_of(source, mean));
      });
  def(factory, "normal(mean, std, *, generator=None)",
      [](double mean, const Tensor& std, Source source) {
        return random::normal(mean, std, generator_of(source, std));
      });
  def(factory, "normal(mean, std, size, *, generator=None, dtype=None, device=None)",
      [](double mean, double std, const SizeList& size, Source source, OptionalDtype dtype,
         OptionalDevice device) {
        const Tensor fresh = ops::allocate(size, {dtype, device});
        return random::normal_(fresh, mean, std, generator_of(source, fresh), Target::New);
      });
}

void bind_continuous_fills(const python::Target& method) {
  def(method, "uniform_(self, from=0, to=1, *, generator=None)",
      [](const Tensor& self, double from, double to, Source source) {
        return random::uniform_(self, from, to, generator_of(source, self));
      });
  def(method, "normal_(self, mean=0, std=1, *, generator=None)",
      [](const Tensor& self, double mean, double std, Source source) {
        return random::normal_(self, mean, std, generator_of(source, self));
      });
  def(method, "log_normal_(self, mean=1, std=2, *, generator=None)",
      [](const Tensor& self, double mean, double std, Source source) {
        return random::log_normal_(self, mean, std, generator_of(source, self));
      });
  def(method, "cauchy_(self, median=0, sigma=1, *, generator=None)",
      [](const Tensor& self, double median, double sigma, Source source) {
        return random::cauchy_(self, median, sigma, generator_of(source, self));
      });
  def(method, "exponential_(self, lambd=1, *, generator=None)",
      [](const Tensor& self, double rate, Source source) {
        return random::exponential_(self, rate, generator_of(source, self));
      });
}

void bind_discrete_fills(const python::Target& method) {
  def(method, "random_(self, *, generator=None)", [](const Tensor& self, Source source) {
    return random::random_(self, {}, {}, generator_of(source, self));
  });
  def(method, "random_(self, from, to, *, generator=None)",
      [](const Tensor& self, int64_t from, std::optional<int64_t> to, Source source) {
        return random::random_(self, from, to, generator_of(source, self));
      });
  def(method, "random_(self, to, *, generator=None)",
      [](const Tensor& self, int64_t to, Source source) {
        return random::random_(self, {}, to, generator_of(source, self));
      });
  def(method, "geometric_(self, p, *, generator=None)",
      [](const Tensor& self, double p, Source source) {
        return random::geometric_(self, p, generator_of(source, self));
      });
  def(method, "bernoulli_(self, p, *, generator=None)",
      [](const Tensor& self, const Tensor& p, Source source) {
        return random::bernoulli_(self, p, generator_of(source, self));
      });
  def(method, "bernoulli_(self, p=0.5, *, generator=None)",
      [](const Tensor& self, double p, Source source) {
        return random::bernoulli_(self, p, generator_of(source, self));
      });
}

}  // namespace

void bind_sampling(const Torch& torch) {
  bind_factories(torch.factory);
  bind_normal(torch.factory);
  bind_continuous_fills(torch.method);
  bind_discrete_fills(torch.method);
  def(torch.both, "bernoulli(input, *, generator=None)", [](const Tensor& input, Source source) {
    return random::bernoulli(input, generator_of(source, input));
  });
  def(torch.both, "bernoulli(input, p, *, generator=None)",
      [](const Tensor& input, double p, Source source) {
        return random::bernoulli(input, p, generator_of(source, input));
      });
  def(torch.both, "multinomial(input, num_samples, replacement=False, *, generator=None)",
      [](const Tensor& input, int64_t count, bool replacement, Source source) {
        return random::multinomial(input, count, replacement, generator_of(source, input));
      });
}

}  // namespace stridelab::modules
