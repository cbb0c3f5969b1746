#include <cmath>

#include "tensor/core/context.h"
#include "tensor/modules/torch/families.h"
#include "tensor/ops/creation.h"

namespace stridelab::modules {
namespace {

using OptionalDtype = std::optional<Dtype>;
using OptionalDevice = std::optional<Device>;
using OptionalFormat = std::optional<MemoryFormat>;
using ops::TensorOptions;

// zeros, ones and empty each come as torch.f, torch.f_like and Tensor.new_f.
struct Filler {
  const char* name;
  Tensor (*make)(const Dims&, const TensorOptions&);
  Tensor (*make_like)(const Tensor&, const TensorOptions&);
  std::optional<int> value;
};

constexpr Filler kFillers[] = {
    {"zeros", &ops::zeros, &ops::zeros_like, 0},
    {"ones", &ops::ones, &ops::ones_like, 1},
    {"empty", &ops::empty, &ops::empty_like},
};

TensorOptions inherited(const Tensor& self, OptionalDtype dtype, OptionalDevice device) {
  return {dtype.value_or(self.dtype()), device.value_or(self.device())};
}

void bind_filler(const Torch& torch, const Filler& filler) {
  def(
      torch.factory, text("{}(size, *, dtype=None, device=None)", filler.name),
      [](const Filler& chosen, const Shape& size, OptionalDtype dtype, OptionalDevice device) {
        return chosen.make(size, {dtype, device});
      },
      &filler);
  def(
      torch.factory,
      text("{}_like(input, *, dtype=None, device=None, memory_format=None)", filler.name),
      [](const Filler& chosen, const Tensor& input, OptionalDtype dtype, OptionalDevice device,
         OptionalFormat format) { return chosen.make_like(input, {dtype, device, format}); },
      &filler);
  def(
      torch.factory_method, text("new_{}(self, size, *, dtype=None, device=None)", filler.name),
      [](const Filler& chosen, const Tensor& self, const Shape& size, OptionalDtype dtype,
         OptionalDevice device) {
        const TensorOptions options = inherited(self, dtype, device);
        return chosen.value ? ops::full(size, *chosen.value, options) : ops::empty(size, options);
      },
      &filler);
}

void bind_filled(const Torch& torch) {
  for (const Filler& filler : kFillers) {
    bind_filler(torch, filler);
  }
  def(torch.factory, "empty(size, *, memory_format=None, dtype=None, device=None)",
      [](const Shape& size, OptionalFormat format, OptionalDtype dtype, OptionalDevice device) {
        return ops::empty(size, {dtype, device, format});
      });
  def(torch.factory, "empty_strided(size, stride, *, dtype=None, device=None)",
      [](const Sizes& size, const Sizes& stride, OptionalDtype dtype, OptionalDevice device) {
        return ops::empty_strided(size, stride, {dtype, device});
      });
  def(torch.factory_method, "new_empty_strided(self, size, stride, *, dtype=None, device=None)",
      [](const Tensor& self, const Sizes& size, const Sizes& stride, OptionalDtype dtype,
         OptionalDevice device) {
        return ops::empty_strided(size, stride, inherited(self, dtype, device));
      });
  def(torch.factory, "scalar_tensor(s, *, dtype=None, device=None)",
      [](Scalar value, OptionalDtype dtype, OptionalDevice device) {
        return ops::full({}, value, {dtype.value_or(context().default_dtype), device});
      });
  def(torch.factory, "full(size, fill_value, *, dtype=None, device=None)",
      [](const Sizes& size, Scalar value, OptionalDtype dtype, OptionalDevice device) {
        return ops::full(size, value, {dtype, device});
      });
  def(torch.factory, "full_like(input, fill_value, *, dtype=None, device=None, memory_format=None)",
      [](const Tensor& input, Scalar value, OptionalDtype dtype, OptionalDevice device,
         OptionalFormat format) { return ops::full_like(input, value, {dtype, device, format}); });
  def(torch.factory_method, "new_full(self, size, fill_value, *, dtype=None, device=None)",
      [](const Tensor& self, const Sizes& size, Scalar value, OptionalDtype dtype,
         OptionalDevice device) { return ops::full(size, value, inherited(self, dtype, device)); });
}

Tensor closed_range(double start, double end, double step, OptionalDtype dtype,
                    OptionalDevice device) {
  warn(
      "torch.range is deprecated and will be removed in a future release because its behavior is "
      "inconsistent with Python's range builtin. Instead, use torch.arange, which produces values "
      "in [start, end).");
  // The open range has the same errors, and on `meta` it costs nothing.
  ops::arange(start, end, step, {Dtype::Float64, Device{DeviceType::Meta}});
  const double steps = std::floor((end - start) / step);
  return ops::arange(start, start + (steps + 0.5) * step, step, {dtype, device});
}

void bind_ranges(const Torch& torch) {
  def(torch.factory, "range(start, end, step=1.0, *, dtype=None, device=None)", &closed_range);
  def(torch.factory, "arange(end, *, dtype=None, device=None)",
      [](Scalar end, OptionalDtype dtype, OptionalDevice device) {
        return ops::arange(0, end, 1, {dtype, device});
      });
  def(torch.factory, "arange(start, end, step=1, *, dtype=None, device=None)",
      [](Scalar start, Scalar end, Scalar step, OptionalDtype dtype, OptionalDevice device) {
        return ops::arange(start, end, step, {dtype, device});
      });
  def(torch.factory, "linspace(start, end, steps, *, dtype=None, device=None)",
      [](Scalar start, Scalar end, int64_t steps, OptionalDtype dtype, OptionalDevice device) {
        return ops::linspace(start, end, steps, {dtype, device});
      });
  def(torch.factory, "logspace(start, end, steps, base=10.0, *, dtype=None, device=None)",
      [](Scalar start, Scalar end, int64_t steps, double base, OptionalDtype dtype,
         OptionalDevice device) {
        return ops::logspace(start, end, steps, base, {dtype, device});
      });
  def(torch.factory, "eye(n, m=?, *, dtype=None, device=None)",
      [](int64_t rows, std::optional<int64_t> columns, OptionalDtype dtype, OptionalDevice device) {
        return ops::eye(rows, columns.value_or(rows), {dtype, device});
      });
}

}  // namespace

void bind_creation(const Torch& torch) {
  bind_filled(torch);
  bind_ranges(torch);
}

}  // namespace stridelab::modules
