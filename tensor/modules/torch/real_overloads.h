#pragma once

// Signatures as PyTorch's argument parser sees them: a method's receiver is not a parameter.

#include <string>
#include <string_view>
#include <vector>

#include "tensor/python/bind/native_function.h"

namespace stridelab::modules {

struct SignatureParameter {
  std::string name;
  std::string type;
  bool (*fits)(const python::Value& value) = nullptr;
  bool optional = false;
  bool accepts_none = false;
  bool keyword_only = false;
};

struct Signature {
  std::string_view text;  // as PyTorch lists it
  std::vector<SignatureParameter> parameters;

  std::size_t required_count() const;
  std::size_t positional_count() const;
};

// What PyTorch lists for this function; empty if it has one signature only.
std::vector<Signature> real_overloads(const python::NativeFunction& function);

// Whether PyTorch's op has this optional parameter.
bool is_real_option(std::string_view function, std::string_view keyword);

// The parameters as PyTorch's messages read them back from the text: `*` and `()` count as one,
// and the last word is the name even when it is a default.
std::vector<SignatureParameter> listed_entries(const Signature& signature);

Signature own_signature(const python::NativeFunction& function, const python::Overload& overload);

}  // namespace stridelab::modules
