#include "tensor/python/vm/machine.h"

#include "tensor/python/object/classes.h"
#include "tensor/python/object/exception_classes.h"
#include "tensor/python/object/special.h"
#include "tensor/python/vm/generator.h"
#include "tensor/python/vm/instructions.h"
#include "tensor/python/vm/runtime.h"

namespace stridelab::python {
namespace {

using Caller = Frame::Caller;

// However high the script sets the recursion limit.
constexpr std::size_t kMaxFrames = 500'000;

void check_frame_depth() {
  const Runtime& state = runtime();
  if (std::ssize(state.frames) >= state.limits.recursion) {
    raise(Exc::RecursionError, "maximum recursion depth exceeded");
  }
  if (state.frames.size() >= kMaxFrames) {
    limit_exceeded(text("more than {} nested calls", kMaxFrames));
  }
}

void push_frame(Frame& frame, Caller caller) {
  frame.caller = caller;
  runtime().frames.push_back(&frame);
  runtime().observed_depth += frame.code->is_observed ? 1 : 0;
}

Frame& pop_frame() {
  Runtime& state = runtime();
  Frame& frame = *state.frames.back();
  if (frame.code->is_observed) {
    if (state.observer != nullptr) {
      state.observer->leaving(state.observed_depth);
    }
    --state.observed_depth;
  }
  state.frames.pop_back();
  return frame;
}

void end_frame(Value result) {
  Frame& frame = pop_frame();
  if (frame.generator != nullptr) {
    frame.generator->finish(std::move(result));
  } else {
    RecycleFrame()(&frame);
  }
}

// Records which exception was being handled, unless that would close a cycle.
void chain_context(Exception& exception) {
  const Ref<Exception> handled = handled_exception();
  if (!handled || handled.get() == &exception) {
    return;
  }
  constexpr int kMaxLinks = 10'000;  // a script can make a cycle by assignment
  Exception* link = handled.get();
  for (int count = 0; link != nullptr && count < kMaxLinks; ++count) {
    if (link->context.get() == &exception) {
      link->context = nullptr;
    }
    link = link->context.get();
  }
  exception.context = handled;
}

Ref<Exception> escaped_stop(const Ref<Exception>& stop) {
  Ref<Exception> error = make_exception(exception_type(Exc::RuntimeError),
                                        {make_str("generator raised StopIteration")});
  error->cause = stop;
  error->context = stop;
  error->suppress_context = true;
  return error;
}

// Runs the frames above `base`. Native code that calls back into Python starts another Machine.
class Machine {
 public:
  Machine(std::size_t base, bool may_pause)
      : state_(runtime()),
        base_(base),
        may_pause_(may_pause),
        was_inside_native_call_(std::exchange(state_.inside_native_call, false)) {}
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine() {
    state_.inside_native_call = was_inside_native_call_;
    if (state_.steps >= state_.slice_end) {
      request_checkpoint();  // so that the script's own Machine pauses soon
    }
  }

  // Returns what the lowest frame returned or yielded. `thrown`, if any, is raised first.
  Value run(Ref<Exception> thrown) {
    while (true) {
      if (thrown) {
        if (!thrown->context) {
          chain_context(*thrown);
        }
        unwind(std::move(thrown), true);
      }
      if (!escaping_) {
        thrown = attempt();
      }
      if (escaping_) {
        throw Raised(escaping_);
      }
      if (!thrown) {
        return std::move(result_);
      }
    }
  }

 private:
  Frame& top() const { return *state_.frames.back(); }
  bool has_frames() const { return state_.frames.size() > base_; }

  // Returns the exception that native code threw, if any.
  Ref<Exception> attempt() {
    try {
      while (has_frames() && run_top_frame()) {
      }
      return nullptr;
    } catch (const Raised& raised) {
      return raised.exception();
    } catch (const Error& error) {
      return exception_from(error);
    } catch (...) {
      // Not supported, a limit or Stop: no more Python code runs.
      if (state_.outcome.span.line == 0) {
        state_.outcome.span = state_.interpreter->current_span();
      }
      abandon_frames(base_);
      throw;
    }
  }

