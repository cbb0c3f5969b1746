#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "tensor/core/tensor.h"

namespace stridelab::recording {

// Follows which bytes have been written in the storages that torch.empty made.
class DefinedCells {
 public:
  // Only the start of each storage is followed.
  explicit DefinedCells(int64_t followed_bytes) : followed_bytes_(followed_bytes) {}

  // As OpObserver::on_write reports it.
  void mark_written(const Tensor& target, const std::vector<int64_t>* positions);

  // One flag for each of the first `count` bytes, or none if all of those are defined.
  std::vector<bool> flags(const Storage& storage, std::size_t count) const;

 private:
  struct Entry {
    std::weak_ptr<Storage> storage;
    bool complete = false;
    std::vector<bool> written;  // by byte, until complete
  };

  void forget_freed_storages();

  int64_t followed_bytes_;
  std::unordered_map<int64_t, Entry> entries_;  // by storage id
  std::size_t next_sweep_ = 0;
};

}  // namespace stridelab::recording
