#pragma once

#include "tensor/python/object/exception.h"

// The core's own view of exceptions.
namespace stridelab::python {

inline constexpr std::size_t kExceptionCount = static_cast<std::size_t>(Exc::UserWarning) + 1;

const NativeClass& exception_class(Exc kind);
bool is_exception_class(const Value& value);
bool is_kind(const Exception& exception, Exc kind);

// An instance as it is, or a new one of a class.
Ref<Exception> instantiate_exception(const Value& exception,
                                     std::string_view complaint = "exceptions");
Ref<Exception> exception_from(const Error& error);

// What StopIteration carries, and SystemExit's code: the first argument, or None.
Value first_argument(const Exception& exception);

// The `__traceback__` attribute.
Value traceback_of(Exception& exception);

}  // namespace stridelab::python
