#include "tensor/kernels/cpu/tiles.h"

#include <algorithm>
#include <cstring>

#include "tensor/core/context.h"
#include "tensor/kernels/backend.h"
#include "tensor/rules/element.h"

namespace stridelab::kernels::cpu {
namespace {

using TransferFunction = void (*)(const TileView& target, const TileView& source, TileSize size);

template <class T>
T read_cell(const std::byte* address) {
  if constexpr (std::is_same_v<T, bool>) {
    return *address != std::byte{0};  // a view of other bytes may hold more than 0 and 1
  } else {
    T value;
    std::memcpy(&value, address, sizeof(T));
    return value;
  }
}

template <class To, class From>
void convert_cells(const TileView& target, const TileView& source, TileSize size) {
  // Local copies, since a write through bytes could otherwise change them.
  const TileView to = target;
  const TileView from = source;
  const auto columns = static_cast<std::ptrdiff_t>(size.columns);
  const auto rows = static_cast<std::ptrdiff_t>(size.rows);
  for (std::ptrdiff_t row = 0; row < rows; ++row) {
    std::byte* output = to.data + row * to.row_stride;
    const std::byte* input = from.data + row * from.row_stride;
    for (std::ptrdiff_t column = 0; column < columns; ++column) {
      const To value = convert<To>(read_cell<From>(input + column * from.column_stride));
      std::memcpy(output + column * to.column_stride, &value, sizeof(To));
    }
  }
}

TransferFunction mover(int64_t cell_bytes) {
  switch (cell_bytes) {
    case 1:
      return convert_cells<std::uint8_t, std::uint8_t>;
    case 2:
      return convert_cells<std::int16_t, std::int16_t>;
    case 4:
      return convert_cells<std::int32_t, std::int32_t>;
    default:
      return convert_cells<std::int64_t, std::int64_t>;
  }
}

TransferFunction widener(Dtype from) {
  return visit_dtype(from, []<class From>(From) -> TransferFunction {
    if constexpr (std::is_integral_v<From>) {
      return convert_cells<std::int64_t, From>;
    } else {
      return convert_cells<float, From>;
    }
  });
}

template <class From>
TransferFunction narrower(Dtype to) {
  return visit_dtype(to, []<class To>(To) -> TransferFunction { return convert_cells<To, From>; });
}

// Null when the conversion has to pass through the source's compute type.
TransferFunction converter(Dtype to, Dtype from) {
  switch (from) {
    case Dtype::Float32:
      return narrower<float>(to);
    case Dtype::Float64:
      return narrower<double>(to);
    case Dtype::Int64:
      return narrower<std::int64_t>(to);
    default:
      break;
  }
  if (from == Dtype::Bool && to == Dtype::Float32) {
    return convert_cells<float, bool>;  // masks are common enough for a loop of their own
  }
  return to == compute_dtype(from) ? widener(from) : nullptr;
}

}  // namespace

TileWalk::TileWalk(const LoopPlan& plan, int64_t most_cells)
    : plan_(plan), index_(Dims::filled(plan.shape.size(), 0)) {
  largest_.columns = std::min(plan.shape[0], most_cells);
  largest_.rows = std::min(plan.shape[1], most_cells / largest_.columns);
  for (int index = 0; index < plan.operand_count; ++index) {
    const LoopOperand& operand = plan.operands[index];
    views_[index] = {operand.data, operand.dtype, static_cast<std::ptrdiff_t>(operand.strides[0]),
                     static_cast<std::ptrdiff_t>(operand.strides[1])};
  }
  measure();
}

void TileWalk::advance() {
  count_work(cells_since_poll_, size_.cells());
  for (int64_t axis = 0; axis < index_.size(); ++axis) {
    const int64_t step = axis == 0 ? size_.columns : axis == 1 ? size_.rows : 1;
    if (index_[axis] + step < plan_.shape[axis]) {
      move(axis, step);
      measure();
      return;
    }
    move(axis, -index_[axis]);
  }
  done_ = true;
}

void TileWalk::move(int64_t axis, int64_t distance) {
  index_[axis] += distance;
  for (int index = 0; index < plan_.operand_count; ++index) {
    views_[index].data += distance * plan_.operands[index].strides[axis];
  }
}

void TileWalk::measure() {
  size_ = {std::min(largest_.columns, plan_.shape[0] - index_[0]),
           std::min(largest_.rows, plan_.shape[1] - index_[1])};
}

TileView TileBuffer::view(Dtype dtype, TileSize size) {
  const auto cell_bytes = static_cast<std::ptrdiff_t>(element_size(dtype));
  return {bytes_, dtype, cell_bytes, cell_bytes * static_cast<std::ptrdiff_t>(size.columns)};
}

bool is_dense(const TileView& view, TileSize size) {
  return view.column_stride == element_size(view.dtype) &&
         (size.rows == 1 || view.row_stride == view.column_stride * size.columns);
}

void transfer(const TileView& target, const TileView& source, TileSize size) {
  if (target.dtype != source.dtype) {
    if (const TransferFunction function = converter(target.dtype, source.dtype)) {
      function(target, source, size);
      return;
    }
    TileBuffer buffer;
    const TileView widened = buffer.view(compute_dtype(source.dtype), size);
    transfer(widened, source, size);
    transfer(target, widened, size);
    return;
  }

  constexpr int64_t kShortRow = 16;
  const int64_t cell_bytes = element_size(target.dtype);
  if (size.columns < kShortRow || target.column_stride != cell_bytes ||
      source.column_stride != cell_bytes) {
    mover(cell_bytes)(target, source, size);
    return;
  }
  for (int64_t row = 0; row < size.rows; ++row) {
    std::memmove(target.data + row * target.row_stride, source.data + row * source.row_stride,
                 static_cast<std::size_t>(size.columns * cell_bytes));
  }
}

void count_work(int64_t& cells_since_poll, int64_t cells) {
  constexpr int64_t kCellsBetweenPolls = 1 << 20;
  cells_since_poll += cells;
  if (cells_since_poll >= kCellsBetweenPolls) {
    cells_since_poll = 0;
    poll();
  }
}

}  // namespace stridelab::kernels::cpu
