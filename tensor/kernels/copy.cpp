#include "tensor/kernels/copy.h"

#include <array>

#include "tensor/kernels/backend.h"

namespace stridelab::kernels {

void copy(const Tensor& target, const Tensor& source) {
  if (target.numel() != 0 && !target.is_meta() && !source.is_meta()) {
    backend(target.device()).copy(plan_loop(std::array{target, source}));
  }
}

}  // namespace stridelab::kernels
