// np.load and np.save. Scripts reach only the files that the host offers and accepts.

#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/npy.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::modules::numpy {
namespace {

const std::string& to_path(const Value& file) {
  if (!file.is<python::Str>()) {
    not_supported(text("a NumPy file given as {}", python::type_name(file)));
  }
  return file.as<python::Str>()->utf8();
}

// Nothing is ever pickled or unpickled, whatever `allow_pickle` allows.
Value load(const Value& file, const Value& memory_map, const Value& /*allow_pickle*/) {
  if (given(memory_map)) {
    not_supported("numpy.load(mmap_mode=...)");
  }
  const python::Host& host = python::Interpreter::current().host();
  const std::string& path = to_path(file);
  const std::optional<std::string> bytes = host.read_file ? host.read_file(path) : std::nullopt;
  if (!bytes) {
    python::raise(python::Exc::FileNotFoundError, "[Errno 2] No such file or directory: {}",
                  python::repr(file));
  }
  if (bytes->empty()) {
    python::raise(python::Exc::EOFError, "No data left in file");
  }
  return new_array(parse_npy(*bytes, path));
}

void save(const Value& file, const Value& data, const Value& /*allow_pickle*/) {
  const python::Host& host = python::Interpreter::current().host();
  if (!host.write_file) {
    not_supported("saving files here");
  }
  const std::string& path = to_path(file);
  const Ref<ArrayObject> array = as_any_array(data);
  python::check_allocation(static_cast<std::uint64_t>(array->tensor.numel()),
                           static_cast<std::size_t>(element_size(array->tensor.dtype())));
  host.write_file(path.ends_with(".npy") ? path : path + ".npy",
                  to_npy(array->tensor, array->dtype()));
}

}  // namespace

void bind_files(const Numpy& np) {
  def(np.module, "load(file, mmap_mode=None, allow_pickle=False)", &load);
  def(np.module, "save(file, arr, allow_pickle=True)", &save);
}

}  // namespace stridelab::modules::numpy
