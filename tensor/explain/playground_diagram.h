#pragma once

#include <optional>

#include "tensor/explain/diagram.h"
#include "tensor/explain/playground.h"

namespace stridelab::explain {

struct PlaygroundOutcome {
  PlaygroundReport report;
  std::optional<Diagram> diagram;  // absent while a field cannot be read
};

PlaygroundOutcome run_playground(const PlaygroundInput& input, const Catalogue& catalogue);

// The steps of one operation on tensors without data. For a view or reshape, `right` is the new
// shape and `opening` says how the left layout came about.
Diagram shape_operation_diagram(ShapeOperation operation, const Layout& left, const Layout& right,
                                Dtype dtype, Paragraph opening = {});

// The layout of a successful diagram's result.
const Layout& result_layout(const Diagram& diagram);

}  // namespace stridelab::explain
