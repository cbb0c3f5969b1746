#include <cmath>
#include <map>
#include <numeric>

#include <catch2/catch_test_macros.hpp>

#include "tensor/ops/creation.h"
#include "tensor/ops/pointwise.h"
#include "tensor/ops/pointwise/op_def.h"
#include "tensor/ops/reduce.h"
#include "tensor/rules/broadcast.h"
#include "tests/unit/support/random_tensors.h"

namespace stridelab {
namespace {

using testing::for_each_index;
using testing::RandomTensors;

double cell(const Tensor& tensor, const Dims& broadcast_index) {
  return tensor.at(source_index(tensor.shape(), broadcast_index)).to_double();
}

Dtype number_dtype(RandomTensors& random) {
  return static_cast<Dtype>(random.between(1, kDtypeCount - 1));
}

TEST_CASE("pointwise ops agree with an index loop on any layout and dtype") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    INFO("seed " << seed);
    RandomTensors random(seed);
    const Dims shape = random.shape();
    const Tensor x = random.view(shape, number_dtype(random));
    const Tensor y =
        random.view(random.narrower(shape), seed % 2 == 0 ? x.dtype() : random.dtype());
    const Tensor mask = random.view(random.narrower(shape), Dtype::Bool);
    const Tensor sum = ops::add(x, y, 3);
    const Tensor less = ops::lt(y, x);
    const Tensor chosen = ops::where(mask, x, y);

    int wrong = 0;
    for_each_index(shape, [&](const Dims& at) {
      wrong += cell(sum, at) != cell(x, at) + 3 * cell(y, at) ? 1 : 0;
      wrong += (cell(less, at) != 0) != (cell(y, at) < cell(x, at)) ? 1 : 0;
      wrong += cell(chosen, at) != cell(cell(mask, at) != 0 ? x : y, at) ? 1 : 0;
    });
    REQUIRE(wrong == 0);
  }
}

TEST_CASE("an in-place op changes its own cells and no others") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    INFO("seed " << seed);
    RandomTensors random(seed);
    const Dims shape = random.shape();
    const Dtype dtype = number_dtype(random);
    const Tensor actual = RandomTensors(seed).view(shape, dtype);
    const Tensor expected = RandomTensors(seed).view(shape, dtype);
    const Tensor factor = random.view(random.narrower(shape), dtype);

    ops::mul_(actual, factor);
    for_each_index(
        shape, [&](const Dims& at) { expected.set(at, cell(expected, at) * cell(factor, at)); });
    const Storage& storage = actual.storage();
    REQUIRE(std::equal(storage.data(), storage.data() + storage.byte_count(),
                       expected.storage().data()));
  }
}

TEST_CASE("every row of the table has a kernel for each dtype that it accepts") {
  using namespace ops::pointwise;  // NOLINT(google-build-using-namespace)
  for (const OpDef& op : all_ops()) {
    INFO(op.name);
    const kernels::PointwiseKernel& kernel = kernel_of(op);
    const bool takes_floats = accepts(op.accepts, Dtype::Float32);
    CHECK((kernel.float32 != nullptr) == takes_floats);
    CHECK((kernel.float64 != nullptr) == takes_floats);
    CHECK((kernel.int64 != nullptr) ==
          (accepts(op.accepts, Dtype::Int64) && op.dtypes != DtypeRule::IntToFloat));
  }
}

Dims some_axes(RandomTensors& random, int64_t rank) {
  Dims axes;
  for (int64_t axis = 0; axis < rank; ++axis) {
    if (random.between(0, 1) == 0) {
      axes.push_back(axis);
    }
  }
  return axes;
}

// The cells that feed each cell of `result`, by its storage position and in reading order.
std::map<int64_t, std::vector<double>> groups_of(const Tensor& input, const Tensor& result) {
  std::map<int64_t, std::vector<double>> groups;
  for_each_index(input.shape(), [&](const Dims& at) {
    groups[storage_position(result.layout(), source_index(result.shape(), at))].push_back(
        cell(input, at));
  });
  return groups;
}

TEST_CASE("reductions agree with an index loop on any layout and dtype") {
  for (unsigned seed = 0; seed < 400; ++seed) {
    INFO("seed " << seed);
    RandomTensors random(seed);
    const Tensor x = random.view(random.shape(), seed % 2 == 0 ? Dtype::Float32 : random.dtype());
    const Dims axes = some_axes(random, x.dim());
    const Tensor sums = ops::sum(x, axes, true, seed % 4 < 2 ? Dtype::Float32 : Dtype::Float64);
    const Tensor counts = ops::sum(x, axes, true, Dtype::Int64);
    const Tensor largest = ops::amax(x, axes, true);

    int wrong = 0;
    for (const auto& [position, cells] : groups_of(x, sums)) {
      const Dims at = unravel(position, sums.shape());
      const double total = std::accumulate(cells.begin(), cells.end(), 0.0);
      wrong += cell(sums, at) != total || cell(counts, at) != total ? 1 : 0;
      wrong += cell(largest, at) != *std::max_element(cells.begin(), cells.end()) ? 1 : 0;
    }
    REQUIRE(wrong == 0);
  }
}

TEST_CASE("ops along one axis agree with an index loop") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    INFO("seed " << seed);
    RandomTensors random(seed);
    Dims shape = random.shape();
    shape.push_back(random.between(1, 3));
    const Tensor x = random.view(shape, number_dtype(random));
    const int64_t axis = random.between(0, x.dim() - 1);
    const Tensor first_smallest = ops::argmin(x, axis, true);
    const Tensor running = ops::cumsum(x, axis, Dtype::Float64);
    const Tensor order = ops::argsort(x, axis);

    int wrong = 0;
    for (const auto& [position, cells] : groups_of(x, first_smallest)) {
      Dims at = unravel(position, first_smallest.shape());
      Dims places = Dims::iota(shape[axis]);
      std::stable_sort(places.begin(), places.end(),
                       [&row = cells](int64_t a, int64_t b) { return row[a] < row[b]; });
      wrong += first_smallest.at(at).to_int() != places[0] ? 1 : 0;
      double total = 0;
      for (; at[axis] < shape[axis]; ++at[axis]) {
        total += cells[at[axis]];
        wrong += cell(running, at) != total || order.at(at).to_int() != places[at[axis]] ? 1 : 0;
      }
    }
    REQUIRE(wrong == 0);
  }
}

TEST_CASE("a long float32 sum keeps its accuracy") {
  const int64_t count = int64_t{1} << 22;
  const double total = ops::sum(ops::full({count}, 0.1)).item().to_double();
  CHECK(std::abs(total / (count * double{0.1F}) - 1) < 1e-6);
}

}  // namespace
}  // namespace stridelab
