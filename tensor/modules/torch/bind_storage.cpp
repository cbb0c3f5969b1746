// Tensor.untyped_storage() and the older Tensor.storage().

#include "tensor/base/error.h"
#include "tensor/core/context.h"
#include "tensor/modules/real_names.h"
#include "tensor/modules/torch/families.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/graph.h"
#include "tensor/ops/views.h"
#include "tensor/ops/write.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::modules {
namespace {

using python::NativeClass;
using python::Type;

struct StorageObject : python::Object {
  static const NativeClass kClass;

  StorageObject(std::shared_ptr<Storage> storage, std::optional<Dtype> dtype)
      : storage(std::move(storage)), dtype(dtype) {}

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

Value untyped_object(const std::shared_ptr<Storage>& storage);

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
  def_property(type, "is_cuda", [](const StorageObject& self) {
    return self.storage->device().type == DeviceType::Cuda;
  });
  def(type, "untyped(self)",
      [](const StorageObject& self) { return untyped_object(self.storage); });
  def(type, "fill_(self, value)", [](StorageObject& self, Scalar value) {
    ops::fill_(self.flat(), value);
    return Value(&self);
  });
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

// One storage has one object, so `is`, `==` and id() tell whether two tensors share memory.
Value untyped_object(const std::shared_ptr<Storage>& storage) {
  struct Shown {
    std::vector<Value> objects;
  };
  std::vector<Value>& objects = python::Interpreter::current().state<Shown>().objects;
  const auto storage_of = [](const Value& object) -> const std::shared_ptr<Storage>& {
    return object.as<StorageObject>()->storage;
  };
  for (const Value& object : objects) {
    if (storage_of(object) == storage) {
      return object;
    }
  }
  std::erase_if(objects, [&](const Value& object) { return storage_of(object).use_count() == 1; });
  return objects.emplace_back(
      python::make_as<StorageObject>(python::type_of(kUntypedClass), storage, std::nullopt));
}

// Points `self` at other memory, which grows if the layout needs more.
Tensor set_memory(const Tensor& self, const std::shared_ptr<Storage>& storage,
                  const Layout& layout) {
  ops::begin_write(self);
  if (ops::needs_graph(self)) {
    not_supported("Tensor.set_ on a tensor that requires grad");
  }
  if (storage->device() != self.device()) {
    fail(
        "Attempted to set the storage of a tensor on device \"{}\" to a storage on different "
        "device "
        "\"{}\".  This is no longer allowed; the devices must match.",
        device_text(self.device()), device_text(storage->device()));
  }
  const Tensor reach =
      ops::empty_strided(layout.shape, layout.strides, {self.dtype(), Device{DeviceType::Meta}});
  if (layout.offset < 0) {
    fail("Tensor: invalid storage offset {}", layout.offset);
  }
  int64_t byte_count = product({layout.offset, element_size(self.dtype())});
  if (__builtin_add_overflow(byte_count, reach.storage().byte_count(), &byte_count)) {
    fail("Storage size calculation overflowed with sizes={} and strides={}",
         list_text(layout.shape), list_text(layout.strides));
  }
  storage->grow(reach.numel() > 0 ? byte_count : 0);
  const Tensor whole = Tensor::over(storage, contiguous_layout({0}), self.dtype());
  const Layout checked =
      ops::as_strided(whole, layout.shape, layout.strides, layout.offset).layout();
  self.impl().storage = storage;
  self.set_layout(checked);
  ++*self.impl().version;
  return self;
}

Tensor set_storage(const Tensor& self, const StorageObject& source, int64_t offset,
                   const std::optional<Sizes>& size, const std::optional<Sizes>& stride) {
  if (source.dtype.value_or(self.dtype()) != self.dtype()) {
    fail(
        "Expected a Storage of type {} or an UntypedStorage, but got type {} for argument 1 "
        "'storage'",
        cpp_type_name(self.dtype()), scalar_type_name(source.flat().dtype()));
  }
  const Dims shape =
      size ? Dims(*size) : Dims{source.storage->byte_count() / element_size(self.dtype())};
  const bool has_strides = stride && !stride->empty();
  return set_memory(self, source.storage,
                    {shape, has_strides ? Dims(*stride) : contiguous_strides(shape), offset});
}

void bind_setters(const Torch& torch) {
  def(torch.method, "set_(self)", [](const Tensor& self) {
    return set_memory(self, std::make_shared<Storage>(0, self.device()), contiguous_layout({0}));
  });
  def(torch.method, "set_(self, source)", [](const Tensor& self, const Tensor& source) {
    if (source.dtype() != self.dtype()) {
      fail("Could not set tensor of type {} to a tensor of type {}", cpp_type_name(source.dtype()),
           cpp_type_name(self.dtype()));
    }
    if (ops::needs_graph(source)) {
      not_supported("Tensor.set_ from a tensor that requires grad");
    }
    return set_memory(self, source.impl().storage, source.layout());
  });
  def(torch.method, "set_(self, source)", [](const Tensor& self, const StorageObject& source) {
    return set_storage(self, source, 0, std::nullopt, std::nullopt);
  });
  def(torch.method, "set_(self, source, storage_offset, size, stride=None)", &set_storage);
}

}  // namespace

void bind_storage(const Torch& torch) {
  torch.module.add(python::type_of(kUntypedClass));
  torch.module.add(python::type_of(kTypedClass));
  bind_setters(torch);
  def(torch.module, "is_storage(obj, /)",
      [](const Value& value) { return value.is<StorageObject>(); });
  def(torch.method, "untyped_storage(self)",
      [](const Tensor& self) { return untyped_object(self.impl().storage); });
  def(torch.method, "storage(self)", [](const Tensor& self) {
    warn_once(
        "TypedStorage is deprecated. It will be removed in the future and UntypedStorage will be "
        "the only storage class. This should only matter to you if you are using storages "
        "directly.  To access UntypedStorage directly, use tensor.untyped_storage() instead of "
        "tensor.storage()");
    return python::make_as<StorageObject>(python::type_of(kTypedClass), self.impl().storage,
                                          self.dtype());
  });
}

}  // namespace stridelab::modules
