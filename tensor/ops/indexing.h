#pragma once

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "tensor/core/tensor.h"

namespace stridelab::ops {

// One entry between the brackets of x[...].
struct SliceIndex {
  std::optional<int64_t> start;
  std::optional<int64_t> stop;
  int64_t step = 1;
};
struct NewAxis {};
struct Ellipsis {};
using Index = std::variant<int64_t, SliceIndex, NewAxis, Ellipsis, bool, Tensor>;

// x[...] and x[...] = value (subscript.cpp). The value may be a Python scalar.
Tensor get_item(const Tensor& input, const std::vector<Index>& indices);
void set_item(const Tensor& self, const std::vector<Index>& indices, const Tensor& value);

// Indexing by tensors (advanced_indexing.cpp). An undefined entry keeps its whole axis.
Tensor index(const Tensor& input, const Tensors& indices);
Tensor index_put_(const Tensor& self, const Tensors& indices, const Tensor& values,
                  bool accumulate = false);
Tensor nonzero(const Tensor& input);
Tensor masked_select(const Tensor& input, const Tensor& mask);
Tensor masked_scatter_(const Tensor& self, const Tensor& mask, const Tensor& source);

// Indexing along one axis (gather_scatter.cpp).
enum class ScatterMode : std::uint8_t { Assign, Add };
Tensor gather(const Tensor& input, int64_t dim, const Tensor& index);
Tensor scatter(const Tensor& input, int64_t dim, const Tensor& index, const Tensor& source,
               ScatterMode mode = ScatterMode::Assign);
Tensor scatter_(const Tensor& self, int64_t dim, const Tensor& index, const Tensor& source,
                ScatterMode mode = ScatterMode::Assign);
Tensor take_along_dim(const Tensor& input, const Tensor& indices, std::optional<int64_t> dim);
Tensor one_hot(const Tensor& labels, int64_t classes = -1);

// Whole slices by a vector of positions (slice_indexing.cpp).
Tensor index_select(const Tensor& input, int64_t dim, const Tensor& index);
Tensor index_add_(const Tensor& self, int64_t dim, const Tensor& index, const Tensor& source);
Tensor index_copy_(const Tensor& self, int64_t dim, const Tensor& index, const Tensor& source);
Tensor index_fill_(const Tensor& self, int64_t dim, const Tensor& index, Scalar value);
Tensor take(const Tensor& input, const Tensor& index);

}  // namespace stridelab::ops
