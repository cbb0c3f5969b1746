#pragma once

#include <initializer_list>

#include "tensor/rules/dims.h"

namespace stridelab::ops {

// The lists one after another.
inline Dims joined(std::initializer_list<Dims> parts) {
  Dims all;
  for (const Dims& part : parts) {
    all.append(part);
  }
  return all;
}

}  // namespace stridelab::ops
