#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "tensor/python/object/str.h"
#include "tensor/python/object/type.h"

// The parts of str and bytes, which are spread over several files.
namespace stridelab::python {

void define_str_searching(Type& type);
void define_str_splitting(Type& type);
void define_str_shaping(Type& type);
void define_str_format(Type& type);

// `pattern % values`.
std::string percent_format(const Str& pattern, const Value& values);

// `str.encode` and `bytes.decode`. The options may be empty, for UTF-8 and "strict".
std::string encode_text(std::string_view source, const Value& encoding, const Value& errors);
std::string decode_bytes(std::string_view bytes, const Value& encoding, const Value& errors);

std::string repeat_text(std::string_view piece, std::size_t times);

}  // namespace stridelab::python
