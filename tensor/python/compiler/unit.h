#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tensor/python/compiler/code.h"

namespace stridelab::python {

enum class Label : std::int32_t {};

// Assembles one Code object: it tracks the stack height and resolves labels.
class Unit {
 public:
  Unit(Ref<Code> code, Unit* parent);

  Code& code() const { return *code_; }
  Unit* parent() const { return parent_; }

  // Sets the place of the instructions that follow. The reference lasts until the next call.
  Location& at(Span span);
  std::size_t emit(Op op, std::int64_t argument = 0);
  void emit_constant(Value value);
  void emit_name(Op op, std::string_view name);
  std::int32_t add_constant(Value value);
  std::int32_t add_slot(Str* name = nullptr);

  Label label();
  void jump(Op op, Label target);
  void bind(Label label);

  // Code after a jump, a return or a raise is unreachable, so its height must be stated.
  int height() const { return height_; }
  void set_height(int height);

  // These start a region and return the one that it replaces.
  // Exceptions go to `handler`, with the stack cut to `height` and the exception on top.
  std::uint32_t protect(Label handler, int height);
  // The value on top of the stack is the exception being handled.
  std::uint32_t handle_top();
  std::uint32_t enter_region(std::uint32_t region);
  std::uint32_t region() const { return region_; }

  void finish();

 private:
  struct Target {
    std::int32_t instruction = -1;
    int height = -1;
  };

  Target& target(Label label) { return targets_[static_cast<std::size_t>(label)]; }
  std::uint32_t add_region(const Region& region);

  Ref<Code> code_;
  Unit* parent_;
  std::vector<Target> targets_;
  std::uint32_t region_ = 0;
  int height_ = 0;
  bool location_used_ = false;
};

}  // namespace stridelab::python
