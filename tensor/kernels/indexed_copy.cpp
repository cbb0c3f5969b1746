#include "tensor/kernels/indexed_copy.h"

#include <cstring>

#include "tensor/core/context.h"
#include "tensor/rules/broadcast.h"
#include "tensor/rules/element.h"

namespace stridelab::kernels {
namespace {

// One line along the last axis: of the selected cells, and of the plain operand beside them.
struct Row {
  int64_t length = 1;
  int64_t position = 0;
  int64_t step = 0;
  const int64_t* offsets = nullptr;
  int64_t offsets_step = 0;
  int64_t plain_position = 0;
  int64_t plain_step = 0;

  int64_t selected(int64_t cell) const {
    return position + cell * step + offsets[cell * offsets_step];
  }
  int64_t plain(int64_t cell) const { return plain_position + cell * plain_step; }
};

void for_each_row(const Tensor& indexed, const CellSelection& cells, const Tensor& plain,
                  const std::function<void(const Row&)>& visit) {
  if (cells.shape.contains(0) || indexed.is_meta()) {
    return;
  }
  const Layout selected{cells.shape, cells.strides, indexed.storage_offset()};
  const Layout table{cells.shape, broadcast_strides(cells.offsets.layout(), cells.shape)};
  const Layout beside{cells.shape, broadcast_strides(plain.layout(), cells.shape),
                      plain.storage_offset()};
  Dims outer = cells.shape;
  Row row;
  if (!outer.empty()) {
    row = {outer.back(),         0, selected.strides.back(), nullptr,
           table.strides.back(), 0, beside.strides.back()};
    outer.pop_back();
  }
  constexpr int64_t kCellsPerPoll = 1 << 20;
  int64_t since_poll = 0;
  Dims index = Dims::filled(outer.size(), 0);
  do {
    row.position = storage_position(selected, index);
    row.offsets = cells.offsets.data<int64_t>() + storage_position(table, index);
    row.plain_position = storage_position(beside, index);
    visit(row);
    since_poll += row.length;
    if (since_poll > kCellsPerPoll) {
      since_poll = 0;
      poll();
    }
  } while (next_index(index, outer));
}

template <class Word>
void move_words(const Tensor& indexed, const CellSelection& cells, const Tensor& plain, bool read) {
  std::byte* selected = indexed.storage().data();
  std::byte* beside = plain.storage().data();
  constexpr auto kBytes = static_cast<int64_t>(sizeof(Word));
  for_each_row(indexed, cells, plain, [=](const Row& row) {
    for (int64_t cell = 0; cell < row.length; ++cell) {
      std::byte* first = selected + row.selected(cell) * kBytes;
      std::byte* second = beside + row.plain(cell) * kBytes;
      std::memmove(read ? second : first, read ? first : second, sizeof(Word));
    }
  });
}

void move_cells(const Tensor& indexed, const CellSelection& cells, const Tensor& plain, bool read) {
  switch (element_size(indexed.dtype())) {
    case 1:
      return move_words<std::uint8_t>(indexed, cells, plain, read);
    case 2:
      return move_words<std::uint16_t>(indexed, cells, plain, read);
    case 4:
      return move_words<std::uint32_t>(indexed, cells, plain, read);
    default:
      return move_words<std::uint64_t>(indexed, cells, plain, read);
  }
}

template <class T>
T sum_of(T left, T right) {
  if constexpr (kIsReducedFloat<T>) {
    return convert<T>(to_float(left) + to_float(right));
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(static_cast<std::uint64_t>(left) + static_cast<std::uint64_t>(right));
  } else {
    return left + right;
  }
}

}  // namespace

void read_cells(const Tensor& result, const Tensor& source, const CellSelection& cells) {
  move_cells(source, cells, result, true);
}

void write_cells(const Tensor& target, const CellSelection& cells, const Tensor& values) {
  move_cells(target, cells, values, false);
}

void add_to_cells(const Tensor& target, const CellSelection& cells, const Tensor& values) {
  visit_dtype(target.dtype(), [&]<class T>(T /*element*/) {
    auto* totals = reinterpret_cast<T*>(target.storage().data());
    const auto* terms = reinterpret_cast<const T*>(values.storage().data());
    for_each_row(target, cells, values, [=](const Row& row) {
      for (int64_t cell = 0; cell < row.length; ++cell) {
        T& total = totals[row.selected(cell)];
        total = sum_of(total, terms[row.plain(cell)]);
      }
    });
  });
}

std::vector<int64_t> storage_positions(const Tensor& tensor, const CellSelection& cells) {
  std::vector<int64_t> positions;
  for_each_row(tensor, cells, cells.offsets, [&positions](const Row& row) {
    for (int64_t cell = 0; cell < row.length; ++cell) {
      positions.push_back(row.selected(cell));
    }
  });
  return positions;
}

}  // namespace stridelab::kernels
