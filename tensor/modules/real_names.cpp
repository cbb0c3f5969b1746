#include "tensor/modules/real_names.h"

#include <algorithm>
#include <string>

#include "tensor/base/error.h"
#include "tensor/python/bind/def.h"
#include "tensor/python/object/special.h"

namespace stridelab::modules {
namespace {

struct RecordedNames {
  std::string_view owner;
  std::string_view names;  // each followed by a space
};

constexpr RecordedNames kRecorded[] = {
#include "tensor/modules/real_names.inc"
};

// The module itself, or the type and its bases, as real_names.inc spells them.
std::vector<std::string> recorded_owners(const python::Value& owner) {
  if (const auto* module = owner.as<python::Module>()) {
    return {module->name()};
  }
  std::vector<std::string> owners;
  python::Type& type = owner.is<python::Type>() ? *owner.as<python::Type>() : type_of(owner);
  for (python::Type* base : type.mro()) {
    owners.push_back(text("{}.{}", base->module_name(), base->name()));
  }
  return owners;
}

std::vector<std::string> all_names(const python::Value& owner) {
  std::vector<std::string> names = python::default_attribute_names(owner);
  const std::vector<std::string> owners = recorded_owners(owner);
  for (const RecordedNames& recorded : kRecorded) {
    const bool applies = std::find(owners.begin(), owners.end(), recorded.owner) != owners.end();
    for (std::string_view rest = recorded.names; applies && !rest.empty();) {
      names.emplace_back(rest.substr(0, rest.find(' ')));
      rest.remove_prefix(names.back().size() + 1);
    }
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return names;
}

}  // namespace

void refuse_if_real(std::string_view owner, std::string_view name) {
  // The interpreter probes for special methods, and must not be stopped by a missing one.
  if (name.starts_with("__")) {
    return;
  }
  for (const RecordedNames& recorded : kRecorded) {
    if (recorded.owner == owner && (recorded.names.starts_with(text("{} ", name)) ||
                                    recorded.names.find(text(" {} ", name)) != std::string::npos)) {
      not_supported(text("{}.{}", owner, name));
    }
  }
}

python::Value missing_name(const python::Value& owner, std::string_view name) {
  for (const std::string& recorded_owner : recorded_owners(owner)) {
    // A module's private names are not recorded, so none can be said not to exist.
    if (owner.is<python::Module>() && name.starts_with('_') && !name.starts_with("__")) {
      not_supported(text("{}.{}", recorded_owner, name));
    }
    refuse_if_real(recorded_owner, name);
  }
  return {};
}

void know_real_names(python::Module& module) {
  module.missing_attribute = &missing_name;
  module.set("__dir__", python::make_bound_method(
                            python::make_function("__dir__(self)", &all_names), &module));
}

void know_real_names(python::Type& type) {
  type.missing_attribute = &missing_name;
  python::def(type, "__dir__(self)", &all_names);
}

}  // namespace stridelab::modules
