#include "tensor/core/storage.h"

#include <cstring>
#include <new>

#include "tensor/base/error.h"
#include "tensor/core/context.h"

namespace stridelab {
namespace {

constexpr std::align_val_t kAlignment{64};

}  // namespace

Storage::Storage(std::int64_t byte_count, Device device)
    : account_(context().memory),
      id_(context().storages_made++),
      device_(device),
      byte_count_(byte_count),
      data_(allocate(byte_count)) {}

Storage::~Storage() {
  release();
}

std::byte* Storage::allocate(std::int64_t byte_count) {
  if (device_.type == DeviceType::Meta || byte_count == 0) {
    return nullptr;
  }
  if (byte_count > account_->limit - account_->used) {
    limit_exceeded(text("memory: {} more bytes would pass the limit of {} bytes", byte_count,
                        account_->limit));
  }
  void* memory = operator new(static_cast<std::size_t>(byte_count), kAlignment, std::nothrow);
  if (memory == nullptr) {
    limit_exceeded(text("memory: the system could not provide {} more bytes", byte_count));
  }
  account_->used += byte_count;
  return static_cast<std::byte*>(memory);
}

void Storage::release() {
  if (data_ != nullptr) {
    operator delete(data_, kAlignment);
    account_->used -= byte_count_;
  }
}

void Storage::grow(std::int64_t byte_count) {
  if (byte_count <= byte_count_) {
    return;
  }
  std::byte* grown = allocate(byte_count);
  if (grown != nullptr) {
    std::memset(grown, 0, static_cast<std::size_t>(byte_count));
    if (data_ != nullptr) {
      std::memcpy(grown, data_, static_cast<std::size_t>(byte_count_));
    }
  }
  release();
  data_ = grown;
  byte_count_ = byte_count;
  count_write();
}

void Storage::mark_undefined() {
  starts_undefined_ = true;
  if (data_ != nullptr) {
    std::memset(data_, 0, static_cast<std::size_t>(byte_count_));
  }
}

}  // namespace stridelab
