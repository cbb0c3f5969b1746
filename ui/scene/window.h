#pragma once

// Which indices of a long axis are drawn.

#include <cstdint>

#include "tensor/rules/dims.h"

namespace stridelab::scene {

inline constexpr int64_t kEllipsis = -1;
inline constexpr int64_t kSmallestWindow = 3;

// Exactly min(size, capacity) slots, each an index or kEllipsis, that include `anchor`. The window
// moves in pages, so that it stands still while the anchor stays inside it.
Dims window(int64_t size, int64_t capacity, int64_t anchor);

// Includes `companion` too if the capacity allows, and may then leave a slot unused.
Dims window(int64_t size, int64_t capacity, int64_t anchor, int64_t companion);

// The hidden index that a click on the ellipsis in `slot` goes to: the one next to the anchor's
// side.
int64_t index_behind(const Dims& slots, int64_t slot, int64_t anchor);

}  // namespace stridelab::scene
