#include "ui/scene/window.h"

#include <algorithm>
#include <vector>

namespace stridelab::scene {
namespace {

constexpr int64_t kRoomForBothEnds = 5;
constexpr int64_t kRoomForTwoAnchors = 7;

void add_range(Dims& slots, int64_t first, int64_t count) {
  for (int64_t index = first; index < first + count; ++index) {
    slots.push_back(index);
  }
}

// A gap of one index takes as much room as an ellipsis, so it is shown.
Dims slots_of(std::vector<int64_t> indices) {
  std::sort(indices.begin(), indices.end());
  Dims slots;
  int64_t previous = -1;
  for (const int64_t index : indices) {
    if (index > previous + 1) {
      slots.push_back(index == previous + 2 ? previous + 1 : kEllipsis);
    }
    if (index > previous) {
      slots.push_back(index);
    }
    previous = index;
  }
  return slots;
}

}  // namespace

Dims window(int64_t size, int64_t capacity, int64_t anchor) {
  capacity = std::max(capacity, kSmallestWindow);
  if (size <= capacity) {
    return Dims::iota(size);
  }
  Dims slots;
  const int64_t tail = capacity >= kRoomForTwoAnchors ? 2 : 1;
  const int64_t head = capacity - 1 - tail;
  if (anchor < head || anchor >= size - tail) {
    add_range(slots, 0, head);
    slots.push_back(kEllipsis);
    add_range(slots, size - tail, tail);
    return slots;
  }
  const bool keeps_ends = capacity >= kRoomForBothEnds;
  const int64_t page = capacity - (keeps_ends ? 4 : 2);
  const int64_t first = head + (anchor - head) / page * page;
  add_range(slots, 0, keeps_ends ? 1 : 0);
  slots.push_back(kEllipsis);
  if (keeps_ends && first + page >= size - 1) {
    add_range(slots, size - (capacity - 2), capacity - 2);
    return slots;
  }
  add_range(slots, std::min(first, size - 1 - page), page);
  slots.push_back(kEllipsis);
  add_range(slots, size - 1, keeps_ends ? 1 : 0);
  return slots;
}

Dims window(int64_t size, int64_t capacity, int64_t anchor, int64_t companion) {
  Dims slots = window(size, capacity, anchor);
  if (slots.contains(companion) || capacity < kRoomForTwoAnchors) {
    return slots;
  }
  std::vector<int64_t> indices{0, anchor, companion, size - 1};
  for (int64_t reach = 1; reach < capacity; ++reach) {
    for (const int64_t index :
         {anchor + reach, companion + reach, anchor - reach, companion - reach}) {
      indices.push_back(std::clamp<int64_t>(index, 0, size - 1));
      if (slots_of(indices).size() > capacity) {
        indices.pop_back();
      }
    }
  }
  return slots_of(indices);
}

int64_t index_behind(const Dims& slots, int64_t slot, int64_t anchor) {
  const bool is_last = slot + 1 == slots.size();
  const bool lies_ahead = slot > 0 && (is_last || anchor <= slots[slot - 1]);
  return lies_ahead ? slots[slot - 1] + 1 : slots[slot + 1] - 1;
}

}  // namespace stridelab::scene
