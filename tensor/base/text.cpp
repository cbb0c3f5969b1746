// fmt's implementation is compiled here only, so no build needs its binary library.
#define FMT_HEADER_ONLY

#include "tensor/base/text.h"

#include <fmt/format.h>

namespace stridelab {

std::string format_arguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace stridelab
