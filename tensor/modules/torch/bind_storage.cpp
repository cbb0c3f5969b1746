// Tensor.untyped_storage() and the older Tensor.storage().

#include "tensor/base/error.h"
#include "tensor/core/context.h"
#include "tensor/modules/real_names.h"
#include "tensor/modules/torch/families.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/views.h"

namespace stridelab::modules {
namespace {

using python::NativeClass;
using python::Type;

struct StorageObject : python::Object {
  static const NativeClass kClass;

  StorageObject(const Tensor& tensor, std::optional<Dtype> dtype)
      : storage(tensor.impl().storage), dtype(dtype) {}

  // Every element, as one tensor. An untyped storage is made of bytes.
  Tensor flat() const {
    const Dtype element = dtype.value_or(Dtype::UInt8);
    return Tensor::over(storage, contiguous_layout({storage->byte_count() / element_size(element)}),
                        element);
  }

  Tensor cell(int64_t index) const {
    const Tensor cells = flat();
    if (index < -cells.numel() || index >= cells.numel()) {
      fail(ErrorKind::IndexError, "index {} out of range for storage of size {}", index,
           cells.numel());
    }
    return ops::select(cells, 0, index);
  }

  const std::shared_ptr<Storage> storage;
  const std::optional<Dtype> dtype;
};

Value storage_list(const StorageObject& self) {
  return python::call_method(python::to_value(self.flat()), "tolist");
}

std::string storage_text(const StorageObject& self) {
  const Tensor cells = self.flat();
  std::string lines = cells.is_meta() ? "...\n" : " ";
  if (!cells.is_meta()) {
    const std::vector<Value> items = python::collect(storage_list(self));
    for (std::size_t item = 0; item < items.size(); ++item) {
      lines += (item > 0 ? "\n " : "") + python::str(items[item]);
    }
    lines += "\n";
  }
  return text("{}[torch.storage.{}({}device={}) of size {}]", lines, self.type().name(),
              self.dtype ? text("dtype=torch.{}, ", dtype_name(*self.dtype)) : "",
              device_text(cells.device()), cells.numel());
}

void define_storage(Type& type) {
  type.missing_attribute = [](const Value& /*owner*/, std::string_view name) {
    refuse_if_real("torch.UntypedStorage", name);
    refuse_if_real("torch.TypedStorage", name);
    return Value();
  };
  const auto size = [](const StorageObject& self) { return self.flat().numel(); };
  def(type, "size(self)", size);
  def(type, "__len__(self)", size);
  def(type, "nbytes(self)", [](const StorageObject& self) { return self.storage->byte_count(); });
  def(type, "element_size(self)",
      [](const StorageObject& self) { return element_size(self.flat().dtype()); });
  def(type, "data_ptr(self)", [](const StorageObject& self) {
    return std::uint64_t{reinterpret_cast<std::uintptr_t>(self.storage->data())};
  });
  def_property(type, "device", [](const StorageObject& self) { return self.storage->device(); });
  def(type, "tolist(self)", &storage_list);
  def(type, "__iter__(self)",
      [](const StorageObject& self) { return python::iterate(storage_list(self)); });
  def(type, "__repr__(self)", &storage_text);
  def(type, "__getitem__(self, index)",
      [](const StorageObject& self, int64_t index) { return self.cell(index).item(); });
  def(type, "__getitem__(self, index)",
      [](const StorageObject&, const python::Slice&) { not_supported("slicing a storage"); });
  def(type, "__setitem__(self, index, value)",
      [](const StorageObject& self, int64_t index, Scalar value) {
        ops::fill_(self.cell(index), value);
      });
}

void define_typed(Type& type) {
  def_property(type, "dtype", [](const StorageObject& self) { return self.dtype; });
}

const NativeClass StorageObject::kClass{
    .name = "_StorageBase", .module = "torch.storage", .define = &define_storage};
const NativeClass kUntypedClass{"UntypedStorage", "torch.storage", &StorageObject::kClass};
const NativeClass kTypedClass{"TypedStorage", "torch.storage", &StorageObject::kClass,
                              &define_typed};

}  // namespace

void bind_storage(const Torch& torch) {
  torch.module.add(python::type_of(kUntypedClass));
  torch.module.add(python::type_of(kTypedClass));
  def(torch.method, "untyped_storage(self)", [](const Tensor& self) {
    return python::make_as<StorageObject>(python::type_of(kUntypedClass), self, std::nullopt);
  });
  def(torch.method, "storage(self)", [](const Tensor& self) {
    warn_once(
        "TypedStorage is deprecated. It will be removed in the future and UntypedStorage will be "
        "the only storage class. This should only matter to you if you are using storages "
        "directly.  To access UntypedStorage directly, use tensor.untyped_storage() instead of "
        "tensor.storage()");
    return python::make_as<StorageObject>(python::type_of(kTypedClass), self, self.dtype());
  });
}

}  // namespace stridelab::modules
