#pragma once

// repr() and str() of arrays and their scalars.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "tensor/core/tensor.h"
#include "tensor/modules/numpy/dtypes.h"

namespace stridelab::modules::numpy {

// How many decimals floats get, in the order of np.set_printoptions' names for them.
enum class FloatMode : std::uint8_t { Fixed, Unique, MaxPrecision, MaxPrecisionEqual };

struct PrintOptions {
  int64_t precision = 8;
  double threshold = 1000;
  int64_t edge_items = 3;
  int64_t line_width = 75;
  bool suppress = false;  // small numbers do not bring on exponents
  char sign = '-';        // '+' or ' ' also mark positive numbers
  FloatMode float_mode = FloatMode::MaxPrecision;
  std::string nan = "nan";
  std::string infinity = "inf";
  // The script's own formatter for a dtype; it returns an empty function if there is none.
  std::function<std::function<std::string(Scalar)>(Dtype)> custom_format;
};

// This run's.
PrintOptions& print_options();

// The shortest text that reads back as the same value of the dtype.
std::string scalar_text(Scalar value, Dtype dtype);

// The brackets and cells alone, wrapped to fit between texts of the given widths.
std::string array_body(const Tensor& array, const PrintOptions& options, std::string_view separator,
                       int64_t prefix_width = 0, int64_t suffix_width = 0);

std::string array_repr(const Tensor& array, const DtypeInfo& dtype, const PrintOptions& options);
std::string array_str(const Tensor& array, const PrintOptions& options);

}  // namespace stridelab::modules::numpy
