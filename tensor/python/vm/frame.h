#pragma once

#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include "tensor/python/compiler/code.h"
#include "tensor/python/object/function.h"
#include "tensor/python/object/protocols.h"

namespace stridelab::python {

class Generator;

// One running piece of code. Frames live on the heap, so Python calls use no C++ stack.
struct Frame {
  // Who waits for the result.
  enum class Caller : std::uint8_t { Native, Call, Constructor, ForNext, Delegate };

  // The place above the top is empty, so there is nothing to release.
  [[gnu::always_inline]] void push(const Value& value) { new (top++) Value(value); }
  [[gnu::always_inline]] void push(Value&& value) { new (top++) Value(std::move(value)); }
  [[gnu::always_inline]] Value pop() { return std::move(*--top); }
  [[gnu::always_inline]] Value& peek(int depth = 1) const { return top[-depth]; }
  [[gnu::always_inline]] void drop(int count) {
    for (; count > 0; --count) {
      pop();
    }
  }
  // Operands stay on the stack until their instruction is done, where an Observer can see them.
  [[gnu::always_inline]] void replace(int count, Value result) {
    drop(count);
    push(std::move(result));
  }
  std::vector<Value> take(int count);

  Value* stack() const { return slots + code->slots.size(); }
  // The instruction that is running.
  std::size_t position() const {
    return next == first ? 0 : static_cast<std::size_t>(next - first - 1);
  }
  Str& name(int constant) const { return *static_cast<Str*>(constants[constant].object()); }
  // A slot's value, through its cell if it has one; empty if unbound.
  const Value& variable(std::size_t slot) const;

  Ref<Code> code;
  const Instruction* first = nullptr;
  const Instruction* next = nullptr;
  const Value* constants = nullptr;
  Value* slots = nullptr;
  Value* top = nullptr;  // all from here up are empty
  std::vector<Value> storage;
  Value names;  // the namespace of a class body or of `exec`

  Caller caller = Caller::Native;
  int caller_operands = 0;         // how many values the result replaces on the caller's stack
  Value instance;                  // for Caller::Constructor
  Generator* generator = nullptr;  // the owner of this frame, if any
};

struct RecycleFrame {
  void operator()(Frame* frame) const noexcept;
};
using FramePointer = std::unique_ptr<Frame, RecycleFrame>;

// A frame for a module or a class body.
FramePointer make_frame(const Function& body, Value names);
// A frame with the arguments bound; `first`, unless it is empty, goes before them.
FramePointer make_frame(const Function& function, const Value& first, const Arguments& arguments);

// The bound variables of a frame, without temporaries.
Ref<Dict> frame_variables(const Frame& frame);

}  // namespace stridelab::python
