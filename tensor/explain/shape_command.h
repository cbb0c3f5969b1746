#pragma once

#include <string>
#include <string_view>

namespace stridelab::explain {

struct ShapeCommandResult {
  std::string output;  // for standard output; for standard error with status 2. Ends in a newline.
  int status = 0;      // 0: a shape; 1: PyTorch's error; 2: the expression cannot be read
};

// The steps of `(8,1,6,1) + (7,1,5)`, `(64,784) @ (784,10)` or `(2,3).t().view(-1)`.
ShapeCommandResult run_shape_command(std::string_view expression);

}  // namespace stridelab::explain
