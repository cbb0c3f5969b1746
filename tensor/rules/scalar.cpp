#include "tensor/rules/scalar.h"

#include <array>
#include <cmath>
#include <cstring>

#include "tensor/base/error.h"
#include "tensor/rules/element.h"

namespace stridelab {
namespace {

struct Range {
  std::string_view type_name;
  double lowest;
  double highest;
};

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kFloatMax = std::numeric_limits<float>::max();

constexpr std::array<Range, kDtypeCount> kRanges{{
    {"bool", -kInfinity, kInfinity},
    {"uint8_t", 0, 255},
    {"int8_t", -128, 127},
    {"int16_t", -32768, 32767},
    {"int", -0x1p31, 0x1p31 - 1},
    {"int64_t", -0x1p63, 0x1p63},
    {"c10::Half", -65504, 65504},
    {"c10::BFloat16", -0x1.FEp127, 0x1.FEp127},
    {"float", -kFloatMax, kFloatMax},
    {"double", -kInfinity, kInfinity},
}};

}  // namespace

std::int64_t Scalar::to_int() const {
  return is_floating() ? convert<std::int64_t>(floating_) : integer_;
}

Scalar load_scalar(const std::byte* address, Dtype dtype) {
  if (dtype == Dtype::Bool) {
    return *address != std::byte{0};
  }
  return visit_dtype(dtype, [address]<class T>(T value) -> Scalar {
    std::memcpy(&value, address, sizeof(T));
    if constexpr (kIsReducedFloat<T>) {
      return to_float(value);
    } else {
      return value;
    }
  });
}

void store_scalar(std::byte* address, Dtype dtype, Scalar value) {
  visit_dtype(dtype, [&]<class T>(T element) {
    element = value.is_floating() ? convert<T>(value.to_double()) : convert<T>(value.to_int());
    std::memcpy(address, &element, sizeof(T));
  });
}

void check_fits(Scalar value, Dtype dtype) {
  const Range& range = kRanges[static_cast<std::size_t>(dtype)];
  const double number = value.to_double();
  if (!std::isfinite(number) && !is_integer(dtype)) {
    return;
  }
  // A negative integer may wrap once into uint8.
  const double lowest = dtype == Dtype::UInt8 && !value.is_floating() ? -255 : range.lowest;
  if (std::isnan(number) || number < lowest || number > range.highest) {
    fail("value cannot be converted to type {} without overflow", range.type_name);
  }
}

}  // namespace stridelab
