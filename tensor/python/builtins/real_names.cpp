#include "tensor/python/builtins/real_names.h"

#include "tensor/base/error.h"
#include "tensor/python/object/module.h"
#include "tensor/python/object/type.h"

namespace stridelab::python {
namespace {

struct RealNames {
  std::string_view owner;
  std::string_view names;  // Each has a space before and after it.
};

#include "tensor/python/builtins/real_names.inc"

void refuse_if_real(std::string_view owner, std::string_view name) {
  for (const RealNames& entry : kRealNames) {
    if (entry.owner == owner && name.find(' ') == std::string_view::npos &&
        entry.names.find(text(" {} ", name)) != std::string_view::npos) {
      not_supported(owner == "builtins" ? std::string(name) : text("{}.{}", owner, name));
    }
  }
}

}  // namespace

Value refuse_real_name(const Value& owner, std::string_view name) {
  if (const auto* module = owner.as<Module>()) {
    refuse_if_real(module->name(), name);
    return {};
  }
  const Type& type = owner.is<Type>() ? *owner.as<Type>() : type_of(owner);
  for (Type* base : type.mro()) {
    refuse_if_real(
        base->is_native() ? base->message_name() : text("{}.{}", base->module_name(), base->name()),
        name);
  }
  return {};
}

}  // namespace stridelab::python
