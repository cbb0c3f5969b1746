#pragma once

#include "tensor/python/object/exception.h"
#include "tensor/python/vm/frame.h"

// The ways into the bytecode loop.
namespace stridelab::python {

// Runs a frame to its end. This is how native code calls Python code.
Value run_frame(FramePointer frame);
// Calls a Python function, or creates its generator.
Value call_function(const Function& function, const Value& first, const Arguments& arguments);
// Resumes an unfinished generator, raising `thrown` in it if that is not null. Returns the next
// item, or an empty Value once it has returned.
Value run_generator(Generator& generator, Value sent, const Ref<Exception>& thrown);

// The script's own frame, which may pause: `run_script` returns whether it has finished.
void push_script(FramePointer frame);
bool run_script();
// Drops the frames above `depth` without running any more of their code.
void abandon_frames(std::size_t depth);

}  // namespace stridelab::python
