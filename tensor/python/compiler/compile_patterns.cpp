#include <algorithm>

#include "tensor/base/text.h"
#include "tensor/python/compiler/compiler.h"
#include "tensor/python/object/sequences.h"

namespace stridelab::python {

using ast::PatternKind;

// Moves the top of the stack to a slot of its own.
std::int32_t Compiler::store_temporary() {
  const std::int32_t slot = unit().add_slot();
  unit().emit(Op::StoreLocal, slot);
  return slot;
}

void Compiler::match_statement(const ast::Match& node) {
  const Label end = unit().label();
  expression(*node.operands[0]);
  const std::int32_t subject = store_temporary();
  for (const ast::Match::Case& option : node.cases) {
    const ast::Pattern& top = *option.pattern;
    if (top.kind == PatternKind::Capture && top.items.empty() && option.guard == nullptr &&
        &option != &node.cases.back()) {
      const std::string culprit =
          top.name.empty() ? "wildcard" : text("name capture '{}'", top.name);
      syntax_error(top.span, text("{} makes remaining patterns unreachable", culprit));
    }
    const Label failure = unit().label();
    unit().emit(Op::LoadLocal, subject);
    pattern(top, failure);
    if (option.guard != nullptr) {
      branch(*option.guard, false, failure);
    }
    block(option.body);
    unit().jump(Op::Jump, end);
    unit().bind(failure);
  }
  unit().bind(end);
}

// Consumes the subject on top of the stack, whether it matches or not.
void Compiler::pattern(const ast::Pattern& node, Label failure) {
  if (node.kind == PatternKind::Value) {
    const ast::ExprKind kind = node.value->kind;
    expression(*node.value);
    if (kind == ast::ExprKind::None || kind == ast::ExprKind::True ||
        kind == ast::ExprKind::False) {
      unit().emit(Op::Is);
    } else {
      unit().emit(Op::Compare, static_cast<int>(CompareOp::Equal));
    }
    unit().jump(Op::JumpIfFalse, failure);
  } else if (node.kind == PatternKind::Or) {
    alternatives(node, failure);
  } else if (node.kind != PatternKind::Capture && node.kind != PatternKind::Star) {
    destructure(node, failure);
  } else if (node.name.empty()) {
    unit().emit(Op::Pop);
  } else {
    if (!node.items.empty()) {
      const std::int32_t subject = store_temporary();
      unit().emit(Op::LoadLocal, subject);
      pattern(*node.items[0], failure);
      unit().emit(Op::LoadLocal, subject);
    }
    store_name(node.name);
  }
}

void Compiler::alternatives(const ast::Pattern& node, Label failure) {
  const std::int32_t subject = store_temporary();
  const Label success = unit().label();
  for (const ast::Pattern* option : node.items) {
    const Label next = unit().label();
    unit().emit(Op::LoadLocal, subject);
    pattern(*option, next);
    unit().jump(Op::Jump, success);
    unit().bind(next);
  }
  unit().jump(Op::Jump, failure);
  unit().bind(success);
}

// Takes a sequence, a mapping or an instance apart, and matches the parts.
void Compiler::destructure(const ast::Pattern& node, Label failure) {
  const std::int64_t count = std::ssize(node.items);
  if (node.kind == PatternKind::Sequence) {
    const auto star = std::find_if(node.items.begin(), node.items.end(), [](const auto* item) {
      return item->kind == PatternKind::Star;
    });
    unit().emit_constant(Value::integer(star - node.items.begin()));
    unit().emit(Op::MatchSequence, count);
  } else if (node.kind == PatternKind::Mapping) {
    for (const ast::Expr* key : node.keys) {
      expression(*key);
    }
    unit().emit(Op::BuildTuple, count);
    unit().emit(Op::MatchMapping, node.name.empty() ? 0 : 1);
  } else {
    expression(*node.value);
    std::vector<Value> names;
    for (const std::string& attribute : node.attributes) {
      names.emplace_back(&intern(attribute));
    }
    unit().at(node.span);
    unit().emit_constant(python::make_tuple(names));
    unit().emit(Op::MatchClass, count - std::ssize(names));
  }
  const std::int32_t parts = store_temporary();
  unit().emit(Op::LoadLocal, parts);
  unit().emit_constant(Value::boolean(false));
  unit().emit(Op::Is);
  unit().jump(Op::JumpIfTrue, failure);
  const auto load_part = [&](std::int64_t index) {
    unit().emit(Op::LoadLocal, parts);
    unit().emit_constant(Value::integer(index));
    unit().emit(Op::LoadItem);
  };
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    load_part(static_cast<std::int64_t>(index));
    pattern(*node.items[index], failure);
  }
  if (!node.name.empty()) {
    load_part(count);
    store_name(node.name);
  }
}

}  // namespace stridelab::python
