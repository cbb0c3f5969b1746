#pragma once

#include "tensor/explain/diagram.h"
#include "tensor/explain/lines.h"

namespace stridelab::explain {

// The storages that a moment touched, with their views. The steps say what happened, then walk the
// figure `followed`, or with kNone the one that the moment is about.
Diagram storage_diagram(const trace::Trace& trace, const Moment& moment, int followed);

}  // namespace stridelab::explain
