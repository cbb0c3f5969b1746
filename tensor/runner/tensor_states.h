#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "tensor/core/tensor.h"
#include "tensor/runner/budget.h"
#include "tensor/runner/defined_cells.h"
#include "tensor/trace/trace.h"

namespace stridelab::recording {

struct CapturedTensor {
  trace::TensorState state;  // without its snapshot's position, which is not known yet
  std::shared_ptr<const trace::Snapshot> snapshot;
};

// Records share these, so dropping a record frees exactly what no other one needs.
using Capture = std::shared_ptr<const CapturedTensor>;

// Copies tensors into plain data, once for each write and each change of layout.
// It must outlive its Captures.
class TensorStates {
 public:
  TensorStates() = default;
  TensorStates(const TensorStates&) = delete;
  TensorStates& operator=(const TensorStates&) = delete;

  // `pass` is that of the running statement.
  Capture capture(const Tensor& tensor, trace::Library library, int64_t pass);

  void mark_written(const Tensor& target, const std::vector<int64_t>* positions) {
    defined_.mark_written(target, positions);
  }

 private:
  std::shared_ptr<const trace::Snapshot> snapshot_of(const Storage& storage, int64_t pass);
  std::shared_ptr<trace::Snapshot> new_snapshot(const Storage& storage);
  int64_t bytes_to_keep(const Storage& storage, int64_t pass) const;

  DefinedCells defined_{kWholeStorageBytes};
  // The latest of each storage and of each tensor, by id, for as long as a record holds it.
  std::unordered_map<int64_t, std::weak_ptr<trace::Snapshot>> snapshots_;
  std::unordered_map<int64_t, std::weak_ptr<const CapturedTensor>> tensors_;
  int64_t bytes_held_ = 0;
};

}  // namespace stridelab::recording
