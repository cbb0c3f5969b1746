#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tensor/modules/numpy/array_text.h"

namespace stridelab::modules::numpy {

using CellFormat = std::function<std::string(Scalar)>;

// A format that lines up all the `cells` that will be shown. `options` must outlive it.
CellFormat cell_format(const std::vector<Scalar>& cells, Dtype dtype, const PrintOptions& options);

}  // namespace stridelab::modules::numpy
