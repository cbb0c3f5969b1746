#pragma once

#include "tensor/modules/torch/binding.h"

namespace stridelab::modules {

void bind_pointwise(const Torch& torch);
void bind_operators(const Torch& torch);  // all but @
void bind_reductions(const Torch& torch);

}  // namespace stridelab::modules