  // Finds a handler, or leaves the exception in `escaping_`.
  void unwind(Ref<Exception> exception, bool add_to_traceback) {
    for (; has_frames(); add_to_traceback = true) {
      Frame& frame = top();
      if (add_to_traceback) {
        exception->traceback.push_back(
            {frame.code.get(), static_cast<std::uint32_t>(frame.position())});
      }
      if (const Region& region = frame.code->region_at(frame.position()); region.handler >= 0) {
        frame.replace(static_cast<int>(frame.top - frame.stack()) - region.depth, exception);
        frame.next = frame.first + region.handler;
        return;
      }
      if (frame.generator != nullptr && is_kind(*exception, Exc::StopIteration)) {
        exception = escaped_stop(exception);
      }
      end_frame(Value::none());
    }
    escaping_ = std::move(exception);
  }

  void raise_statement(Frame& frame, Instruction instruction) {
    if (instruction.op == Op::Reraise) {
      return unwind(frame.peek().as<Exception>(), false);
    }
    if (instruction.op == Op::Raise && instruction.argument == 0) {
      Ref<Exception> handled = handled_exception();
      if (!handled) {
        raise(Exc::RuntimeError, "No active exception to reraise");
      }
      return unwind(std::move(handled), false);
    }
    Ref<Exception> exception = exception_to_raise(frame, instruction);
    chain_context(*exception);
    unwind(std::move(exception), true);
  }

  // Whether to go on with this slice.
  bool pass_checkpoint() {
    checkpoint();
    run_finalizers();
    return !may_pause_ || state_.steps < state_.slice_end;
  }

  // Calls what lies under `count` operands and a receiver. Returns whether a frame was pushed.
  static bool call_from_stack(Frame& frame, int count, const Arguments& arguments) {
    const int operands = count + 2;
    const Value& callee = frame.peek(operands);
    if (const Function* const function = callee.as_exactly<Function>()) {
      return enter(frame, operands, *function, {}, arguments);
    }
    if (Type* const type = callee.as_exactly<Type>()) {
      return construct_instance(frame, operands, *type, arguments);
    }
    const BoundMethod* const method = callee.as_exactly<BoundMethod>();
    const Value& target =
        method != nullptr ? method->function : type_of(callee).lookup(Special::Call);
    if (const Function* const function = target.as_exactly<Function>()) {
      return enter(frame, operands, *function, method != nullptr ? method->self : callee,
                   arguments);
    }
    frame.replace(operands, call(callee, arguments));
    return false;
  }

  static bool enter(Frame& frame, int operands, const Function& function, const Value& first,
                    const Arguments& arguments) {
    FramePointer callee = make_frame(function, first, arguments);
    if (function.code->is_generator) {
      frame.replace(operands, make<Generator>(std::move(callee)));
      return false;
    }
    check_frame_depth();
    callee->caller_operands = operands;
    push_frame(*callee.release(), Caller::Call);
    return true;
  }

  static bool construct_instance(Frame& frame, int operands, Type& type,
                                 const Arguments& arguments) {
    Value instance = allocate_instance(type, arguments);
    const Value initializer = initializer_of(instance, type);
    const Function* const function = initializer.as_exactly<Function>();
    if (function != nullptr && !function->code->is_generator) {
      enter(frame, operands, *function, instance, arguments);
      runtime().frames.back()->caller = Caller::Constructor;
      runtime().frames.back()->instance = std::move(instance);
      return true;
    }
    if (!initializer.empty()) {
      check_initializer_result(invoke(initializer, instance, arguments));
    }
    frame.replace(operands, std::move(instance));
    return false;
  }

  // The receiver, unless it is empty, and the arguments that follow it.
  static std::span<const Value> with_receiver(const Value& receiver, int count) {
    return std::span(&receiver, static_cast<std::size_t>(count) + 1)
        .subspan(receiver.empty() ? 1 : 0);
  }

