#include "tensor/python/vm/frame.h"

#include <algorithm>
#include <iterator>

#include "tensor/python/object/sequences.h"
#include "tensor/python/vm/runtime.h"
#include "tensor/python/vm/suggestions.h"

namespace stridelab::python {
namespace {

constexpr std::size_t kMaxSpareFrames = 64;

FramePointer allocate_frame(const Ref<Code>& code) {
  auto& spare = runtime().spare_frames;
  FramePointer frame(spare.empty() ? new Frame() : spare.back().release());
  if (!spare.empty()) {
    spare.pop_back();
  }
  // One more, for the value that a generator is sent.
  const std::size_t size = code->slots.size() + code->stack_size + 1;
  if (frame->storage.size() < size) {
    frame->storage.resize(size);
  }
  frame->code = code;
  frame->first = frame->next = code->instructions.data();
  frame->constants = code->constants.data();
  frame->slots = frame->storage.data();
  frame->top = frame->stack();
  return frame;
}

void create_cells(Frame& frame, const Function& function) {
  auto captured = function.cells.begin();
  Value* value = frame.slots;
  for (const Code::Slot& slot : frame.code->slots) {
    if (slot.captured_from >= 0) {
      *value = *captured++;
    } else if (slot.is_cell) {
      *value = make<Cell>(std::move(*value));
    }
    ++value;
  }
}

// 'a', 'b', and 'c'
std::string list_names(const std::vector<std::string>& names) {
  std::string result;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (index > 0) {
      result += index + 1 < names.size() ? ", " : names.size() == 2 ? " and " : ", and ";
    }
    result += text("'{}'", names[index]);
  }
  return result;
}

const char* plural(std::size_t count) {
  return count == 1 ? "" : "s";
}

// Fills a function's parameter slots, or raises CPython's TypeError.
class ArgumentBinder {
 public:
  ArgumentBinder(const Function& function, Value* slots)
      : function_(function),
        code_(*function.code),
        slots_(slots),
        named_(code_.positional_count + code_.keyword_only_count) {}

  void bind(const Value& first, const Arguments& arguments) {
    Tuple* rest = nullptr;
    if (code_.has_rest_positional) {
      slots_[named_] = make<Tuple>();
      rest = slots_[named_].as<Tuple>();
    }
    if (!first.empty()) {
      add_positional(first, rest);
    }
    for (const Value& value : arguments.positional) {
      add_positional(value, rest);
    }
    if (code_.has_rest_keywords) {
      rest_keywords() = make<Dict>();
    }
    for (const Keyword& keyword : arguments.keywords) {
      add_keyword(keyword);
    }
    if (given_ > code_.positional_count && rest == nullptr) {
      raise_too_many();
    }
    if (given_ < code_.positional_count || code_.keyword_only_count != 0) {
      add_defaults();
    }
  }

 private:
  Value& rest_keywords() { return slots_[named_ + (code_.has_rest_positional ? 1 : 0)]; }

  void add_positional(const Value& value, Tuple* rest) {
    if (given_ < code_.positional_count) {
      slots_[given_] = value;
    } else if (rest != nullptr) {
      rest->items.push_back(value);
    }
    ++given_;
  }

  std::size_t find(const Str& name) const {
    std::size_t index = 0;
    while (index < named_ && code_.slots[index].name != &name &&
           code_.slots[index].name->utf8() != name.utf8()) {
      ++index;
    }
    return index;
  }

  void add_keyword(const Keyword& keyword) {
    const std::size_t index = find(*keyword.name);
    if (index < named_ && index >= code_.positional_only_count) {
      if (!slots_[index].empty()) {
        fail_call(text("got multiple values for argument '{}'", keyword.name->utf8()));
      }
      slots_[index] = keyword.value;
    } else if (code_.has_rest_keywords) {
      rest_keywords().as<Dict>()->set(keyword.name, keyword.value);
    } else if (index < named_) {
      fail_call(text("got some positional-only arguments passed as keyword arguments: '{}'",
                     keyword.name->utf8()));
    } else {
      raise_unexpected(keyword.name->utf8());
    }
  }

