#pragma once

// What a file of torch bindings needs: where definitions go, and the converters.
//
//   void bind_example(const Torch& torch) {
//     def(torch.both, "flip(input, dims)", [](const Tensor& input, const Shape& dims) { ... });
//   }

#include <string>
#include <string_view>
#include <vector>

#include "tensor/base/error.h"
#include "tensor/core/tensor.h"
#include "tensor/modules/tensor_holder.h"
#include "tensor/ops/pointwise.h"
#include "tensor/python/bind/def.h"

namespace stridelab::modules {

using python::def;
using python::Value;

// All targets take NumPy's keywords (axis, keepdims) and word TypeError as PyTorch does.
// Functions also take `out=`, which the signature leaves out.
struct Torch {
  python::Module& module;
  python::Type& tensor_type;
  python::Target function;  // torch.f
  python::Target method;    // Tensor.f
  python::Target both;
  // These also take requires_grad, layout and pin_memory, which the signature leaves out.
  python::Target factory;
  python::Target factory_method;
  python::Target functional;  // torch.nn.functional.f
  python::Target linalg;      // torch.linalg.f
};

// torch.Tensor. One tensor has one object at a time, so `is` works.
struct TensorObject : TensorHolder {
  static const python::NativeClass kClass;

  explicit TensorObject(Tensor tensor);
  ~TensorObject() override;
};

// A parameter of sizes that may be spread out: view(2, 3) or view((2, 3)). A result: torch.Size.
struct Shape : Dims {};

// A parameter of sizes that must be a sequence, as in torch.reshape(x, (6,)).
struct Sizes : Dims {};

// A member of torch.return_types, such as named_result("max", {"values", "indices"}, {a, b}).
Value named_result(std::string_view name, const std::vector<std::string>& fields,
                   const Tensors& tensors);

}  // namespace stridelab::modules

namespace stridelab::python {

// An undefined result becomes None.
template <>
struct Converter<Tensor> {
  static const char* name() { return "Tensor"; }
  static bool fits(const Value& value) { return value.is<modules::TensorObject>(); }
  static const Tensor& from(const Value& value) {
    return static_cast<modules::TensorObject*>(value.object())->tensor;
  }
  static Value to(const Tensor& result);
};

template <>
struct Converter<Tensors> {
  static const char* name() { return "tuple of Tensors"; }
  static bool fits(const Value& value);
  static Tensors from(const Value& value);
  static Value to(const Tensors& result);  // a tuple
};

template <>
struct Converter<Operand> {
  static const char* name() { return "Tensor"; }
  static bool fits(const Value& value);
  static Operand from(const Value& value);
};

// A Python or NumPy number, or a 0-d tensor that needs no gradient.
template <>
struct Converter<Scalar> {
  static const char* name() { return "Number"; }
  static bool fits(const Value& value);
  static Scalar from(const Value& value);
  static Value to(Scalar result);
};

// An int or a sequence of ints. A result is a plain tuple.
template <>
struct Converter<Dims> {
  static const char* name() { return "tuple of ints"; }
  static bool fits(const Value& value);
  static Dims from(const Value& value);
  static Value to(const Dims& result);
};

template <>
struct Converter<modules::Shape> {
  static constexpr bool kVariadic = true;
  static const char* name() { return "tuple of ints"; }
  static bool fits(const Value& value);
  static modules::Shape from(const Value& value);
  static Value to(const modules::Shape& result);
};

template <>
struct Converter<modules::Sizes> {
  static const char* name() { return "tuple of ints"; }
  static bool fits(const Value& value);
  static modules::Sizes from(const Value& value);
};

template <>
struct Converter<Dtype> {
  static const char* name() { return "torch.dtype"; }
  static bool fits(const Value& value);
  static Dtype from(const Value& value);
  static Value to(Dtype result);
};

// A torch.device, its name, or a GPU's number.
template <>
struct Converter<Device> {
  static const char* name() { return "torch.device"; }
  static bool fits(const Value& value);
  static Device from(const Value& value);
  static Value to(Device result);
};

template <>
struct Converter<MemoryFormat> {
  static const char* name() { return "torch.memory_format"; }
  static bool fits(const Value& value);
  static MemoryFormat from(const Value& value);
  static Value to(MemoryFormat result);
};

}  // namespace stridelab::python
