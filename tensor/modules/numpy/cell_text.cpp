#include "tensor/modules/numpy/cell_text.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "tensor/base/text.h"
#include "tensor/modules/numpy/casting.h"
#include "tensor/python/support/number_text.h"

namespace stridelab::modules::numpy {
namespace {

// A magnitude's decimal digits, split at the point.
struct Digits {
  std::string whole;
  std::string fraction;
  int exponent = 0;
};

int64_t width_of(const std::string& part) {
  return static_cast<int64_t>(part.size());
}

Digits split(const std::string& number) {
  const std::size_t end = std::min(number.find('e'), number.size());
  const std::size_t point = std::min(number.find('.'), end);
  return {number.substr(0, point), point < end ? number.substr(point + 1, end - point - 1) : "",
          end < number.size() ? std::atoi(number.c_str() + end + 1) : 0};
}

Digits trimmed(Digits digits) {
  digits.fraction.erase(digits.fraction.find_last_not_of('0') + 1);
  return digits;
}

double rounded_to(Dtype dtype, double value) {
  if (dtype == Dtype::Float16) {
    return nearest_half(value);
  }
  return dtype == Dtype::Float32 ? static_cast<float>(value) : value;
}

Digits rounded_digits(double magnitude, int64_t decimals, bool scientific) {
  const auto count = static_cast<int>(decimals);
  return split(scientific ? text("{:.{}e}", magnitude, count) : text("{:.{}f}", magnitude, count));
}

std::string shortest_text(double magnitude, Dtype dtype) {
  if (dtype != Dtype::Float16) {
    return dtype == Dtype::Float32 ? text("{}", static_cast<float>(magnitude))
                                   : text("{}", magnitude);
  }
  for (int decimals = 0;; ++decimals) {
    std::string candidate = text("{:.{}e}", magnitude, decimals);
    if (nearest_half(*python::parse_float(candidate)) == magnitude) {
      return candidate;
    }
  }
}

// The fewest digits that tell the value from its neighbours in the dtype.
Digits shortest_digits(double magnitude, Dtype dtype, bool scientific) {
  if (magnitude == 0) {
    return {"0"};
  }
  const Digits parts = split(shortest_text(magnitude, dtype));
  std::string digits = parts.whole + parts.fraction;
  const std::size_t leading_zeros = digits.find_first_not_of('0');
  digits.erase(0, leading_zeros);
  const int exponent =
      parts.exponent + static_cast<int>(parts.whole.size()) - 1 - static_cast<int>(leading_zeros);
  if (scientific) {
    return trimmed({digits.substr(0, 1), digits.substr(1), exponent});
  }
  if (exponent < 0) {
    return trimmed({"0", std::string(static_cast<std::size_t>(-exponent - 1), '0') + digits});
  }
  const std::size_t point = static_cast<std::size_t>(exponent) + 1;
  digits.resize(std::max(digits.size(), point), '0');
  return trimmed({digits.substr(0, point), digits.substr(point)});
}

std::string exponent_text(int exponent, int64_t width) {
  return text("e{}{:0{}}", exponent < 0 ? '-' : '+', std::abs(exponent), width);
}

// From here up, the dtype has too few digits for plain notation.
double plain_limit(Dtype dtype, double for_float64) {
  if (dtype == Dtype::Float64) {
    return for_float64;
  }
  return dtype == Dtype::Float32 ? 1e6 : 1e3;
}

bool needs_exponents(const std::vector<Scalar>& cells, Dtype dtype, bool suppress) {
  double smallest = std::numeric_limits<double>::infinity();
  double largest = 0;
  for (const Scalar cell : cells) {
    const double magnitude = std::abs(cell.to_double());
    if (std::isfinite(magnitude) && magnitude != 0) {
      smallest = std::min(smallest, magnitude);
      largest = std::max(largest, magnitude);
    }
  }
  const bool is_spread =
      smallest < rounded_to(dtype, 1e-4) || rounded_to(dtype, largest / smallest) > 1000;
  return largest >= plain_limit(dtype, 1e8) || (is_spread && !suppress);
}

class FloatFormat {
 public:
  FloatFormat(const std::vector<Scalar>& cells, Dtype dtype, const PrintOptions& options)
      : options_(&options),
        dtype_(dtype),
        scientific_(needs_exponents(cells, dtype, options.suppress)) {
    bool has_special = false;
    bool has_negative = false;
    bool has_signed_infinity = options.sign != '-';
    for (const Scalar cell : cells) {
      const double value = cell.to_double();
      if (std::isfinite(value)) {
        widen_for(value);
        has_negative = has_negative || std::signbit(value);
      } else {
        has_special = true;
        has_signed_infinity = has_signed_infinity || value < 0;
      }
    }
    whole_width_ += options.sign == ' ' && !has_negative ? 1 : 0;
    if (has_special) {
      const int64_t widest = std::max(width_of(options.nan),
                                      width_of(options.infinity) + (has_signed_infinity ? 1 : 0));
      whole_width_ = std::max(whole_width_, widest - tail_width());
    }
  }