  static bool call_with_keywords(Frame& frame, int count) {
    const std::vector<Value>& names = frame.peek().as<Tuple>()->items;
    const int positional = count - static_cast<int>(names.size());
    std::vector<Keyword> keywords;
    keywords.reserve(names.size());
    const Value* value = &frame.peek(count + 1 - positional);
    for (const Value& name : names) {
      keywords.push_back({name.as<Str>(), *value++});
    }
    return call_from_stack(frame, count + 1,
                           {with_receiver(frame.peek(count + 2), positional), keywords});
  }

  static bool call_unpacked(Frame& frame) {
    std::vector<Value>& positional = frame.peek(2).as<List>()->items;
    if (!frame.peek(3).empty()) {
      positional.insert(positional.begin(), frame.peek(3));
    }
    return call_from_stack(frame, 2, {positional, keywords_of(*frame.peek().as<Dict>())});
  }

  // Returns whether a generator's frame was pushed.
  static bool enter_generator(const Value& iterator, const Value& sent, Caller caller) {
    Generator* const generator = iterator.as_exactly<Generator>();
    if (generator == nullptr || generator->is_finished()) {
      return false;
    }
    check_frame_depth();
    push_frame(generator->wake(sent), caller);
    return true;
  }

  static bool for_next(Frame& frame, int end) {
    if (enter_generator(frame.peek(), Value::none(), Caller::ForNext)) {
      return true;
    }
    if (Value item = next(frame.peek()); !item.empty()) {
      frame.push(std::move(item));
    } else {
      frame.drop(1);
      frame.next = frame.first + end;
    }
    return false;
  }

  static bool delegate(Frame& frame, int end) {
    const Value sent = frame.pop();
    if (enter_generator(frame.peek(), sent, Caller::Delegate)) {
      return true;
    }
    try {
      frame.push(sent.is_none() ? call_special(frame.peek(), "__next__")
                                : call_method(frame.peek(), "send", {sent}));
    } catch (...) {
      frame.replace(1, first_argument(*caught(Exc::StopIteration)));
      frame.next = frame.first + end;
    }
    return false;
  }

  void yield(Frame& frame) {
    Value item = frame.pop();
    pop_frame();
    frame.generator->suspend();
    if (frame.caller == Caller::Native) {
      result_ = std::move(item);
    } else {
      top().push(std::move(item));
    }
  }

  void return_from(Frame& frame) {
    Value result = frame.pop();
    const Caller caller = frame.caller;
    const int operands = frame.caller_operands;
    const bool is_generator = frame.generator != nullptr;
    Value instance = std::move(frame.instance);
    end_frame(caller == Caller::Native ? result : Value::none());
    if (caller == Caller::Native) {
      result_ = is_generator ? Value() : std::move(result);
      return;
    }
    Frame& waiting = top();
    if (caller == Caller::Constructor) {
      check_initializer_result(result);
      waiting.replace(operands, std::move(instance));
    } else if (caller == Caller::Call) {
      waiting.replace(operands, std::move(result));
    } else {
      waiting.drop(1);
      if (caller == Caller::Delegate) {
        waiting.push(std::move(result));
      }
      waiting.next = waiting.first + waiting.next[-1].argument;
    }
  }

  [[gnu::always_inline]] static void load(Frame& frame, int slot, const Value& variable) {
    if (variable.empty()) {
      raise_unbound(frame, slot);
    }
    frame.push(variable);
  }

  [[gnu::always_inline]] static Value& cell(Frame& frame, int slot) {
    return static_cast<Cell*>(frame.slots[slot].object())->value;
  }

  static void store_global(Frame& frame, Str& name) {
    if (Value* const known = frame.code->globals->find_name(name)) {
      *known = frame.pop();
    } else {
      frame.code->globals->set(&name, frame.pop());
    }
  }

  [[gnu::always_inline]] static void branch(Frame& frame, int target, bool when, bool keep) {
    const Value& condition = frame.peek();
    const bool jumps = (condition.is_bool() ? condition.as_bool() : truth(condition)) == when;
    frame.drop(jumps && keep ? 0 : 1);
    if (jumps) {
      frame.next = frame.first + target;
    }
  }

