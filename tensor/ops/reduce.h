#pragma once

// Ops that fold or walk whole axes. Where `dims` is absent or empty, every axis is reduced.

#include <optional>
#include <string_view>

#include "tensor/core/tensor.h"

namespace stridelab::ops {

using OptionalDims = std::optional<Dims>;

struct ValuesAndIndices {
  Tensor values;
  Tensor indices;
};

// Sums (reduce/sums.cpp).
Tensor sum(const Tensor& input, const OptionalDims& dims = {}, bool keepdim = false,
           std::optional<Dtype> dtype = {});
Tensor mean(const Tensor& input, const OptionalDims& dims = {}, bool keepdim = false,
            std::optional<Dtype> dtype = {});
Tensor nansum(const Tensor& input, const OptionalDims& dims = {}, bool keepdim = false,
              std::optional<Dtype> dtype = {});
Tensor nanmean(const Tensor& input, const OptionalDims& dims = {}, bool keepdim = false,
               std::optional<Dtype> dtype = {});
Tensor count_nonzero(const Tensor& input, const OptionalDims& dims = {});

// Here an empty `dims` reduces no axis.
Tensor any(const Tensor& input, const OptionalDims& dims = {}, bool keepdim = false);
Tensor all(const Tensor& input, const OptionalDims& dims = {}, bool keepdim = false);

// Undoes broadcasting. Returns `input` itself if it already has the shape.
Tensor sum_to_shape(const Tensor& input, const Dims& shape);

// Products (reduce/products.cpp).
Tensor prod(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false,
            std::optional<Dtype> dtype = {});
Tensor cumprod(const Tensor& input, int64_t dim, std::optional<Dtype> dtype = {});

// Largest and smallest values (reduce/extremes.cpp). NaN wins, and so does the first of equals.
Tensor max(const Tensor& input);
Tensor min(const Tensor& input);
ValuesAndIndices max(const Tensor& input, int64_t dim, bool keepdim = false);
ValuesAndIndices min(const Tensor& input, int64_t dim, bool keepdim = false);
Tensor amax(const Tensor& input, const OptionalDims& dims = {}, bool keepdim = false);
Tensor amin(const Tensor& input, const OptionalDims& dims = {}, bool keepdim = false);
Tensors aminmax(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false);
Tensor argmax(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false);
Tensor argmin(const Tensor& input, std::optional<int64_t> dim = {}, bool keepdim = false);

// Spread (reduce/moments.cpp). The pairs are the spread, then the mean.
Tensor var(const Tensor& input, const OptionalDims& dims = {}, double correction = 1,
           bool keepdim = false);
Tensor stddev(const Tensor& input, const OptionalDims& dims = {}, double correction = 1,
              bool keepdim = false);
Tensors var_mean(const Tensor& input, const OptionalDims& dims = {}, double correction = 1,
                 bool keepdim = false);
Tensors std_mean(const Tensor& input, const OptionalDims& dims = {}, double correction = 1,
                 bool keepdim = false);

// Norms (reduce/norms.cpp).
Tensor vector_norm(const Tensor& input, double order = 2, const OptionalDims& dims = {},
                   bool keepdim = false, std::optional<Dtype> dtype = {});
// The orders 1 and infinity, and their negatives.
Tensor matrix_norm(const Tensor& input, double order, const Dims& dims, bool keepdim = false,
                   std::optional<Dtype> dtype = {});
// The order "fro".
Tensor matrix_norm(const Tensor& input, std::string_view order, const Dims& dims,
                   bool keepdim = false, std::optional<Dtype> dtype = {});
Tensor dist(const Tensor& input, const Tensor& other, double order = 2);

// Exponentials (reduce/softmax.cpp).
Tensor logsumexp(const Tensor& input, const Dims& dims, bool keepdim = false);
Tensor softmax(const Tensor& input, int64_t dim, std::optional<Dtype> dtype = {});
Tensor log_softmax(const Tensor& input, int64_t dim, std::optional<Dtype> dtype = {});

// Running results (reduce/scans.cpp).
Tensor cumsum(const Tensor& input, int64_t dim, std::optional<Dtype> dtype = {});
Tensor logcumsumexp(const Tensor& input, int64_t dim);
ValuesAndIndices cummax(const Tensor& input, int64_t dim);
ValuesAndIndices cummin(const Tensor& input, int64_t dim);
Tensor diff(const Tensor& input, int64_t n = 1, int64_t dim = -1, const Tensor& prepend = {},
            const Tensor& append = {});

// Order (reduce/sorting.cpp). NaN counts as the largest value. An absent `stable` means false, and
// changes the name of the node.
ValuesAndIndices sort(const Tensor& input, int64_t dim = -1, bool descending = false,
                      std::optional<bool> stable = true);
Tensor argsort(const Tensor& input, int64_t dim = -1, bool descending = false, bool stable = true);
ValuesAndIndices topk(const Tensor& input, int64_t k, int64_t dim = -1, bool largest = true,
                      bool sorted = true);
ValuesAndIndices kthvalue(const Tensor& input, int64_t k, int64_t dim = -1, bool keepdim = false);
Tensor median(const Tensor& input);
ValuesAndIndices median(const Tensor& input, int64_t dim, bool keepdim = false);
Tensor nanmedian(const Tensor& input);
ValuesAndIndices nanmedian(const Tensor& input, int64_t dim, bool keepdim = false);
ValuesAndIndices mode(const Tensor& input, int64_t dim = -1, bool keepdim = false);

// Counting (reduce/counting.cpp).
struct UniqueValues {
  Tensor values;
  Tensor inverse;
  Tensor counts;
};
UniqueValues unique(const Tensor& input, std::optional<int64_t> dim = {});
UniqueValues unique_consecutive(const Tensor& input, std::optional<int64_t> dim = {});
Tensor bincount(const Tensor& input, const Tensor& weights = {}, int64_t minlength = 0);

}  // namespace stridelab::ops