  std::string operator()(Scalar cell) const {
    const double value = cell.to_double();
    if (!std::isfinite(value)) {
      const std::string word =
          std::isnan(value) ? sign_of(1) + options_->nan : sign_of(value) + options_->infinity;
      return text("{:>{}}", word, whole_width_ + tail_width());
    }
    Digits digits = digits_of(value);
    const bool fills = scientific_ || options_->float_mode == FloatMode::MaxPrecisionEqual;
    if (fills && width_of(digits.fraction) < decimals_) {
      digits = rounded_digits(std::abs(value), decimals_, scientific_);
    }
    return text("{:>{}}.{:<{}}{}", sign_of(value) + digits.whole, whole_width_, digits.fraction,
                decimals_, scientific_ ? exponent_text(digits.exponent, exponent_width_) : "");
  }

 private:
  Digits digits_of(double value) const {
    const double magnitude = std::abs(value);
    if (options_->float_mode == FloatMode::Fixed) {
      return rounded_digits(magnitude, options_->precision, scientific_);
    }
    Digits digits = shortest_digits(magnitude, dtype_, scientific_);
    const bool is_short = width_of(digits.fraction) <= options_->precision;
    return is_short || options_->float_mode == FloatMode::Unique
               ? digits
               : trimmed(rounded_digits(magnitude, options_->precision, scientific_));
  }

  std::string sign_of(double value) const {
    if (std::signbit(value)) {
      return "-";
    }
    return options_->sign == '+' ? "+" : "";
  }

  void widen_for(double value) {
    const Digits digits = digits_of(value);
    whole_width_ = std::max(whole_width_, width_of(sign_of(value) + digits.whole));
    decimals_ = std::max(decimals_, width_of(digits.fraction));
    exponent_width_ = std::max(exponent_width_, width_of(text("{}", std::abs(digits.exponent))));
  }

  // From the point on.
  int64_t tail_width() const { return 1 + decimals_ + (scientific_ ? 2 + exponent_width_ : 0); }

  const PrintOptions* options_;
  Dtype dtype_;
  bool scientific_;
  int64_t whole_width_ = 0;
  int64_t decimals_ = 0;
  int64_t exponent_width_ = 2;
};

CellFormat integer_format(const std::vector<Scalar>& cells, char sign) {
  const bool has_negative =
      std::any_of(cells.begin(), cells.end(), [](Scalar cell) { return cell.to_int() < 0; });
  const std::string mark = sign == '-' || (sign == ' ' && has_negative) ? "" : std::string(1, sign);
  const auto spell = [mark](Scalar cell) {
    return text("{}{}", cell.to_int() < 0 ? "" : mark, cell.to_int());
  };
  int64_t width = 0;
  for (const Scalar cell : cells) {
    width = std::max(width, width_of(spell(cell)));
  }
  return [spell, width](Scalar cell) { return text("{:>{}}", spell(cell), width); };
}

}  // namespace

CellFormat cell_format(const std::vector<Scalar>& cells, Dtype dtype, const PrintOptions& options) {
  if (dtype == Dtype::Bool) {
    return [](Scalar cell) { return cell.to_bool() ? " True" : "False"; };
  }
  return is_floating(dtype) ? FloatFormat(cells, dtype, options)
                            : integer_format(cells, options.sign);
}

std::string scalar_text(Scalar value, Dtype dtype) {
  if (dtype == Dtype::Bool) {
    return value.to_bool() ? "True" : "False";
  }
  if (!is_floating(dtype)) {
    return text("{}", value.to_int());
  }
  const double magnitude = std::abs(value.to_double());
  if (!std::isfinite(magnitude) || magnitude == 0) {
    return python::float_repr(value.to_double());
  }
  const bool scientific = magnitude < 1e-4 || magnitude >= plain_limit(dtype, 1e16);
  const Digits digits = shortest_digits(magnitude, dtype, scientific);
  const std::string whole = (value.to_double() < 0 ? "-" : "") + digits.whole;
  if (!scientific) {
    return text("{}.{}", whole, digits.fraction.empty() ? "0" : digits.fraction);
  }
  return whole + (digits.fraction.empty() ? "" : ".") + digits.fraction +
         exponent_text(digits.exponent, 2);
}

}  // namespace stridelab::modules::numpy
