#include "tensor/modules/numpy/module.h"

#include <array>

#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/real_names.h"
#include "tensor/python/object/dict.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::modules {
namespace numpy {
namespace {

// The functions written in Python, which are compiled only once a script needs one of them.
constexpr std::array kLazyModules{"numpy._arranging", "numpy._comparing", "numpy._grids",
                                  "numpy._settings",  "numpy._products",  "numpy._statistics",
                                  "numpy._retired"};

Value missing_function(const Value& owner, std::string_view name) {
  python::Module& module = *owner.as<python::Module>();
  if (!name.starts_with('_')) {
    for (const char* source : kLazyModules) {
      const Value lazy = python::import_module(source);
      for (const Value& exported : python::collect(python::get_attribute(lazy, "__all__"))) {
        module.set(python::str(exported), python::get_attribute(lazy, python::str(exported)));
      }
      if (Value found = module.get(name); !found.empty()) {
        return found;
      }
    }
    python::call(python::import_from("numpy._retired", "explain"), {python::to_value(name)});
  }
  return missing_name(owner, name);
}

void build(python::Module& module) {
  const Numpy np{module, python::type_of<ArrayObject>(), python::type_of<ScalarObject>()};
  know_real_names(module);
  module.missing_attribute = &missing_function;
  for (python::Type* type : {&np.array, &np.scalar}) {
    know_real_names(*type);
    module.add(*type);
  }
  for (const auto bind :
       {&bind_dtypes, &bind_scalars, &bind_attributes, &bind_protocols, &bind_settings,
        &bind_creation, &bind_ranges, &bind_reshaping, &bind_views, &bind_joining, &bind_indexing,
        &bind_ufuncs, &bind_operators, &bind_elementwise, &bind_reductions, &bind_ordering,
        &bind_products, &bind_einsum, &bind_files}) {
    bind(np);
  }
}

}  // namespace
}  // namespace numpy

void register_numpy(python::Interpreter& interpreter) {
  interpreter.add_module("numpy", &numpy::build);
  interpreter.add_module("numpy.random._streams", &numpy::build_streams);
}

}  // namespace stridelab::modules
