#include "tensor/ops/views.h"

#include <functional>

#include <catch2/catch_test_macros.hpp>

#include "tensor/core/context.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/indexing.h"
#include "tensor/ops/joining.h"
#include "tensor/ops/rearranging.h"
#include "tensor/rules/broadcast.h"
#include "tests/unit/support/random_tensors.h"

namespace stridelab {
namespace {

// The cell of the input that each cell of the result must equal.
using SourceOf = std::function<Dims(Dims)>;

bool follows(const Tensor& result, const Tensor& input, const SourceOf& source_of) {
  bool equal = true;
  testing::for_each_index(result.shape(), [&](const Dims& index) {
    equal = equal && result.at(index).to_double() == input.at(source_of(index)).to_double();
  });
  return equal;
}

// Runs `check` on seeded inputs of awkward layouts, each with an axis and a position on it.
void for_random_inputs(const std::function<void(const Tensor&, int64_t, int64_t)>& check) {
  testing::RandomTensors random(11);
  for (int trial = 0; trial < 200; ++trial) {
    Dims shape{random.between(1, 4)};
    while (shape.size() < 4 && random.between(0, 3) > 0) {
      shape.push_back(random.between(1, 4));
    }
    const int64_t axis = random.between(0, shape.size() - 1);
    CAPTURE(trial);
    check(random.view(shape, random.dtype()), axis, random.between(0, shape[axis] - 1));
  }
}

TEST_CASE("views show the cells that an index loop finds, and allocate nothing") {
  for_random_inputs([](const Tensor& input, int64_t axis, int64_t start) {
    const int64_t used = context().memory->used;
    const Tensor swapped = ops::transpose(input, 0, axis);
    const Tensor selected = ops::select(input, axis, start);
    const Tensor sliced = ops::slice(input, axis, start, std::nullopt, 2);
    const Tensor windows = ops::unfold(input, axis, start + 1, 2);
    Dims wider{3};
    wider.append(input.shape());
    const Tensor expanded = ops::expand(input, wider);
    REQUIRE(context().memory->used == used);

    REQUIRE(follows(swapped, input, [&](Dims index) {
      std::swap(index[0], index[axis]);
      return index;
    }));
    REQUIRE(follows(selected, input, [&](Dims index) {
      index.insert(axis, start);
      return index;
    }));
    REQUIRE(sliced.size(axis) == (input.size(axis) - start + 1) / 2);
    REQUIRE(follows(sliced, input, [&](Dims index) {
      index[axis] = start + 2 * index[axis];
      return index;
    }));
    REQUIRE(follows(windows, input, [&](Dims index) {
      index[axis] = 2 * index[axis] + index.back();
      index.pop_back();
      return index;
    }));
    REQUIRE(follows(expanded, input,
                    [&](const Dims& index) { return source_index(input.shape(), index); }));
  });
}

TEST_CASE("copying shape ops hold the cells that an index loop finds") {
  for_random_inputs([](const Tensor& input, int64_t axis, int64_t shift) {
    const int64_t size = input.size(axis);
    const auto moved = [axis](const std::function<int64_t(int64_t)>& position) {
      return [axis, position](Dims index) {
        index[axis] = position(index[axis]);
        return index;
      };
    };
    const SourceOf mirrored = moved([size](int64_t at) { return size - 1 - at; });
    const SourceOf wrapped = moved([size](int64_t at) { return at % size; });
    Dims repeats = Dims::filled(input.dim(), 1);
    repeats[axis] = 3;
    const Tensor backwards = ops::arange(size - 1, -1, -1);
    Tensors indices(static_cast<std::size_t>(axis));
    indices.push_back(backwards);

    REQUIRE(follows(ops::reshape(input, {-1}), input,
                    [&](const Dims& index) { return unravel(index[0], input.shape()); }));
    REQUIRE(follows(ops::flip(input, {axis}), input, mirrored));
    REQUIRE(follows(ops::index_select(input, axis, backwards), input, mirrored));
    REQUIRE(follows(ops::index(input, indices), input, mirrored));
    REQUIRE(follows(ops::index_put_(ops::zeros_like(input), indices, input), input, mirrored));
    REQUIRE(follows(ops::repeat(input, repeats), input, wrapped));
    REQUIRE(follows(ops::cat({input, input}, axis), input, wrapped));
    REQUIRE(follows(ops::roll(input, {shift}, {axis}), input,
                    moved([=](int64_t at) { return (at + size - shift) % size; })));
  });
}

TEST_CASE("a write through a view reaches its base and counts once") {
  const Tensor base = ops::zeros({2, 3});
  ops::fill_(ops::select(ops::t(base), 0, 1), 7);
  CHECK(base.at({1, 1}).to_int() == 7);
  CHECK(base.at({1, 2}).to_int() == 0);
  CHECK(base.version() == 1);
  CHECK(base.storage().write_count() == 1);
}

}  // namespace
}  // namespace stridelab
