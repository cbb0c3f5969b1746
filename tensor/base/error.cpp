#include "tensor/base/error.h"

namespace stridelab {

std::string_view error_name(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::RuntimeError:
      return "RuntimeError";
    case ErrorKind::IndexError:
      return "IndexError";
    case ErrorKind::ValueError:
      return "ValueError";
    case ErrorKind::TypeError:
      return "TypeError";
    case ErrorKind::NotImplementedError:
      return "NotImplementedError";
    case ErrorKind::OverflowError:
      return "OverflowError";
    case ErrorKind::ZeroDivisionError:
      return "ZeroDivisionError";
    case ErrorKind::AssertionError:
      return "AssertionError";
    case ErrorKind::AttributeError:
      return "AttributeError";
  }
  return "Exception";
}

void throw_error(ErrorKind kind, fmt::string_view pattern, fmt::format_args arguments) {
  throw Error(kind, format_arguments(pattern, arguments));
}

void not_supported(std::string_view name) {
  throw NotSupported(std::string(name));
}

void limit_exceeded(std::string_view description) {
  throw LimitExceeded(std::string(description));
}

}  // namespace stridelab
