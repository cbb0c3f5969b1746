#include <cmath>

#include <catch2/catch_test_macros.hpp>

#include "tensor/base/error.h"
#include "tensor/rules/broadcast.h"
#include "tensor/rules/element.h"
#include "tensor/rules/reshape.h"

namespace stridelab {
namespace {

// Every way to write `count` as a product of `rank` sizes.
std::vector<Dims> factorisations(int64_t count, int rank) {
  if (rank == 1) {
    return {Dims{count}};
  }
  std::vector<Dims> shapes;
  for (int64_t size = 1; size <= count; ++size) {
    for (Dims rest :
         count % size == 0 ? factorisations(count / size, rank - 1) : std::vector<Dims>{}) {
      rest.push_back(size);
      shapes.push_back(rest);
    }
  }
  return shapes;
}

Dims reading_order(const Layout& layout) {
  Dims positions;
  for (int64_t cell = 0; cell < product(layout.shape); ++cell) {
    positions.push_back(storage_position(layout, unravel(cell, layout.shape)));
  }
  return positions;
}

// The only strides that could work are the steps from the first cell along each new axis.
bool some_strides_work(const Layout& layout, const Dims& shape) {
  const Dims positions = reading_order(layout);
  Dims strides = contiguous_strides(shape);
  for (int64_t axis = 0; axis < shape.size(); ++axis) {
    strides[axis] = shape[axis] == 1 ? 0 : positions[strides[axis]] - positions[0];
  }
  return reading_order({shape, strides, layout.offset}) == positions;
}

TEST_CASE("Dims keeps its entries when it outgrows its own space") {
  Dims dims = Dims::iota(6);
  dims.insert(2, 9);
  dims.append(dims);
  dims.erase(0);
  const Dims moved = std::move(dims);
  CHECK(list_text(moved) == "[1, 9, 2, 3, 4, 5, 0, 1, 9, 2, 3, 4, 5]");
}

TEST_CASE("element counts beyond 64 bits raise") {
  CHECK(product({100'000, 100'000}) == 10'000'000'000);
  CHECK(product({int64_t{1} << 40, int64_t{1} << 40, 0}) == 0);
  CHECK_THROWS_AS(product({int64_t{1} << 40, int64_t{1} << 40}), Error);
}

TEST_CASE("broadcasting decides from the right and stops at a mismatch") {
  const BroadcastPlan plan = plan_broadcast({3, 1, 4}, {2, 4});
  CHECK(plan.result == Dims{3, 2, 4});
  CHECK(broadcast_strides(contiguous_layout({3, 1, 4}), plan.result) == Dims{4, 0, 1});
  CHECK(broadcast_strides(contiguous_layout({2, 4}), plan.result) == Dims{0, 4, 1});
  CHECK(source_index({3, 1, 4}, {2, 1, 3}) == Dims{2, 0, 3});

  const BroadcastPlan failed = plan_broadcast({5, 3, 4}, {2, 4});
  REQUIRE(failed.steps.size() == 2);
  CHECK(failed.steps.back().axis == 1);
  CHECK(failed.steps.back().verdict == AxisVerdict::Mismatch);
  CHECK(failed.error.has_value());
}

TEST_CASE("a view exists exactly when some strides give the same reading order") {
  int conflicts = 0;
  for (const Dims& shape : factorisations(12, 3)) {
    for (const Dims& strides : {Dims{12, 4, 1}, Dims{1, 2, 6}, Dims{6, 0, 1}, Dims{12, 6, 2},
                                Dims{0, 0, 1}, contiguous_strides(shape)}) {
      const Layout layout{shape, strides, 3};
      for (const Dims& wanted : factorisations(12, 3)) {
        const ViewPlan plan = plan_view(layout, wanted);
        REQUIRE(plan.strides.has_value() == some_strides_work(layout, wanted));
        if (plan.strides) {
          REQUIRE(reading_order({wanted, *plan.strides, 3}) == reading_order(layout));
          continue;
        }
        ++conflicts;
        const MergeConflict conflict = plan.conflict.value();
        const int64_t inner = conflict.inner_axis;
        REQUIRE(shape[inner] > 1);
        REQUIRE(strides[conflict.outer_axis] != shape[inner] * strides[inner]);
      }
    }
  }
  CHECK(conflicts > 100);
}

TEST_CASE("every float16 survives a trip through float, and halfway cases round to even") {
  for (std::uint16_t bits = 0; bits < 0x7C00; ++bits) {
    const float value = to_float(Half{bits});
    REQUIRE(to_half(value).bits == bits);
    const auto next_bits = static_cast<std::uint16_t>(bits + 1);
    const float next = next_bits == 0x7C00 ? 65536.0F : to_float(Half{next_bits});
    const float halfway = (value + next) / 2;
    REQUIRE(to_half(halfway).bits == (bits % 2 == 0 ? bits : next_bits));
    REQUIRE(to_half(std::nextafter(halfway, next)).bits == next_bits);
  }
  CHECK(std::isnan(to_float(to_half(std::nanf("")))));
}

}  // namespace
}  // namespace stridelab
