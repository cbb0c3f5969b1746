#pragma once

#include <string>
#include <string_view>

namespace stridelab::python {

// repr() of a str and of a bytes object.
std::string quote_string(std::string_view text);
std::string quote_bytes(std::string_view bytes);

// \xe9, \u09ac or \U0001f600.
std::string escape_code_point(char32_t code);
// Escapes everything outside ASCII, as ascii() does to a repr.
std::string escape_non_ascii(std::string_view text);

}  // namespace stridelab::python
