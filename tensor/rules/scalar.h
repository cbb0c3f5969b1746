#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "tensor/rules/dtype.h"

namespace stridelab {

// One number as Python holds it: a bool, a 64-bit integer or a double.
class Scalar {
 public:
  Scalar() = default;
  Scalar(bool value) : dtype_(Dtype::Bool), integer_(value ? 1 : 0) {}
  Scalar(std::integral auto value) : integer_(static_cast<std::int64_t>(value)) {}
  Scalar(std::floating_point auto value) : dtype_(Dtype::Float64), floating_(value) {}

  Dtype dtype() const { return dtype_; }  // Bool, Int64 or Float64
  bool is_floating() const { return dtype_ == Dtype::Float64; }
  bool is_bool() const { return dtype_ == Dtype::Bool; }

  double to_double() const { return is_floating() ? floating_ : static_cast<double>(integer_); }
  std::int64_t to_int() const;
  bool to_bool() const { return is_floating() ? floating_ != 0 : integer_ != 0; }

 private:
  Dtype dtype_ = Dtype::Int64;
  std::int64_t integer_ = 0;
  double floating_ = 0;
};

Scalar load_scalar(const std::byte* address, Dtype dtype);

// Converts as a cast does: integers wrap and floats round.
void store_scalar(std::byte* address, Dtype dtype, Scalar value);

// Raises PyTorch's "value cannot be converted to type ... without overflow".
void check_fits(Scalar value, Dtype dtype);

}  // namespace stridelab
