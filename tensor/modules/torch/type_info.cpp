// torch.finfo and torch.iinfo.

#include <cmath>

#include "tensor/base/error.h"
#include "tensor/core/context.h"
#include "tensor/modules/torch/families.h"

namespace stridelab::modules {
namespace {

using python::NativeClass;
using python::Type;

struct FloatInfo : python::Object {
  static const NativeClass kClass;

  explicit FloatInfo(Dtype dtype) : dtype(dtype) {}

  int fraction_bits() const {
    return static_cast<int>(element_size(dtype)) * 8 - exponent_bits() - 1;
  }
  int exponent_bits() const {
    if (dtype == Dtype::Float64) {
      return 11;
    }
    return dtype == Dtype::Float16 ? 5 : 8;
  }
  int largest_exponent() const { return (1 << (exponent_bits() - 1)) - 1; }
  double eps() const { return std::ldexp(1.0, -fraction_bits()); }
  double max() const { return std::ldexp(2 - eps(), largest_exponent()); }
  double tiny() const { return std::ldexp(1.0, 1 - largest_exponent()); }
  double resolution() const {
    return 1 / std::pow(10, std::floor(fraction_bits() * std::log10(2)));
  }

  const Dtype dtype;
};

struct IntegerInfo : python::Object {
  static const NativeClass kClass;

  explicit IntegerInfo(Dtype dtype) : dtype(dtype) {}

  int64_t bits() const { return element_size(dtype) * 8; }
  int64_t max() const { return dtype == Dtype::UInt8 ? 255 : INT64_MAX >> (64 - bits()); }
  int64_t min() const { return dtype == Dtype::UInt8 ? 0 : -max() - 1; }

  const Dtype dtype;
};

void define_float_info(Type& type) {
  def(type, "__new__(cls, type=None)", [](Type& /*cls*/, std::optional<Dtype> dtype) {
    if (dtype && !is_floating(*dtype)) {
      fail(ErrorKind::TypeError,
           "torch.finfo() requires a floating point input type. Use torch.iinfo to handle "
           "'torch.finfo'");
    }
    return python::make<FloatInfo>(dtype.value_or(context().default_dtype));
  });
  def(type, "__repr__(self)", [](const FloatInfo& self) {
    return text(
        "finfo(resolution={0:g}, min=-{1:g}, max={1:g}, eps={2:g}, smallest_normal={3:g}, "
        "tiny={3:g}, dtype={4})",
        self.resolution(), self.max(), self.eps(), self.tiny(), dtype_name(self.dtype));
  });
  def_property(type, "bits", [](const FloatInfo& self) { return element_size(self.dtype) * 8; });
  def_property(type, "eps", [](const FloatInfo& self) { return self.eps(); });
  def_property(type, "max", [](const FloatInfo& self) { return self.max(); });
  def_property(type, "min", [](const FloatInfo& self) { return -self.max(); });
  def_property(type, "tiny", [](const FloatInfo& self) { return self.tiny(); });
  def_property(type, "smallest_normal", [](const FloatInfo& self) { return self.tiny(); });
  def_property(type, "resolution", [](const FloatInfo& self) { return self.resolution(); });
  def_property(type, "dtype", [](const FloatInfo& self) { return dtype_name(self.dtype); });
}

void define_integer_info(Type& type) {
  def(type, "__new__(cls, type)", [](Type& /*cls*/, Dtype dtype) {
    if (dtype == Dtype::Bool) {
      fail(ErrorKind::TypeError, "torch.bool is not supported by torch.iinfo");
    }
    if (is_floating(dtype)) {
      fail(ErrorKind::TypeError,
           "torch.iinfo() requires an integer input type. Use torch.finfo to handle 'torch.iinfo'");
    }
    return python::make<IntegerInfo>(dtype);
  });
  def(type, "__repr__(self)", [](const IntegerInfo& self) {
    return text("iinfo(min={:g}, max={:g}, dtype={})", static_cast<double>(self.min()),
                static_cast<double>(self.max()), dtype_name(self.dtype));
  });
  def_property(type, "bits", [](const IntegerInfo& self) { return self.bits(); });
  def_property(type, "max", [](const IntegerInfo& self) { return self.max(); });
  def_property(type, "min", [](const IntegerInfo& self) { return self.min(); });
  def_property(type, "dtype", [](const IntegerInfo& self) { return dtype_name(self.dtype); });
}

const NativeClass FloatInfo::kClass{
    .name = "finfo", .module = "torch", .define = &define_float_info};
const NativeClass IntegerInfo::kClass{
    .name = "iinfo", .module = "torch", .define = &define_integer_info};

}  // namespace

void bind_type_info(const Torch& torch) {
  torch.module.add(python::type_of<FloatInfo>());
  torch.module.add(python::type_of<IntegerInfo>());
  def(torch.function, "promote_types(type1, type2)", &promote_types);
  def(torch.function, "result_type(tensor, other)", &ops::result_type);
  def(torch.function, "can_cast(from_, to)", &can_cast);
}

}  // namespace stridelab::modules
