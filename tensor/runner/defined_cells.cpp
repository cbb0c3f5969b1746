#include "tensor/runner/defined_cells.h"

#include <algorithm>

namespace stridelab::recording {
namespace {

bool covers_storage(const Tensor& tensor) {
  return is_dense(tensor.layout()) &&
         tensor.numel() * element_size(tensor.dtype()) == tensor.storage().byte_count();
}

void mark_cell(std::vector<bool>& written, int64_t position, int64_t cell_bytes) {
  const int64_t end = std::min((position + 1) * cell_bytes, static_cast<int64_t>(written.size()));
  for (int64_t byte = position * cell_bytes; byte < end; ++byte) {
    written[byte] = true;
  }
}

void mark_view(std::vector<bool>& written, const Layout& layout, int64_t cell_bytes) {
  if (extent(layout).first * cell_bytes >= static_cast<int64_t>(written.size())) {
    return;
  }
  Dims index = Dims::filled(layout.rank(), 0);
  do {
    mark_cell(written, storage_position(layout, index), cell_bytes);
  } while (next_index(index, layout.shape));
}

}  // namespace

void DefinedCells::mark_written(const Tensor& target, const std::vector<int64_t>* positions) {
  const Storage& storage = target.storage();
  if (!storage.starts_undefined() || target.is_meta() || target.numel() == 0) {
    return;
  }
  forget_freed_storages();
  Entry& entry = entries_[storage.id()];
  entry.storage = target.impl().storage;
  if (entry.complete || (positions == nullptr && covers_storage(target))) {
    entry.complete = true;
    entry.written = std::vector<bool>();
    return;
  }
  entry.written.resize(std::min(storage.byte_count(), followed_bytes_));
  const int64_t cell_bytes = element_size(target.dtype());
  if (positions == nullptr) {
    mark_view(entry.written, target.layout(), cell_bytes);
    return;
  }
  for (const int64_t position : *positions) {
    mark_cell(entry.written, position, cell_bytes);
  }
}

std::vector<bool> DefinedCells::flags(const Storage& storage, std::size_t count) const {
  if (!storage.starts_undefined()) {
    return {};
  }
  std::vector<bool> written;
  if (const auto found = entries_.find(storage.id()); found != entries_.end()) {
    if (found->second.complete) {
      return {};
    }
    written = found->second.written;
  }
  written.resize(count);
  if (std::find(written.begin(), written.end(), false) == written.end()) {
    return {};
  }
  return written;
}

void DefinedCells::forget_freed_storages() {
  if (entries_.size() >= next_sweep_) {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.storage.expired(); });
    next_sweep_ = 2 * entries_.size() + 16;
  }
}

}  // namespace stridelab::recording
