#pragma once

// Sorting and selection that are not stable. Which of several equal values comes first is visible
// in the indices of sort, topk and kthvalue, and differs between standard libraries, so these make
// the same moves on every host: those of the algorithms behind PyTorch's Linux builds.

#include <cstdint>
#include <span>

namespace stridelab::kernels::cpu {

struct Entry {
  std::int64_t key;
  std::int64_t index;
};

using Entries = std::span<Entry>;

// Introsort.
void sort_entries(Entries entries);

// Brings the `count` smallest keys to the front, by a heap when they are few and by introselect
// otherwise.
void select_smallest(Entries entries, std::size_t count, bool sorted);

// Puts the entry that belongs at `place` there, by Hoare's quickselect.
void select_place(Entries entries, std::size_t place);

}  // namespace stridelab::kernels::cpu
