// What an array says about itself: shape, strides, base, flags, and the memory it shares.

#include <algorithm>
#include <array>

#include "tensor/kernels/copy.h"
#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/float_errors.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::modules::numpy {
namespace {

struct Flags : python::Object {
  static const python::NativeClass kClass;

  explicit Flags(Ref<ArrayObject> array) : array(std::move(array)) {}

  const Ref<ArrayObject> array;
};
const python::NativeClass Flags::kClass{.name = "flagsobj", .module = "numpy._core.multiarray"};

struct Flag {
  std::string_view attribute;
  std::string_view key;
  std::string_view short_key;
  bool (*read)(const ArrayObject& array);
};

bool in_c_order(const ArrayObject& array) {
  return is_c_contiguous(array.tensor.layout());
}

bool in_fortran_order(const ArrayObject& array) {
  return is_f_contiguous(array.tensor.layout());
}

constexpr std::size_t kPrintedFlags = 6;
constexpr std::array<Flag, 10> kFlags{{
    {"c_contiguous", "C_CONTIGUOUS", "C", &in_c_order},
    {"f_contiguous", "F_CONTIGUOUS", "F", &in_fortran_order},
    {"owndata", "OWNDATA", "O", [](const ArrayObject& array) { return array.base.empty(); }},
    {"writeable", "WRITEABLE", "W", [](const ArrayObject& array) { return array.writeable; }},
    {"aligned", "ALIGNED", "A", [](const ArrayObject& /*array*/) { return true; }},
    {"writebackifcopy", "WRITEBACKIFCOPY", "X", [](const ArrayObject& /*array*/) { return false; }},
    {"contiguous", "CONTIGUOUS", "C", &in_c_order},
    {"fortran", "FORTRAN", "F", &in_fortran_order},
    {"fnc", "FNC", "FNC",
     [](const ArrayObject& array) { return in_fortran_order(array) && !in_c_order(array); }},
    {"forc", "FORC", "FORC",
     [](const ArrayObject& array) { return in_fortran_order(array) || in_c_order(array); }},
}};

const Flag& find_flag(std::string_view key) {
  for (const Flag& flag : kFlags) {
    if (key == flag.key || key == flag.short_key) {
      return flag;
    }
  }
  python::raise_key_error(python::make_str("Unknown flag"));
}

void set_writeable(ArrayObject& array, const Value& value) {
  const bool writeable = python::truth(value);
  const auto* base = array.base.as<ArrayObject>();
  if (writeable && base != nullptr && !base->writeable) {
    fail(ErrorKind::ValueError, "cannot set WRITEABLE flag to True of this array");
  }
  array.writeable = writeable;
}

void bind_flags(const Numpy& np) {
  python::Type& type = python::type_of<Flags>();
  for (const Flag& flag : kFlags) {
    if (flag.attribute != "writeable") {
      python::def_property_with(
          type, flag.attribute,
          [](const Flag& which, const Flags& self) { return which.read(*self.array); }, &flag);
    }
  }
  def_property(
      type, "writeable", [](const Flags& self) { return self.array->writeable; },
      [](const Flags& self, const Value& value) { set_writeable(*self.array, value); });
  def(type, "__getitem__(self, key, /)",
      [](const Flags& self, const std::string& key) { return find_flag(key).read(*self.array); });
  def(type, "__setitem__(self, key, value, /)",
      [](const Flags& self, const std::string& key, const Value& value) {
        if (find_flag(key).short_key != "W") {
          not_supported(text("setting the flag {}", key));
        }
        set_writeable(*self.array, value);
      });
  def(type, "__repr__(self)", [](const Flags& self) {
    std::string lines;
    for (const Flag& flag : std::span(kFlags).first(kPrintedFlags)) {
      lines += text("  {} : {}\n", flag.key, flag.read(*self.array) ? "True" : "False");
    }
    return lines;
  });
  np.property("flags", [](const Value& self) { return python::make<Flags>(as_any_array(self)); });
  def(np.array, "setflags(self, write=None)", [](ArrayObject& self, const Value& write) {
    if (given(write)) {
      set_writeable(self, write);
    }
  });
}

Tensor cells_of(const Value& value) {
  const ArrayHolder* holder = array_holder(value);
  return holder != nullptr ? holder->tensor : as_any_array(value)->tensor;
}

Value byte_strides(const Value& self) {
  const Tensor tensor = cells_of(self);
  Dims strides = tensor.strides();
  for (int64_t& stride : strides) {
    stride *= element_size(tensor.dtype());
  }
  return dims_tuple(strides);
}

void set_shape(ArrayObject& self, const Value& shape) {
  python::warn(python::Exc::DeprecationWarning,
               "Setting the shape on a NumPy array has been deprecated in NumPy 2.5.\nAs an "
               "alternative, you can create a new view using np.reshape (with copy=False if "
               "needed).");
  const Tensor result = cells_of(python::call_method(&self, "reshape", {shape}));
  if (!result.shares_storage(self.tensor)) {
    fail(ErrorKind::AttributeError,
         "Incompatible shape for in-place modification. Use `.reshape()` to make a copy with the "
         "desired shape.");
  }
  self.tensor = result;
}

void refuse_assignment(const Value& /*self*/, const Value& /*value*/) {
  not_supported("assigning to the dtype or the strides of a NumPy array");
}

Extent byte_extent(const Tensor& tensor) {
  const Extent cells = extent(tensor.layout());
  return {cells.first * element_size(tensor.dtype()), cells.end * element_size(tensor.dtype())};
}

bool bounds_overlap(const Tensor& first, const Tensor& second) {
  return first.shares_storage(second) && first.numel() > 0 && second.numel() > 0 &&
         byte_extent(first).first < byte_extent(second).end &&
         byte_extent(second).first < byte_extent(first).end;
}

// The same cells as bytes, with a last axis across each, and without the axes that repeat.
Tensor as_bytes(const Tensor& tensor, const Tensor& marks) {
  const int64_t width = element_size(tensor.dtype());
  Layout layout{{width}, {1}, tensor.storage_offset() * width};
  for (int64_t axis = 0; axis < tensor.dim(); ++axis) {
    if (tensor.strides()[axis] != 0) {
      layout.shape.insert(0, tensor.shape()[axis]);
      layout.strides.insert(0, tensor.strides()[axis] * width);
    }
  }
  return marks.alias(std::move(layout));
}

// Marks the bytes of one in a blank copy of the storage, and looks for marks under the other.
bool cells_overlap(const Tensor& first, const Tensor& second) {
  if (!bounds_overlap(first, second)) {
    return false;
  }
  const Tensor marks = allocate({first.storage().byte_count()}, Dtype::Bool);
  kernels::copy(marks, constant(false, Dtype::Bool));
  kernels::copy(as_bytes(first, marks), constant(true, Dtype::Bool));
  return has_any(as_bytes(second, marks));
}

}  // namespace

