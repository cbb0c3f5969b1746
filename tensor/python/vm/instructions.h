#pragma once

#include "tensor/python/object/exception.h"
#include "tensor/python/vm/frame.h"

// The instructions that neither jump nor switch frames.
namespace stridelab::python {

// instructions.cpp
void execute(Frame& frame, Instruction instruction);
[[noreturn]] void raise_unbound(const Frame& frame, int slot);
Value load_global(const Frame& frame, Str& name);
// Leaves `count` items, of which the one at `star` is a list of the surplus.
void gather_starred(std::vector<Value>& items, std::ptrdiff_t star, int count);
// What a Raise or RaiseAssertion instruction raises.
Ref<Exception> exception_to_raise(Frame& frame, Instruction instruction);

// statements.cpp
void make_function(Frame& frame, Code& code);
void make_class(Frame& frame);
void annotate(Frame& frame, Str& name);
void match_exception(Frame& frame);
void enter_with(Frame& frame);
void exit_with_error(Frame& frame);
void match_sequence(Frame& frame, int count);
void match_mapping(Frame& frame, bool with_rest);
void match_class(Frame& frame, int positional);

}  // namespace stridelab::python
