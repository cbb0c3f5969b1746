#pragma once

// The .npy format: a magic string, a header that describes one array, and its cells.

#include <string>
#include <string_view>

#include "tensor/core/tensor.h"
#include "tensor/modules/numpy/dtypes.h"

namespace stridelab::modules::numpy {

// Either byte order gives a native tensor; Fortran order gives Fortran strides. A file that is
// damaged, pickled or shorter than it claims is a ValueError that starts with `name`.
Tensor parse_npy(std::string_view bytes, std::string_view name);

std::string to_npy(const Tensor& tensor, const DtypeInfo& dtype);

}  // namespace stridelab::modules::numpy