void bind_attributes(const Numpy& np) {
  const auto shape = [](const Value& self) { return dims_tuple(cells_of(self).shape()); };
  const auto rank = [](const Value& self) { return cells_of(self).dim(); };
  def_property(np.array, "shape", shape, &set_shape);
  def_property(np.scalar, "shape", shape);
  np.property("ndim", rank);
  def_property(np.scalar, "strides", &byte_strides);
  def_property(np.array, "strides", &byte_strides, &refuse_assignment);
  np.property("size", [](const Value& self) { return cells_of(self).numel(); });
  np.property("itemsize", [](const Value& self) { return element_size(cells_of(self).dtype()); });
  np.property("nbytes", [](const Value& self) {
    return cells_of(self).numel() * element_size(cells_of(self).dtype());
  });
  const auto dtype = [](const Value& self) { return dtype_object(as_any_array(self)->dtype()); };
  def_property(np.scalar, "dtype", dtype);
  def_property(np.array, "dtype", dtype, &refuse_assignment);
  np.property("base", [](const Value& self) { return as_any_array(self)->base; });
  np.property("device", [](const Value& /*self*/) { return "cpu"; });
  bind_flags(np);

  def(np.module, "ndim(a)", rank);
  def(np.module, "shape(a)", [](const Value& array) {
    return is_torch_tensor(array) ? python::get_attribute(array, "shape")
                                  : dims_tuple(cells_of(array).shape());
  });
  def(np.module, "size(a, axis=None)", [](const Value& array, const Value& axis) {
    const Layout layout = cells_of(array).layout();
    return product(given(axis)
                       ? permuted(layout, to_axes(axis, layout.rank(), "repeated axis")).shape
                       : layout.shape);
  });
  def(np.module, "may_share_memory(a, b, /)", [](const Value& first, const Value& second) {
    return bounds_overlap(cells_of(first), cells_of(second));
  });
  def(np.module, "shares_memory(a, b, /)", [](const Value& first, const Value& second) {
    return cells_overlap(cells_of(first), cells_of(second));
  });
}

}  // namespace stridelab::modules::numpy
