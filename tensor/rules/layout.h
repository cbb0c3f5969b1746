#pragma once

#include <cstdint>
#include <span>

#include "tensor/rules/dims.h"

namespace stridelab {

// Where a tensor's cells lie in its storage, counted in elements.
// Strides are negative only in NumPy arrays.
struct Layout {
  Dims shape;
  Dims strides;
  int64_t offset = 0;

  int64_t rank() const { return shape.size(); }
  bool operator==(const Layout&) const = default;
};

enum class MemoryFormat : std::uint8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };

Dims contiguous_strides(const Dims& shape);
Layout contiguous_layout(const Dims& shape);

// Dense strides where `order` lists the axes from the fastest-moving to the slowest.
Dims strides_in_order(const Dims& shape, const Dims& order);

// Raises when the rank does not suit a channels-last format.
Dims format_strides(const Dims& shape, MemoryFormat format);

// offset + sum(index x stride)
int64_t storage_position(const Layout& layout, const Dims& index);

// The storage positions [first, end) that the cells span. Empty for a tensor without cells.
struct Extent {
  int64_t first = 0;
  int64_t end = 0;
};
Extent extent(const Layout& layout);

bool is_contiguous(const Layout& layout, MemoryFormat format = MemoryFormat::Contiguous);

// Some order of the axes is contiguous: no gaps, and no cell is seen twice.
bool is_dense(const Layout& layout);

// An axis longer than 1 has stride 0, so several cells share a storage position.
bool has_repeated_cells(const Layout& layout);

// The format that the strides resemble, even with gaps. cat and clone-like ops follow it.
MemoryFormat suggest_format(const Layout& layout);

// The axes of `shape` from fastest to slowest, as the operands' strides order them. Earlier
// operands win, and stride 0 has no say. Each list of strides is already broadcast to `shape`.
Dims axis_order(const Dims& shape, std::span<const Dims> operand_strides);

// The strides of a copy that preserves the format (clone, empty_like, to).
Dims preserved_strides(const Layout& layout);

}  // namespace stridelab
