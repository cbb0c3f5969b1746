#pragma once

// Every in-place op goes: begin_write, the overlap checks, the kernel, end_write, record_inplace.

#include <string_view>
#include <vector>

#include "tensor/core/tensor.h"

namespace stridelab::ops {

// Raises autograd's errors for changing `self`: a leaf, certain views, an inference tensor.
void begin_write(const Tensor& self, bool other_inputs_require_grad = false);

// Advances the version and the storage's write count, and tells the observer.
// `positions` are the storage positions written, when that was not all of `self`.
void end_write(const Tensor& self, const std::vector<int64_t>* positions = nullptr);

// PyTorch's errors for a target whose cells repeat, or that an input overlaps.
void check_no_repeated_cells(const Tensor& target);
void check_no_partial_overlap(const Tensor& target, const Tensor& input);
void check_no_overlap(const Tensor& target, const Tensor& input);

// The ops that allow repeated cells warn about them.
void warn_if_expanded(const Tensor& target, std::string_view op_name,
                      std::string_view example = "tensor[mask] = scalar");

// Puts a finished result into an `out=` tensor: refuses autograd and a lossy cast, and resizes
// `out`, with PyTorch's warning if it had cells.
void write_out(std::string_view op_name, const Tensor& out, const Tensor& result);

}  // namespace stridelab::ops
