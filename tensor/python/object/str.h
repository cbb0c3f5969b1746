#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "tensor/python/object/value.h"

namespace stridelab::python {

// Immutable text, held as UTF-8.
class Str : public Object {
 public:
  static const NativeClass kClass;

  explicit Str(std::string utf8) : utf8_(std::move(utf8)) {}

  const std::string& utf8() const { return utf8_; }
  std::size_t length() const;  // in code points; cached
  bool is_ascii() const { return length() == utf8_.size(); }
  std::int64_t hash() const { return hash_ != kUnknown ? hash_ : compute_hash(); }

 private:
  static constexpr std::int64_t kUnknown = -1;

  std::int64_t compute_hash() const;

  std::string utf8_;
  mutable std::int64_t length_ = kUnknown;
  mutable std::int64_t hash_ = kUnknown;
};

struct Bytes : Object {
  static const NativeClass kClass;

  explicit Bytes(std::string data) : data(std::move(data)) {}

  const std::string data;
};

Value make_str(std::string utf8);

// The Interpreter's one shared Str with this text, for names. It lives as long as the Interpreter.
Str& intern(std::string_view utf8);

// The hash of a str or bytes object with this content.
std::int64_t hash_bytes(std::string_view bytes);

}  // namespace stridelab::python
