#pragma once

// How NumPy lays out what it allocates, and when it can reshape without a copy.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tensor/core/tensor.h"

namespace stridelab::modules::numpy {

// Any is Fortran order for a Fortran-contiguous source; Keep follows the source's strides.
enum class Order : std::uint8_t { C, Fortran, Any, Keep };

// Axes of size 1 do not count, and an array without cells is both.
bool is_c_contiguous(const Layout& layout);
bool is_f_contiguous(const Layout& layout);

// Turns Any into C or Fortran.
Order resolve_any(Order order, const Layout& source);

Layout permuted(const Layout& layout, const Dims& axes);
Layout transposed(const Layout& layout);
Dims reversed(Dims dims);

// Every list of axes below runs from the fastest-moving to the slowest.
Dims axes_in(Order order, int64_t rank);
Dims axes_by_stride(const Layout& layout);

// For a copy of one array.
Dims copy_order(const Layout& source, Order order);

// The order in which NumPy walks operands that broadcast to `shape`. Its results follow it.
Dims iteration_order(const Dims& shape, std::span<const Layout> operands);

// Raises NumPy's errors for negative sizes, and for too many axes or bytes.
void check_shape(const Dims& shape, Dtype dtype);

// Not initialised.
Tensor allocate(const Dims& shape, Dtype dtype, const Dims& axis_order);
Tensor allocate(const Dims& shape, Dtype dtype, Order order = Order::C);

// A result that nothing else refers to, laid out in `axis_order`; copied only if it has to be.
Tensor arranged(const Tensor& result, const Dims& axis_order);

// The same cells in another shape, read in C or Fortran order, if strides can express that.
std::optional<Layout> reshaped(const Layout& layout, const Dims& shape, Order order);

// (2,3) and (2,), as NumPy's C code spells shapes. Negative sizes show as newaxis.
std::string shape_text(const Dims& shape);

inline constexpr std::string_view kRemappingError =
    "operands could not be broadcast together with remapped shapes [original->remapped]: ";

// The broadcast shape, or nothing if the shapes do not fit.
std::optional<Dims> common_shape(std::span<const Dims> shapes);

// "(2,3) (2,) ", the way that broadcasting errors end.
std::string shapes_text(std::span<const Dims> shapes);

// The same as common_shape, with the error of a ufunc.
Dims broadcast_operands(std::span<const Dims> shapes);

// The same with the error of np.broadcast_shapes.
Dims broadcast_arguments(std::span<const Dims> shapes);

}  // namespace stridelab::modules::numpy
