#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stridelab {

// Mps can be named, as in a CPU build of PyTorch, but never holds a tensor.
enum class DeviceType : std::uint8_t { Cpu, Cuda, Meta, Mps };

struct Device {
  DeviceType type = DeviceType::Cpu;
  int index = -1;  // -1: not given

  bool operator==(const Device&) const = default;
};

std::string_view device_type_name(DeviceType type);
std::string device_text(Device device);  // cpu, cuda:0

// Raises PyTorch's errors for a malformed name.
Device parse_device(std::string_view name);

}  // namespace stridelab
