#include "tensor/kernels/cpu/selection.h"

#include <bit>
#include <utility>

#include "tensor/core/context.h"

namespace stridelab::kernels::cpu {
namespace {

using std::size_t;

constexpr size_t kLongEnoughToPoll = 1 << 16;

void insertion_sort(Entries entries) {
  for (size_t next = 1; next < entries.size(); ++next) {
    const Entry moving = entries[next];
    size_t hole = next;
    for (; hole > 0 && moving.key < entries[hole - 1].key; --hole) {
      entries[hole] = entries[hole - 1];
    }
    entries[hole] = moving;
  }
}

// Refills the hole at `top` of a max-heap: the hole sinks to a leaf, then `value` rises from there.
void refill_heap(Entries heap, size_t top, Entry value) {
  size_t hole = top;
  for (size_t child = 2 * hole + 1; child < heap.size(); child = 2 * hole + 1) {
    if (child + 1 < heap.size() && heap[child + 1].key >= heap[child].key) {
      ++child;
    }
    heap[hole] = heap[child];
    hole = child;
  }
  for (; hole > top && heap[(hole - 1) / 2].key < value.key; hole = (hole - 1) / 2) {
    heap[hole] = heap[(hole - 1) / 2];
  }
  heap[hole] = value;
}

// Leaves the `count` smallest entries in front, as a max-heap.
void heap_select(Entries entries, size_t count) {
  const Entries heap = entries.first(count);
  for (size_t parent = count / 2; parent-- > 0;) {
    refill_heap(heap, parent, heap[parent]);
  }
  for (Entry& entry : entries.subspan(count)) {
    if (entry.key < heap[0].key) {
      refill_heap(heap, 0, std::exchange(entry, heap[0]));
    }
  }
}

void heap_sort_front(Entries entries, size_t count) {
  heap_select(entries, count);
  for (size_t last = count - 1; last > 0; --last) {
    refill_heap(entries.first(last), 0, std::exchange(entries[last], entries[0]));
  }
}

Entry& median_of(Entry& first, Entry& second, Entry& third) {
  if (first.key < second.key) {
    if (second.key < third.key) {
      return second;
    }
    return first.key < third.key ? third : first;
  }
  if (first.key < third.key) {
    return first;
  }
  return second.key < third.key ? third : second;
}

struct Crossing {
  size_t left;
  size_t right;
};

// Hoare's partition of the entries strictly between the two positions, which hold sentinels.
Crossing partition_between(Entries entries, Crossing at, std::int64_t pivot) {
  if (at.right - at.left > kLongEnoughToPoll) {
    poll();
  }
  while (true) {
    do {
      ++at.left;
    } while (entries[at.left].key < pivot);
    do {
      --at.right;
    } while (pivot < entries[at.right].key);
    if (at.left >= at.right) {
      return at;
    }
    std::swap(entries[at.left], entries[at.right]);
  }
}

// Returns where the larger part starts.
size_t partition(Entries entries) {
  std::swap(entries[0], median_of(entries[1], entries[entries.size() / 2], entries.back()));
  return partition_between(entries, {0, entries.size()}, entries[0].key).left;
}

// How many partitions are tried before a heap takes over.
int depth_limit(Entries entries) {
  return 2 * (static_cast<int>(std::bit_width(entries.size())) - 1);
}

void introsort(Entries entries, int depth) {
  constexpr size_t kShort = 16;
  while (entries.size() > kShort) {
    if (depth-- == 0) {
      heap_sort_front(entries, entries.size());
      return;
    }
    const size_t cut = partition(entries);
    introsort(entries.subspan(cut), depth);
    entries = entries.first(cut);
  }
  insertion_sort(entries);
}

void introselect(Entries entries, size_t place) {
  for (int depth = depth_limit(entries); entries.size() > 3; --depth) {
    if (depth == 0) {
      heap_select(entries, place + 1);
      std::swap(entries[0], entries[place]);
      return;
    }
    const size_t cut = partition(entries);
    if (cut <= place) {
      entries = entries.subspan(cut);
      place -= cut;
    } else {
      entries = entries.first(cut);
    }
  }
  insertion_sort(entries);
}

void put_in_order(Entry& first, Entry& second) {
  if (second.key < first.key) {
    std::swap(first, second);
  }
}

}  // namespace

void sort_entries(Entries entries) {
  introsort(entries, depth_limit(entries));
}

void select_smallest(Entries entries, size_t count, bool sorted) {
  constexpr size_t kFew = 64;
  if (count <= entries.size() / kFew) {
    heap_sort_front(entries, count);
    return;
  }
  introselect(entries, count - 1);
  if (sorted) {
    sort_entries(entries.first(count - 1));
  }
}

void select_place(Entries entries, size_t place) {
  size_t low = 0;
  size_t high = entries.size() - 1;
  while (high > low + 1) {
    std::swap(entries[(low + high) / 2], entries[low + 1]);
    put_in_order(entries[low + 1], entries[high]);
    put_in_order(entries[low], entries[high]);
    put_in_order(entries[low + 1], entries[low]);
    Crossing crossing = partition_between(entries, {low + 1, high}, entries[low].key);
    if (crossing.left == crossing.right) {  // they met on an entry that equals the pivot
      crossing = {crossing.left + 1, crossing.right - 1};
    }
    std::swap(entries[low], entries[crossing.right]);
    if (crossing.right <= place) {
      low = crossing.left;
    }
    if (crossing.right >= place) {
      high = crossing.right - 1;
    }
  }
  if (high == low + 1) {
    put_in_order(entries[low], entries[high]);
  }
}

}  // namespace stridelab::kernels::cpu
