#pragma once

// The tensors that take part in one moment of a run, named so that sentences can tell them apart.

#include <vector>

#include "tensor/explain/figure.h"
#include "tensor/explain/lines.h"

namespace stridelab::explain {

struct Cast {
  // For each storage that the moment touched: every live view of it, then the storage itself.
  // All of them show the values from just after the operation.
  std::vector<Figure> figures;
  std::vector<int> operands;  // the figure of each operand; kNone for a Python number
  std::vector<int> results;   // without an operation, the tensor that was named
  std::vector<int> written;   // the storage of each write

  const Figure& figure(int number) const { return figures.at(static_cast<size_t>(number)); }
};

Cast cast_of(const trace::Trace& trace, const Moment& moment);

}  // namespace stridelab::explain
