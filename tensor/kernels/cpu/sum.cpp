// Floating-point addition is not associative, so the last digit of a sum shows the order of its
// terms. This file keeps the order of PyTorch's single-threaded x86 kernel on every host: vectors
// of 32 bytes, four of them in flight, and a cascade of partial sums that bounds the error.

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

#include "tensor/kernels/cpu/kernels.h"
#include "tensor/kernels/cpu/simd.h"
#include "tensor/kernels/cpu/tiles.h"

namespace stridelab::kernels::cpu {
namespace {

using std::ptrdiff_t;

constexpr int kInFlight = 4;

// kWidth neighbouring numbers that are summed side by side.
template <class T, int kWidth>
struct Group {
  using Part = std::conditional_t<kWidth == 1, T, Vector<T>>;
  static constexpr int kPartLanes = kLanes<Part, T>;
  static constexpr int kParts = kWidth / kPartLanes;

  Group() { parts.fill(Part(0)); }

  void add(const T* cells) {
#pragma GCC unroll 8
    for (int part = 0; part < kParts; ++part) {
      parts[part] += load_lanes<Part>(cells + part * kPartLanes);
    }
  }

  void add(const Group& other) {
#pragma GCC unroll 8
    for (int part = 0; part < kParts; ++part) {
      parts[part] += other.parts[part];
    }
  }

  std::array<T, kWidth> lanes() const {
    std::array<T, kWidth> values;
    for (int part = 0; part < kParts; ++part) {
      store_lanes(values.data() + part * kPartLanes, parts[part]);
    }
    return values;
  }

  std::array<Part, kParts> parts;
};

template <class G>
using InFlight = std::array<G, kInFlight>;

template <class G>
void add_all(InFlight<G>& target, const InFlight<G>& source) {
  for (int index = 0; index < kInFlight; ++index) {
    target[index].add(source[index]);
  }
}

// A run of terms, `step` elements apart.
template <class T>
struct Terms {
  const T* first;
  ptrdiff_t step;
  int64_t count;

  const T* at(int64_t index) const { return first + index * step; }
};

template <class G, class T>
InFlight<G> add_in_order(Terms<T> terms, ptrdiff_t gap) {
  InFlight<G> sums;
  for (int64_t index = 0; index < terms.count; ++index) {
    const T* cells = terms.at(index);
#pragma GCC unroll 4
    for (int run = 0; run < kInFlight; ++run) {
      sums[run].add(cells + run * gap);
    }
  }
  return sums;
}

// Sums four runs that start `gap` apart. Each full chunk is carried up the levels like a counter.
template <class G, class T>
InFlight<G> cascade(Terms<T> terms, ptrdiff_t gap, int64_t& work) {
  constexpr int kLevels = 3;
  const auto last = static_cast<std::uint64_t>(std::max<int64_t>(terms.count, 1) - 1);
  const int bits = std::max(4, static_cast<int>(std::bit_width(last)) / 4);
  const int64_t chunk = int64_t{1} << bits;
  if (terms.count < chunk) {
    return add_in_order<G>(terms, gap);
  }

  std::array<InFlight<G>, kLevels> levels;
  const int64_t chunks = terms.count >> bits;
  for (int64_t done = 1; done <= chunks; ++done) {
    add_all(levels[0], add_in_order<G, T>({terms.at((done - 1) * chunk), terms.step, chunk}, gap));
    for (int level = 1; level < kLevels && done % (int64_t{1} << (level * bits)) == 0; ++level) {
      add_all(levels[level], levels[level - 1]);
      levels[level - 1] = InFlight<G>();
      count_work(work, chunk * chunk);
    }
  }
  InFlight<G> sums =
      add_in_order<G, T>({terms.at(chunks * chunk), terms.step, terms.count % chunk}, gap);
  for (const InFlight<G>& level : levels) {
    add_all(sums, level);
  }
  return sums;
}

// Sums one run by dealing its terms out to four.
template <class G, class T>
G sum_run(Terms<T> terms, int64_t& work) {
  const int64_t rounds = terms.count / kInFlight;
  InFlight<G> sums = cascade<G, T>({terms.first, terms.step * kInFlight, rounds}, terms.step, work);
  for (int64_t index = rounds * kInFlight; index < terms.count; ++index) {
    sums[0].add(terms.at(index));
  }
  for (int run = 1; run < kInFlight; ++run) {
    sums[0].add(sums[run]);
  }
  return sums[0];
}

// The plan's first two axes: `count` sums side by side, of `length` terms each.
template <class T>
class Sheet {
 public:
  Sheet(const TileView& output, const TileView& input, TileSize size, int64_t& work)
      : output_(reinterpret_cast<T*>(output.data)),
        output_step_(output.row_stride / kSize),
        input_(reinterpret_cast<const T*>(input.data)),
        term_step_(input.column_stride / kSize),
        sum_step_(input.row_stride / kSize),
        length_(size.columns),
        count_(size.rows),
        work_(work) {}

