#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "tensor/modules/torch/binding.h"
#include "tensor/random/generator.h"

namespace stridelab::modules {

// torch.Generator
struct GeneratorObject : python::Object {
  static const python::NativeClass kClass;

  GeneratorObject(std::shared_ptr<random::Generator> generator, Device device)
      : generator(std::move(generator)), device(device) {}

  std::shared_ptr<random::Generator> generator;
  Device device;
};

using GeneratorArgument = std::optional<python::Ref<GeneratorObject>>;

// The generator that a call names, or else the default one, to fill a tensor on `device`.
random::Generator& generator_for(const GeneratorArgument& argument, Device device);

}  // namespace stridelab::modules

namespace stridelab::python {

template <>
struct Converter<Ref<modules::GeneratorObject>> {
  static const char* name() { return "torch.Generator"; }
  static bool fits(const Value& value) { return value.is<modules::GeneratorObject>(); }
  static Ref<modules::GeneratorObject> from(const Value& value) {
    return value.as<modules::GeneratorObject>();
  }
};

}  // namespace stridelab::python
