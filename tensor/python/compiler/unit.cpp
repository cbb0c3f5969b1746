#include "tensor/python/compiler/unit.h"

#include <algorithm>
#include <utility>

#include "tensor/base/error.h"

namespace stridelab::python {
namespace {

// `finally` blocks are compiled once for each way out, so nesting them multiplies their size.
constexpr std::size_t kMaxInstructions = 4'000'000;

struct StackEffect {
  int falling_through;
  int jumping;
};

StackEffect stack_effect(Op op, int n) {
  switch (op) {
#define STRIDELAB_CASE(name, effect, jump_effect) \
  case Op::name:                                  \
    return {effect, jump_effect};
    // NOLINTNEXTLINE(bugprone-branch-clone): one case for each row of the table.
    STRIDELAB_PYTHON_OPCODES(STRIDELAB_CASE)
#undef STRIDELAB_CASE
  }
  return {};
}

}  // namespace

Unit::Unit(Ref<Code> code, Unit* parent) : code_(std::move(code)), parent_(parent) {
  code_->regions.emplace_back();
  code_->locations.emplace_back();
}

Location& Unit::at(Span span) {
  if (std::exchange(location_used_, false)) {
    code_->locations.emplace_back();
  }
  return code_->locations.back() = {.span = span, .blamed = span.begin};
}

std::size_t Unit::emit(Op op, std::int64_t argument) {
  if (code_->instructions.size() >= kMaxInstructions) {
    limit_exceeded("the script is too long");
  }
  const auto narrow = static_cast<std::int32_t>(argument);
  code_->instructions.push_back({op, narrow});
  code_->contexts.push_back({static_cast<std::uint32_t>(code_->locations.size() - 1), region_});
  location_used_ = true;
  set_height(height_ + stack_effect(op, narrow).falling_through);
  return code_->instructions.size() - 1;
}

void Unit::emit_constant(Value value) {
  emit(Op::Constant, add_constant(std::move(value)));
}

void Unit::emit_name(Op op, std::string_view name) {
  emit(op, add_constant(&intern(name)));
}

std::int32_t Unit::add_constant(Value value) {
  code_->constants.push_back(std::move(value));
  return static_cast<std::int32_t>(code_->constants.size() - 1);
}

std::int32_t Unit::add_slot(Str* name) {
  code_->slots.push_back({name});
  return static_cast<std::int32_t>(code_->slots.size() - 1);
}

Label Unit::label() {
  targets_.emplace_back();
  return static_cast<Label>(targets_.size() - 1);
}

void Unit::jump(Op op, Label target_label) {
  target(target_label).height = height_ + stack_effect(op, 0).jumping;
  emit(op, static_cast<std::int32_t>(target_label));
}

void Unit::bind(Label label) {
  Target& bound = target(label);
  bound.instruction = static_cast<std::int32_t>(code_->instructions.size());
  if (bound.height >= 0) {
    set_height(bound.height);
  }
}

void Unit::set_height(int height) {
  height_ = height;
  code_->stack_size = std::max(code_->stack_size, static_cast<std::size_t>(std::max(height, 0)));
}

std::uint32_t Unit::add_region(const Region& region) {
  code_->regions.push_back(region);
  return enter_region(static_cast<std::uint32_t>(code_->regions.size() - 1));
}

std::uint32_t Unit::protect(Label handler, int height) {
  target(handler).height = height + 1;
  return add_region(
      {static_cast<std::int32_t>(handler), height, code_->regions[region_].handled_slot});
}

std::uint32_t Unit::handle_top() {
  Region region = code_->regions[region_];
  region.handled_slot = height_ - 1;
  return add_region(region);
}

std::uint32_t Unit::enter_region(std::uint32_t region) {
  return std::exchange(region_, region);
}

void Unit::finish() {
  for (Instruction& instruction : code_->instructions) {
    if (is_jump(instruction.op)) {
      instruction.argument = target(static_cast<Label>(instruction.argument)).instruction;
    }
  }
  for (Region& region : code_->regions) {
    if (region.handler >= 0) {
      region.handler = target(static_cast<Label>(region.handler)).instruction;
    }
  }
  code_->has_cells = std::any_of(code_->slots.begin(), code_->slots.end(),
                                 [](const Code::Slot& slot) { return slot.is_cell; });
}

}  // namespace stridelab::python
