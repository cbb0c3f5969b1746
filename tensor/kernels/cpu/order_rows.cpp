// The row ops that order cells. They work on integer keys, so one copy serves every dtype.

#include <bit>
#include <cmath>
#include <limits>

#include "tensor/base/error.h"
#include "tensor/kernels/cpu/kernels.h"
#include "tensor/kernels/cpu/selection.h"
#include "tensor/kernels/cpu/tiles.h"

namespace stridelab::kernels::cpu {
namespace {

constexpr int64_t kNanKey = std::numeric_limits<int64_t>::max();

// Keys order as the values do. Both zeros share one, and NaN has the largest.
int64_t key_of(double value) {
  if (std::isnan(value)) {
    return kNanKey;
  }
  const auto magnitude = std::bit_cast<int64_t>(std::abs(value));
  return value < 0 ? -magnitude : magnitude;
}

int64_t key_at(const Rows& rows, int64_t position) {
  switch (rows.dtype) {
    case Dtype::Float32:
      return key_of(reinterpret_cast<const float*>(rows.input)[position]);
    case Dtype::Float64:
      return key_of(reinterpret_cast<const double*>(rows.input)[position]);
    default:
      return reinterpret_cast<const int64_t*>(rows.input)[position];
  }
}

// Sorts, then puts each run of equal keys back in the order of its indices.
void sort_stably(Entries entries) {
  sort_entries(entries);
  for (std::size_t start = 0, end = 0; start < entries.size(); start = end) {
    const int64_t key = entries[start].key;
    for (end = start; end < entries.size() && entries[end].key == key; ++end) {
      entries[end].key = entries[end].index;
    }
    const Entries run = entries.subspan(start, end - start);
    sort_entries(run);
    for (Entry& entry : run) {
      entry.key = key;
    }
  }
}

// The lower middle. A NaN takes its place unless NaNs are skipped.
int64_t median_index(Entries entries, bool floating, bool skip_nan) {
  sort_stably(entries);
  std::size_t numbers = entries.size();
  while (floating && numbers > 0 && entries[numbers - 1].key == kNanKey) {
    --numbers;
  }
  if (numbers < entries.size() && !skip_nan) {
    return entries[numbers].index;
  }
  return entries[((numbers == 0 ? entries.size() : numbers) - 1) / 2].index;
}

// The end of the first longest run.
int64_t mode_index(Entries entries, bool floating) {
  sort_entries(entries);
  // PyTorch's answer then depends on where its sort happens to leave the NaN.
  if (floating && entries.size() > 1 && entries.back().key == kNanKey) {
    not_supported("mode of values that include NaN");
  }
  int64_t best_index = 0;
  int64_t best_length = 0;
  int64_t length = 0;
  for (std::size_t place = 0; place < entries.size(); ++place) {
    const int64_t key = entries[place].key;
    const bool continues = place > 0 && entries[place - 1].key == key;
    length = continues ? length + 1 : 1;
    if (length > best_length) {
      best_length = length;
      best_index = entries[place].index;
    }
  }
  return best_index;
}

void order_row(const Rows& rows, Entries entries, int64_t* indices) {
  const auto width = static_cast<std::size_t>(rows.width);
  const bool floating = is_floating(rows.dtype);
  switch (rows.op) {
    case RowOp::Kth: {
      const auto place = static_cast<std::size_t>(rows.parameter);
      select_place(entries, place);
      *indices = entries[place].index;
      return;
    }
    case RowOp::Median:
    case RowOp::NanMedian:
      *indices = median_index(entries, floating, rows.op == RowOp::NanMedian);
      return;
    case RowOp::Mode:
      *indices = mode_index(entries, floating);
      return;
    case RowOp::Largest:
    case RowOp::Smallest:
      select_smallest(entries, width, rows.parameter != 0);
      break;
    default:
      if (rows.parameter != 0) {
        sort_stably(entries);
      } else {
        sort_entries(entries);
      }
  }
  for (const Entry& entry : entries.first(width)) {
    *indices++ = entry.index;
  }
}

}  // namespace

void order_rows(const Rows& rows) {
  const bool descending = rows.op == RowOp::SortDescending || rows.op == RowOp::Largest;
  // Held in a storage, so that it counts against the memory limit.
  const Storage scratch(rows.length * int64_t{sizeof(Entry)}, Device{});
  const Entries entries(reinterpret_cast<Entry*>(scratch.data()),
                        static_cast<std::size_t>(rows.length));
  int64_t work = 0;
  for (int64_t row = 0; row < rows.count; ++row) {
    for (int64_t index = 0; index < rows.length; ++index) {
      const int64_t key = key_at(rows, row * rows.length + index);
      entries[static_cast<std::size_t>(index)] = {descending ? ~key : key, index};
    }
    order_row(rows, entries, rows.indices + row * rows.width);
    count_work(work, rows.length);
  }
}

}  // namespace stridelab::kernels::cpu
