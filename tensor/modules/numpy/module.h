#pragma once

namespace stridelab::python {
class Interpreter;
}

namespace stridelab::modules {

struct Torch;

// Makes numpy importable. Call it after the embedded sources are registered.
void register_numpy(python::Interpreter& interpreter);

// Tensor.numpy() and the protocol by which NumPy reads tensors.
void bind_numpy_interop(const Torch& torch);

}  // namespace stridelab::modules
