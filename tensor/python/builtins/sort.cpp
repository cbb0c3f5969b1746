#include "tensor/python/builtins/sort.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "tensor/python/object/protocols.h"

namespace stridelab::python {
namespace {

// Orders positions, so that a failed comparison loses no item.
class Sorter {
 public:
  explicit Sorter(std::span<const Value> keys) : keys_(keys) {}

  void sort(std::span<std::size_t> order) {
    constexpr std::size_t kShortestMerge = 64;
    if (order.size() < kShortestMerge) {
      insertion_sort(order);
      return;
    }
    poll();
    const std::size_t middle = order.size() / 2;
    sort(order.first(middle));
    sort(order.subspan(middle));
    if (precedes(order[middle], order[middle - 1])) {
      merge(order, middle);
    }
  }

 private:
  bool precedes(std::size_t left, std::size_t right) const {
    return less(keys_[left], keys_[right]);
  }

  // The length of the ordered run at the start. A falling run is turned around.
  std::size_t first_run(std::span<std::size_t> order) const {
    if (order.size() < 2) {
      return order.size();
    }
    const bool falling = precedes(order[1], order[0]);
    std::size_t end = 2;
    while (end < order.size() && precedes(order[end], order[end - 1]) == falling) {
      ++end;
    }
    if (falling) {
      std::reverse(order.data(), order.data() + end);
    }
    return end;
  }

  // Short lists are compared in CPython's order, which shows in error messages and around NaN.
  void insertion_sort(std::span<std::size_t> order) const {
    for (std::size_t i = first_run(order); i < order.size(); ++i) {
      std::size_t low = 0;
      for (std::size_t high = i; low < high;) {
        const std::size_t middle = std::midpoint(low, high);
        if (precedes(order[i], order[middle])) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      std::rotate(order.data() + low, order.data() + i, order.data() + i + 1);
    }
  }

  void merge(std::span<std::size_t> order, std::size_t middle) {
    left_half_.assign(order.data(), order.data() + middle);
    std::size_t right = middle;
    std::size_t target = 0;
    for (const std::size_t position : left_half_) {
      while (right < order.size() && precedes(order[right], position)) {
        order[target++] = order[right++];
      }
      order[target++] = position;
    }
  }

  std::span<const Value> keys_;
  std::vector<std::size_t> left_half_;
};

}  // namespace

void sort_values(std::vector<Value>& items, const Value& key, bool reverse) {
  std::vector<Value> keys;
  if (!key.is_none()) {
    for (const Value& item : items) {
      keys.push_back(call(key, {item}));
    }
  }
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  // Reversing before and after keeps equal items in their first order.
  if (reverse) {
    std::reverse(order.begin(), order.end());
  }
  Sorter(key.is_none() ? items : keys).sort(order);
  if (reverse) {
    std::reverse(order.begin(), order.end());
  }

  std::vector<Value> sorted;
  sorted.reserve(items.size());
  for (const std::size_t position : order) {
    sorted.push_back(std::move(items[position]));
  }
  items = std::move(sorted);
}

}  // namespace stridelab::python