  void run() {
    if (term_step_ == 1 && length_ >= kWide) {
      for (; done_ < count_; count_work(work_, length_)) {
        emit(sum_dense_run());
      }
    } else if (sum_step_ == 1 && count_ >= kWide) {
      sum_four_groups_at_a_time<kWide>();
      sum_one_group_at_a_time<kWide>();
    } else if (term_step_ >= sum_step_) {
      sum_four_groups_at_a_time<1>();
    }
    sum_one_group_at_a_time<1>();
  }

 private:
  static constexpr ptrdiff_t kSize = sizeof(T);
  static constexpr int kWide = 32 / kSize;

  Terms<T> next_terms() const { return {input_ + done_ * sum_step_, term_step_, length_}; }

  void emit(T total) { output_[done_++ * output_step_] += total; }

  template <int kWidth>
  void emit(const Group<T, kWidth>& totals) {
    for (const T total : totals.lanes()) {
      emit(total);
    }
    count_work(work_, length_ * kWidth);
  }

  T sum_dense_run() {
    const T* cells = next_terms().first;
    const int64_t groups = length_ / kWide;
    T total = 0;
    for (int64_t index = groups * kWide; index < length_; ++index) {
      total += cells[index];
    }
    for (const T lane : sum_run<Group<T, kWide>, T>({cells, kWide, groups}, work_).lanes()) {
      total += lane;
    }
    return total;
  }

  template <int kWidth>
  void sum_four_groups_at_a_time() {
    while (count_ - done_ >= int64_t{kInFlight} * kWidth) {
      for (const auto& totals :
           cascade<Group<T, kWidth>>(next_terms(), sum_step_ * kWidth, work_)) {
        emit(totals);
      }
    }
  }

  template <int kWidth>
  void sum_one_group_at_a_time() {
    while (count_ - done_ >= kWidth) {
      emit(sum_run<Group<T, kWidth>>(next_terms(), work_));
    }
  }

  T* output_;
  ptrdiff_t output_step_;
  const T* input_;
  ptrdiff_t term_step_;
  ptrdiff_t sum_step_;
  int64_t length_;
  int64_t count_;
  int64_t done_ = 0;
  int64_t& work_;
};

// Integers need no care for order. Unsigned arithmetic wraps.
void sum_integers(const LoopPlan& plan) {
  for (TileWalk walk(plan, kTileCells); !walk.done(); walk.advance()) {
    const TileView output = walk.view(0);
    const TileView input = walk.view(1);
    const TileSize size = walk.size();
    for (int64_t row = 0; row < size.rows; ++row) {
      const std::byte* cells = input.data + row * input.row_stride;
      std::uint64_t total = 0;
      for (int64_t column = 0; column < size.columns; ++column) {
        total += *reinterpret_cast<const std::uint64_t*>(cells + column * input.column_stride);
      }
      *reinterpret_cast<std::uint64_t*>(output.data + row * output.row_stride) += total;
    }
  }
}

template <class T>
void sum_floats(const LoopPlan& plan) {
  int64_t work = 0;
  for (TileWalk walk(plan, std::numeric_limits<int64_t>::max()); !walk.done(); walk.advance()) {
    Sheet<T>(walk.view(0), walk.view(1), walk.size(), work).run();
  }
}

}  // namespace

void sum(const LoopPlan& plan) {
  const Dtype dtype = plan.operands[0].dtype;
  if (dtype == Dtype::Float32) {
    sum_floats<float>(plan);
  } else if (dtype == Dtype::Float64) {
    sum_floats<double>(plan);
  } else {
    sum_integers(plan);
  }
}

}  // namespace stridelab::kernels::cpu
