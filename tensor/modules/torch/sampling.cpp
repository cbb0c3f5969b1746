// torch.rand and its relatives.

#include "tensor/random/sampling.h"

#include "tensor/base/error.h"
#include "tensor/modules/torch/families.h"
#include "tensor/modules/torch/generator.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/creation.h"
#include "tensor/ops/devices.h"
#include "tensor/ops/write.h"

namespace stridelab::modules {
namespace {

using random::Target;
using Source = const GeneratorArgument&;
using Out = std::optional<Tensor>;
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

// The tensor that a sampler fills. Its layout decides which cell gets which draw.
struct Destination {
  Tensor tensor;
  Target target = Target::New;
};

Destination destination(const Dims& size, const Out& out, const ops::TensorOptions& options) {
  if (!out) {
    return {ops::allocate(size, options)};
  }
  if (options.dtype && *options.dtype != out->dtype()) {
    fail("dtype {} does not match dtype of out parameter ({})", scalar_type_name(*options.dtype),
         scalar_type_name(out->dtype()));
  }
  if (options.device && options.device->type != out->device().type) {
    fail("device type {} does not match device type of out parameter ({})",
         device_type_name(options.device->type), device_type_name(out->device().type));
  }
  return {out->shape() == size ? *out : ops::resize_(*out, size), Target::Existing};
}

Tensor fill_uniform(const Destination& into, Source source) {
  return random::uniform_(into.tensor, 0, 1, generator_of(source, into.tensor), into.target);
}

Tensor fill_normal(const Destination& into, Source source) {
  return random::normal_(into.tensor, 0, 1, generator_of(source, into.tensor), into.target);
}

Tensor fill_whole(const Destination& into, int64_t low, int64_t high, Source source) {
  return random::random_(into.tensor, low, high, generator_of(source, into.tensor), into.target);
}

template <Tensor (*kFill)(const Destination&, Source)>
Tensor sample(const Shape& size, Source source, const Out& out, OptionalDtype dtype,
              OptionalDevice device) {
  return kFill(destination(size, out, {dtype, device}), source);
}

template <Tensor (*kFill)(const Destination&, Source)>
Tensor sample_like(const Tensor& input, Source source, OptionalDtype dtype, OptionalDevice device,
                   OptionalFormat format) {
  return kFill({ops::allocate_like(input, {dtype, device, format})}, source);
}

Tensor randint(int64_t low, int64_t high, const SizeList& size, Source source, const Out& out,
               OptionalDtype dtype, OptionalDevice device) {
  const OptionalDtype chosen = dtype || out ? dtype : Dtype::Int64;
  return fill_whole(destination(size, out, {chosen, device}), low, high, source);
}

Tensor randint_like(const Tensor& input, int64_t low, int64_t high, Source source,
                    OptionalDtype dtype, OptionalDevice device, OptionalFormat format) {
  return fill_whole({ops::allocate_like(input, {dtype, device, format})}, low, high, source);
}

void bind_factories(const python::Target& factory) {
  def(factory, "rand(size, *, generator=None, out=None, dtype=None, device=None)",
      &sample<fill_uniform>);
  def(factory, "randn(size, *, generator=None, out=None, dtype=None, device=None)",
      &sample<fill_normal>);
  def(factory, "rand_like(input, *, generator=None, dtype=None, device=None, memory_format=None)",
      &sample_like<fill_uniform>);
  def(factory, "randn_like(input, *, generator=None, dtype=None, device=None, memory_format=None)",
      &sample_like<fill_normal>);
  def(factory, "randint(high, size, *, generator=None, out=None, dtype=None, device=None)",
      [](int64_t high, const SizeList& size, Source source, const Out& out, OptionalDtype dtype,
         OptionalDevice device) { return randint(0, high, size, source, out, dtype, device); });
  def(factory, "randint(low, high, size, *, generator=None, out=None, dtype=None, device=None)",
      &randint);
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

Tensor normal_into(const Out& out, const Tensor& result) {
  if (out) {
    ops::write_out("normal", *out, result);
  }
  return out.value_or(result);
}

void bind_normal(const python::Target& factory) {
  def(factory, "normal(mean, std, *, generator=None, out=None)",
      [](const Tensor& mean, const Tensor& std, Source source, const Out& out) {
        return normal_into(out, random::normal(mean, std, generator_of(source, mean)));
      });
  def(factory, "normal(mean, std=1, *, generator=None, out=None)",
      [](const Tensor& mean, double std, Source source, const Out& out) {
        return normal_into(out, random::normal(mean, std, generator_of(source, mean)));
      });
  def(factory, "normal(mean, std, *, generator=None, out=None)",
      [](double mean, const Tensor& std, Source source, const Out& out) {
        return normal_into(out, random::normal(mean, std, generator_of(source, std)));
      });
  def(factory, "normal(mean, std, size, *, generator=None, out=None, dtype=None, device=None)",
      [](double mean, double std, const SizeList& size, Source source, const Out& out,
         OptionalDtype dtype, OptionalDevice device) {
        const auto [tensor, target] = destination(size, out, {dtype, device});
        return random::normal_(tensor, mean, std, generator_of(source, tensor), target);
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
