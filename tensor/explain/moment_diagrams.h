#pragma once

#include <vector>

#include "tensor/explain/diagram.h"
#include "tensor/explain/lines.h"

namespace stridelab::explain {

// The diagrams that apply to a moment of a run, the most telling first. Storage always applies;
// `followed` is the figure that it walks, or kNone.
std::vector<Diagram> diagrams_of(const trace::Trace& trace, const Moment& moment,
                                 int followed = kNone);

}  // namespace stridelab::explain
