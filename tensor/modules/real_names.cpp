#include "tensor/modules/real_names.h"

#include <string>

#include "tensor/base/error.h"
#include "tensor/python/object/module.h"

namespace stridelab::modules {
namespace {

struct RecordedNames {
  std::string_view owner;
  std::string_view names;  // each followed by a space
};

constexpr RecordedNames kRecorded[] = {
#include "tensor/modules/real_names.inc"
};

}  // namespace

void refuse_if_real(std::string_view owner, std::string_view name) {
  for (const RecordedNames& recorded : kRecorded) {
    if (recorded.owner == owner && (recorded.names.starts_with(text("{} ", name)) ||
                                    recorded.names.find(text(" {} ", name)) != std::string::npos)) {
      not_supported(text("{}.{}", owner, name));
    }
  }
}

python::Value missing_name(const python::Value& owner, std::string_view name) {
  if (const auto* module = owner.as<python::Module>()) {
    // Private names are not recorded, so none can be said not to exist.
    if (name.starts_with('_') && !name.starts_with("__")) {
      not_supported(text("{}.{}", module->name(), name));
    }
    refuse_if_real(module->name(), name);
    return {};
  }
  python::Type& type = owner.is<python::Type>() ? *owner.as<python::Type>() : type_of(owner);
  for (python::Type* base : type.mro()) {
    refuse_if_real(text("{}.{}", base->module_name(), base->name()), name);
  }
  return {};
}

}  // namespace stridelab::modules
