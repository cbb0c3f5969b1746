#include "tensor/format/cell_format.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "tensor/base/error.h"
#include "tensor/core/context.h"

namespace stridelab::format {
namespace {

constexpr std::int64_t kMostDigits = 10'000;
constexpr std::size_t kCellsPerPoll = 1 << 12;

// Zeros, infinities and NaN fit in with the other floats, and never widen the column.
bool has_a_say(Scalar cell) {
  return !cell.is_floating() || (std::isfinite(cell.to_double()) && cell.to_double() != 0);
}

}  // namespace

CellFormat::CellFormat(std::span<const Scalar> cells, const PrintOptions& options)
    : notation_(choose_notation(cells, options)), precision_(options.precision) {
  for (std::size_t position = 0; position < cells.size(); ++position) {
    if (position % kCellsPerPoll == 0) {
      poll();
    }
    if (has_a_say(cells[position])) {
      width_ = std::max(width_, bare(cells[position]).size());
    }
  }
}

CellFormat::Notation CellFormat::choose_notation(std::span<const Scalar> cells,
                                                 const PrintOptions& options) {
  double smallest = std::numeric_limits<double>::infinity();
  double largest = 0;
  bool all_whole = true;
  for (const Scalar cell : cells) {
    if (cell.is_floating() && has_a_say(cell)) {
      const double magnitude = std::abs(cell.to_double());
      smallest = std::min(smallest, magnitude);
      largest = std::max(largest, magnitude);
      all_whole = all_whole && magnitude == std::ceil(magnitude);
    }
  }
  if (largest == 0) {
    return Notation::Whole;
  }
  if (options.scientific.value_or(largest / smallest > 1000 || largest > 1e8 || smallest < 1e-4)) {
    return Notation::Scientific;
  }
  return all_whole ? Notation::Whole : Notation::Fixed;
}

std::string CellFormat::padded(Scalar cell) const {
  std::string result = bare(cell);
  result.insert(0, width_ - std::min(width_, result.size()), ' ');
  return result;
}

std::string CellFormat::bare(Scalar cell) const {
  if (cell.is_floating()) {
    return float_text(cell.to_double());
  }
  if (cell.is_bool()) {
    return cell.to_bool() ? "True" : "False";
  }
  return text("{}", cell.to_int());
}

std::string CellFormat::float_text(double value) const {
  if (std::isnan(value)) {
    return "nan";
  }
  if (std::isinf(value)) {
    return value < 0 ? "-inf" : "inf";
  }
  if (notation_ == Notation::Whole) {
    return text("{:.0f}.", value);
  }
  if (precision_ < 0) {
    fail(ErrorKind::ValueError, "Format specifier missing precision");
  }
  if (precision_ > kMostDigits) {
    limit_exceeded(text("a print precision above {}", kMostDigits));
  }
  return notation_ == Notation::Fixed ? text("{:.{}f}", value, precision_)
                                      : text("{:.{}e}", value, precision_);
}

}  // namespace stridelab::format
