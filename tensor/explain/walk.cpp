#include "tensor/explain/walk.h"

#include <algorithm>
#include <cstdlib>

namespace stridelab::explain {
namespace {

constexpr int64_t kLongestFullWalk = 64;
constexpr int64_t kOpeningStops = 6;
constexpr int64_t kListedPositions = 12;

Message describe_move(const Figure& figure, const Dims& index, int64_t from) {
  const Layout& layout = figure.layout;
  const int64_t axis = moved_axis(index);
  const int64_t to = storage_position(layout, index);
  const bool others_restart = product(layout.shape.slice(axis + 1, layout.rank())) > 1;
  std::string_view key = stride_unit(figure) == 1 ? "walk.step" : "walk.step_bytes";
  if (others_restart) {
    key = to == from + 1 ? "walk.restart_adjacent" : "walk.restart_jump";
  } else if (to == from) {
    key = "walk.stay";
  }
  return {key,
          {{"axis", axis},
           {"stride", shown_strides(figure)[axis]},
           {"cells", std::abs(to - from)},
           {"from", from},
           {"to", to}}};
}

Step walk_step(const Figure& figure, int figure_number, int64_t stop, int64_t skipped) {
  const Layout& layout = figure.layout;
  Step step{.cell = Cell{figure_number, unravel(stop, layout.shape)}};
  if (skipped > 0) {
    step.sentence.push_back({"walk.skipped", {{"count", grouped(skipped)}}});
  }
  step.sentence.push_back({"walk.cell",
                           {{"number", grouped(stop + 1)},
                            {"count", grouped(product(layout.shape))},
                            {"name", figure.name}}});
  if (stop == 0) {
    step.sentence.push_back({"walk.start", {{"position", layout.offset}}});
  } else {
    step.came_from = storage_position(layout, unravel(stop - 1, layout.shape));
    step.sentence.push_back(describe_move(figure, step.cell->index, *step.came_from));
  }
  return step;
}

}  // namespace

int64_t moved_axis(const Dims& index) {
  int64_t axis = index.size() - 1;
  while (index[axis] == 0) {
    --axis;
  }
  return axis;
}

Dims walk_stops(const Dims& shape) {
  const int64_t count = product(shape);
  if (count <= kLongestFullWalk) {
    return Dims::iota(count);
  }
  Dims stops = Dims::iota(kOpeningStops);
  const auto add = [&](int64_t stop) {
    if (stop > stops.back() && stop < count) {
      stops.push_back(stop);
    }
  };
  int64_t cells_inside = 1;
  for (int64_t axis = shape.size() - 1; axis >= 0; --axis) {
    cells_inside *= shape[axis];
    add(cells_inside - 1);
    add(cells_inside);
  }
  return stops;
}

void add_reading_walk(Diagram& diagram, int figure) {
  const Figure& walked = diagram.stages.back().figures[static_cast<size_t>(figure)];
  int64_t previous = -1;
  for (const int64_t stop : walk_stops(walked.layout.shape)) {
    Step step = walk_step(walked, figure, stop, stop - previous - 1);
    step.stage = diagram.stages.size() - 1;
    diagram.steps.push_back(std::move(step));
    previous = stop;
  }
}

Message reading_order_summary(const Figure& figure) {
  const Layout& layout = figure.layout;
  const int64_t count = product(layout.shape);
  Dims positions;
  for (int64_t rank = 0; rank < std::min(count, kListedPositions); ++rank) {
    positions.push_back(storage_position(layout, unravel(rank, layout.shape)));
  }
  std::string_view key = "order.gaps";
  if (count <= 1) {
    key = count == 0 ? "order.empty" : "order.single";
  } else if (is_contiguous(layout)) {
    key = "order.contiguous";
  } else if (has_repeated_cells(layout)) {
    key = "order.repeats";
  } else if (const Extent span = extent(layout); span.end - span.first <= count) {
    key = "order.jumps";
  }
  return {key,
          {{"name", figure.name},
           {"positions", joined(positions, ", ") + (count > kListedPositions ? ", …" : "")}}};
}

}  // namespace stridelab::explain
