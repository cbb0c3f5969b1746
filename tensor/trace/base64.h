#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace stridelab::trace {

// RFC 4648, with padding.
std::string encode_base64(std::span<const std::byte> bytes);
std::optional<std::vector<std::byte>> decode_base64(std::string_view encoded);

}  // namespace stridelab::trace
