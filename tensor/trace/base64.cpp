#include "tensor/trace/base64.h"

#include <cstdint>

namespace stridelab::trace {
namespace {

constexpr std::string_view kDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string encode_base64(std::span<const std::byte> bytes) {
  std::string encoded;
  std::uint32_t pending = 0;
  int pending_bits = 0;
  for (const std::byte byte : bytes) {
    pending = pending << 8 | std::to_integer<std::uint32_t>(byte);
    pending_bits += 8;
    while (pending_bits >= 6) {
      pending_bits -= 6;
      encoded += kDigits[pending >> pending_bits & 63];
    }
  }
  if (pending_bits > 0) {
    encoded += kDigits[pending << (6 - pending_bits) & 63];
  }
  encoded.append((4 - encoded.size() % 4) % 4, '=');
  return encoded;
}

std::optional<std::vector<std::byte>> decode_base64(std::string_view encoded) {
  if (encoded.size() % 4 != 0) {
    return std::nullopt;
  }
  for (int padding = 0; padding < 2 && encoded.ends_with('='); ++padding) {
    encoded.remove_suffix(1);
  }
  std::vector<std::byte> bytes;
  std::uint32_t pending = 0;
  int pending_bits = 0;
  for (const char digit : encoded) {
    const std::size_t value = kDigits.find(digit);
    if (value == std::string_view::npos) {
      return std::nullopt;
    }
    pending = pending << 6 | static_cast<std::uint32_t>(value);
    pending_bits += 6;
    if (pending_bits >= 8) {
      pending_bits -= 8;
      bytes.push_back(static_cast<std::byte>(pending >> pending_bits));
    }
  }
  return bytes;
}

}  // namespace stridelab::trace
