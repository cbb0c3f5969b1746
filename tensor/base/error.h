#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

#include "tensor/base/text.h"

namespace stridelab {

// The Python exception class that an Error becomes.
enum class ErrorKind : std::uint8_t {
  RuntimeError,
  IndexError,
  ValueError,
  TypeError,
  NotImplementedError,
  OverflowError,
  ZeroDivisionError,
  AssertionError,
  AttributeError,
};

std::string_view error_name(ErrorKind kind);

class Failure : public std::exception {
 public:
  explicit Failure(std::string message) : message_(std::move(message)) {}
  const char* what() const noexcept override { return message_.c_str(); }
  const std::string& message() const { return message_; }

 private:
  std::string message_;
};

// A user's mistake, in the reference's own words. A script can catch it.
class Error : public Failure {
 public:
  Error(ErrorKind kind, std::string message) : Failure(std::move(message)), kind_(kind) {}
  ErrorKind kind() const { return kind_; }

 private:
  ErrorKind kind_;
};

// Something real that stridelab lacks; the message is its name. A script cannot catch it.
class NotSupported : public Failure {
 public:
  using Failure::Failure;
};

// A resource limit was reached; the message names it. A script cannot catch it.
class LimitExceeded : public Failure {
 public:
  using Failure::Failure;
};

// Throwing stays out of line, which keeps callers small.
[[noreturn]] void throw_error(ErrorKind kind, fmt::string_view pattern, fmt::format_args arguments);
[[noreturn]] void not_supported(std::string_view name);
[[noreturn]] void limit_exceeded(std::string_view description);

template <class... Arguments>
[[noreturn]] void fail(ErrorKind kind, fmt::format_string<Arguments...> pattern,
                       Arguments&&... arguments) {
  throw_error(kind, pattern.get(), fmt::make_format_args(arguments...));
}

// Raises RuntimeError, the class of most tensor errors.
template <class... Arguments>
[[noreturn]] void fail(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  throw_error(ErrorKind::RuntimeError, pattern.get(), fmt::make_format_args(arguments...));
}

}  // namespace stridelab