  void add_defaults() {
    const std::vector<Value>& defaults = function_.defaults;
    for (std::size_t index = given_; index < code_.positional_count; ++index) {
      const std::size_t from_end = code_.positional_count - index;
      if (slots_[index].empty() && from_end <= defaults.size()) {
        slots_[index] = defaults[defaults.size() - from_end];
      }
    }
    require(0, code_.positional_count, "positional");
    for (std::size_t index = code_.positional_count; index < named_; ++index) {
      if (slots_[index].empty() && function_.keyword_defaults) {
        slots_[index] = function_.keyword_defaults->get(code_.slots[index].name);
      }
    }
    require(code_.positional_count, named_, "keyword-only");
  }

  void require(std::size_t begin, std::size_t end, std::string_view kind) const {
    std::vector<std::string> missing;
    for (std::size_t index = begin; index < end; ++index) {
      if (slots_[index].empty()) {
        missing.push_back(code_.slots[index].name->utf8());
      }
    }
    if (!missing.empty()) {
      fail_call(text("missing {} required {} argument{}: {}", missing.size(), kind,
                     plural(missing.size()), list_names(missing)));
    }
  }

  [[noreturn]] void raise_unexpected(const std::string& name) const {
    std::vector<std::string> known;
    for (std::size_t index = code_.positional_only_count; index < named_; ++index) {
      known.push_back(code_.slots[index].name->utf8());
    }
    const std::string similar = closest_name(name, known);
    fail_call(text("got an unexpected keyword argument '{}'{}", name,
                   similar.empty() ? "" : text(". Did you mean '{}'?", similar)));
  }

  [[noreturn]] void raise_too_many() const {
    const std::size_t most = code_.positional_count;
    const std::size_t least = most - std::min(most, function_.defaults.size());
    const auto keywords = static_cast<std::size_t>(std::count_if(
        slots_ + most, slots_ + named_, [](const Value& value) { return !value.empty(); }));
    const std::string expected = least == most
                                     ? text("{} positional argument{}", most, plural(most))
                                     : text("from {} to {} positional arguments", least, most);
    const std::string extra = keywords == 0
                                  ? ""
                                  : text(" positional argument{} (and {} keyword-only argument{})",
                                         plural(given_), keywords, plural(keywords));
    fail_call(text("takes {} but {}{} {} given", expected, given_, extra,
                   given_ == 1 && keywords == 0 ? "was" : "were"));
  }

  [[noreturn]] void fail_call(const std::string& complaint) const {
    raise(Exc::TypeError, "{}() {}", function_.qualified_name(), complaint);
  }

  const Function& function_;
  const Code& code_;
  Value* slots_;
  std::size_t named_;
  std::size_t given_ = 0;
};

}  // namespace

std::vector<Value> Frame::take(int count) {
  top -= count;
  return {std::make_move_iterator(top), std::make_move_iterator(top + count)};
}

const Value& Frame::variable(std::size_t slot) const {
  return code->slots[slot].is_cell ? static_cast<Cell*>(slots[slot].object())->value : slots[slot];
}

void RecycleFrame::operator()(Frame* frame) const noexcept {
  std::unique_ptr<Frame> owned(frame);
  frame->drop(static_cast<int>(frame->top - frame->slots));
  frame->slots = frame->top = nullptr;
  frame->code = nullptr;
  frame->names = {};
  frame->instance = {};
  frame->caller = Frame::Caller::Native;
  frame->generator = nullptr;
  if (runtime().spare_frames.size() < kMaxSpareFrames) {
    runtime().spare_frames.push_back(std::move(owned));
  }
}

FramePointer make_frame(const Function& body, Value names) {
  FramePointer frame = allocate_frame(body.code);
  frame->names = std::move(names);
  create_cells(*frame, body);
  return frame;
}

FramePointer make_frame(const Function& function, const Value& first, const Arguments& arguments) {
  FramePointer frame = allocate_frame(function.code);
  ArgumentBinder(function, frame->slots).bind(first, arguments);
  if (function.code->has_cells) {
    create_cells(*frame, function);
  }
  return frame;
}

Ref<Dict> frame_variables(const Frame& frame) {
  Ref<Dict> variables = make<Dict>();
  for (std::size_t slot = 0; slot < frame.code->slots.size(); ++slot) {
    if (Str* const name = frame.code->slots[slot].name;
        name != nullptr && !frame.variable(slot).empty()) {
      variables->set(name, frame.variable(slot));
    }
  }
  return variables;
}

}  // namespace stridelab::python
