#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "tensor/rules/device.h"

namespace stridelab {

struct MemoryAccount;

// The flat bytes that any number of tensors view. On `meta` it has a size but no memory.
class Storage {
 public:
  // The bytes are not initialised. Throws LimitExceeded past the context's memory limit.
  Storage(std::int64_t byte_count, Device device);
  ~Storage();
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;

  std::int64_t id() const { return id_; }
  std::byte* data() const { return data_; }
  std::int64_t byte_count() const { return byte_count_; }
  Device device() const { return device_; }

  // Keeps the old bytes and adds zeros. A storage never shrinks, so live views stay in bounds.
  void grow(std::int64_t byte_count);

  // For torch.empty: the bytes become zeros, so that no earlier data shows, but mean nothing.
  void mark_undefined();
  bool starts_undefined() const { return starts_undefined_; }

  // Counts every write, including those through `.data` and NumPy that autograd does not see.
  std::int64_t write_count() const { return write_count_; }
  void count_write() { ++write_count_; }

 private:
  std::byte* allocate(std::int64_t byte_count);
  void release();

  std::shared_ptr<MemoryAccount> account_;
  std::int64_t id_;
  Device device_;
  std::int64_t byte_count_;
  std::byte* data_;
  std::int64_t write_count_ = 0;
  bool starts_undefined_ = false;
};

}  // namespace stridelab