  // Runs until another frame is on top. Returns false to pause.
  bool run_top_frame() {
    Frame& frame = top();
    for (bool switched = false; !switched;) {
      const Instruction instruction = *frame.next++;
      const int argument = instruction.argument;
      if (--state_.countdown < 0 && !pass_checkpoint()) {
        --frame.next;
        return false;
      }
      switch (instruction.op) {
        case Op::Constant:
          frame.push(frame.constants[argument]);
          break;
        case Op::Pop:
          frame.drop(1);
          break;
        case Op::LoadLocal:
          load(frame, argument, frame.slots[argument]);
          break;
        case Op::StoreLocal:
          frame.slots[argument] = frame.pop();
          break;
        case Op::LoadCell:
          load(frame, argument, cell(frame, argument));
          break;
        case Op::StoreCell:
          cell(frame, argument) = frame.pop();
          break;
        case Op::LoadGlobal:
          frame.push(load_global(frame, frame.name(argument)));
          break;
        case Op::StoreGlobal:
          store_global(frame, frame.name(argument));
          break;
        case Op::Binary:
          frame.replace(2, binary_op(static_cast<BinaryOp>(argument), frame.peek(2), frame.peek()));
          break;
        case Op::Inplace:
          frame.replace(2,
                        inplace_op(static_cast<BinaryOp>(argument), frame.peek(2), frame.peek()));
          break;
        case Op::Compare:
          frame.replace(2, compare(static_cast<CompareOp>(argument), frame.peek(2), frame.peek()));
          break;
        case Op::Jump:
          frame.next = frame.first + argument;
          break;
        case Op::JumpIfFalse:
        case Op::JumpIfTrue:
          branch(frame, argument, instruction.op == Op::JumpIfTrue, false);
          break;
        case Op::JumpIfFalseOrPop:
        case Op::JumpIfTrueOrPop:
          branch(frame, argument, instruction.op == Op::JumpIfTrueOrPop, true);
          break;
        case Op::ForNext:
          switched = for_next(frame, argument);
          break;
        case Op::Delegate:
          switched = delegate(frame, argument);
          break;
        case Op::Call:
          switched = call_from_stack(frame, argument,
                                     {with_receiver(frame.peek(argument + 1), argument), {}});
          break;
        case Op::CallKeywords:
          switched = call_with_keywords(frame, argument);
          break;
        case Op::CallUnpacked:
          switched = call_unpacked(frame);
          break;
        case Op::Return:
          return_from(frame);
          return true;
        case Op::Yield:
          yield(frame);
          return true;
        case Op::Raise:
        case Op::RaiseAssertion:
        case Op::Reraise:
          raise_statement(frame, instruction);
          return true;
        default:
          execute(frame, instruction);
      }
    }
    return true;
  }

  Runtime& state_;
  std::size_t base_;
  bool may_pause_;
  bool was_inside_native_call_;
  Value result_;
  Ref<Exception> escaping_;
};

Value run_nested(Frame& frame, const Ref<Exception>& thrown) {
  Machine machine(runtime().frames.size(), false);
  push_frame(frame, Caller::Native);
  return machine.run(thrown);
}

}  // namespace

Value run_frame(FramePointer frame) {
  const RecursionGuard guard;
  check_frame_depth();
  return run_nested(*frame.release(), nullptr);
}

Value call_function(const Function& function, const Value& first, const Arguments& arguments) {
  FramePointer frame = make_frame(function, first, arguments);
  return function.code->is_generator ? make<Generator>(std::move(frame))
                                     : run_frame(std::move(frame));
}

Value run_generator(Generator& generator, Value sent, const Ref<Exception>& thrown) {
  const RecursionGuard guard;
  const Value keep_alive = &generator;
  check_frame_depth();
  return run_nested(generator.wake(std::move(sent)), thrown);
}

void push_script(FramePointer frame) {
  push_frame(*frame.release(), Caller::Native);
}

bool run_script() {
  Machine(0, true).run(nullptr);
  return runtime().frames.empty();
}

void abandon_frames(std::size_t depth) {
  while (runtime().frames.size() > depth) {
    end_frame(Value::none());
  }
}

}  // namespace stridelab::python
