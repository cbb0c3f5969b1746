#include "tensor/rules/device.h"

#include <algorithm>
#include <array>

#include "tensor/base/error.h"

namespace stridelab {
namespace {

constexpr std::array<std::string_view, 4> kTypeNames{"cpu", "cuda", "meta", "mps"};
constexpr std::string_view kRealTypes =
    "cpu, cuda, ipu, xpu, mkldnn, opengl, opencl, ideep, hip, ve, fpga, maia, xla, lazy, vulkan, "
    "mps, meta, hpu, mtia, privateuseone";

bool is_type_word(std::string_view word) {
  return !word.empty() && std::all_of(word.begin(), word.end(), [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
  });
}

bool is_index(std::string_view digits) {
  return !digits.empty() && digits.size() < 10 && (digits == "0" || digits.front() != '0') &&
         digits.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

std::string_view device_type_name(DeviceType type) {
  return kTypeNames[static_cast<std::size_t>(type)];
}

std::string device_text(Device device) {
  const std::string_view type = device_type_name(device.type);
  return device.index < 0 ? std::string(type) : text("{}:{}", type, device.index);
}

Device parse_device(std::string_view name) {
  if (name.empty()) {
    fail("Device string must not be empty");
  }
  const std::size_t colon = name.find(':');
  const bool has_index = colon != std::string_view::npos;
  const std::string_view type = name.substr(0, colon);
  if (!is_type_word(type) || (has_index && !is_index(name.substr(colon + 1)))) {
    fail("Invalid device string: '{}'", name);
  }
  const auto found = std::find(kTypeNames.begin(), kTypeNames.end(), type);
  if (found != kTypeNames.end()) {
    return {static_cast<DeviceType>(found - kTypeNames.begin()),
            has_index ? std::stoi(std::string(name.substr(colon + 1))) : -1};
  }
  if (text(" {},", kRealTypes).find(text(" {},", type)) != std::string::npos) {
    not_supported(text("device '{}'", type));
  }
  fail("Expected one of {} device type at start of device string: {}", kRealTypes, type);
}

}  // namespace stridelab
