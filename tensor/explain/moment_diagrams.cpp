#include "tensor/explain/moment_diagrams.h"

#include <array>

#include "tensor/explain/cast.h"
#include "tensor/explain/shape_steps.h"
#include "tensor/explain/storage_steps.h"

namespace stridelab::explain {
namespace {

std::string_view symbol_of(std::string_view function) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 33> kSymbols{{
      {"add", "+"},         {"sub", "−"},        {"subtract", "−"},    {"mul", "×"},
      {"multiply", "×"},    {"div", "/"},        {"divide", "/"},      {"true_divide", "/"},
      {"pow", "**"},        {"power", "**"},     {"remainder", "%"},   {"floor_divide", "//"},
      {"eq", "=="},         {"equal", "=="},     {"ne", "!="},         {"not_equal", "!="},
      {"lt", "<"},          {"less", "<"},       {"le", "<="},         {"less_equal", "<="},
      {"gt", ">"},          {"greater", ">"},    {"ge", ">="},         {"greater_equal", ">="},
      {"bitwise_and", "&"}, {"bitwise_or", "|"}, {"bitwise_xor", "^"}, {"and", "&"},
      {"or", "|"},          {"xor", "^"},        {"mod", "%"},         {"copy", "="},
      {"setitem", "="},
  }};
  for (const auto& [name, symbol] : kSymbols) {
    if (name == function) {
      return symbol;
    }
  }
  return "";
}

Operator operator_of(const trace::Operation& operation) {
  Operator arithmetic{.function = operation.name};
  if (arithmetic.function.ends_with('_')) {
    arithmetic.function.pop_back();
  }
  // With these arguments the plain operator would be the wrong arithmetic.
  const bool modified = operation.text.find("alpha") != std::string::npos ||
                        operation.text.find("rounding_mode") != std::string::npos;
  if (!modified) {
    arithmetic.symbol = symbol_of(arithmetic.function);
  }
  return arithmetic;
}

// An operand with the values that it had before the operation.
Figure operand_figure(const trace::Trace& trace, const trace::Operation& operation,
                      const Cast& cast, size_t place) {
  const trace::Operand& operand = operation.operands[place];
  if (operand.tensor == kNone) {
    return {.name = short_name(operand.name, operand.number),
            .content = Content::Number,
            .number = operand.number};
  }
  const Figure& named = cast.figure(cast.operands[place]);
  Figure figure = figure_of(trace, operand.tensor, named.name);
  figure.caption = named.caption;
  return figure;
}

Figure result_figure(const trace::Trace& trace, const trace::Operation& operation,
                     const Cast& cast) {
  if (operation.results.empty()) {
    return {.name = "out", .content = Content::Blank};
  }
  return figure_of(trace, operation.results.front(), cast.figure(cast.results.front()).name);
}

std::optional<Diagram> binary_diagram(const trace::Trace& trace, const trace::Operation& operation,
                                      const Cast& cast) {
  BinaryCase operands{.left = operand_figure(trace, operation, cast, 0),
                      .right = operand_figure(trace, operation, cast, 1),
                      .result = result_figure(trace, operation, cast),
                      .arithmetic = operator_of(operation),
                      .in_place = operation.name.ends_with('_'),
                      .error = operation.error};
  if (operands.result.name == operands.left.name) {
    operands.left.name = "old_" + operands.left.name;
  }
  Diagram diagram = operation.rule == trace::Rule::Matmul ? matmul_diagram(operands)
                                                          : broadcast_diagram(operands);
  if (diagram.effect != Effect::Error) {
    const Stage& last = diagram.stages.back();
    const bool is_the_rules_result =
        !operation.results.empty() &&
        (operation.rule == trace::Rule::Matmul ||
         last.figures.front().layout.shape == last.figures.back().layout.shape);
    if (!is_the_rules_result) {
      return std::nullopt;
    }
    add_result_walk(diagram);
  }
  return diagram;
}

std::optional<Diagram> shape_diagram(const trace::Trace& trace, const Moment& moment) {
  const trace::Operation& operation = *moment.operation;
  const Cast cast = cast_of(trace, moment);
  if (operation.rule == trace::Rule::Broadcast || operation.rule == trace::Rule::Matmul) {
    return operation.operands.size() == 2 ? binary_diagram(trace, operation, cast) : std::nullopt;
  }
  if (operation.operands.empty() || operation.operands[0].tensor == kNone) {
    return std::nullopt;
  }
  Diagram diagram = reshape_diagram({.input = operand_figure(trace, operation, cast, 0),
                                     .requested = operation.requested_shape,
                                     .may_copy = operation.rule == trace::Rule::Reshape,
                                     .result = result_figure(trace, operation, cast),
                                     .error = operation.error});
  const bool copied = effect_of(trace, moment) == Effect::Copy;
  return copied == (diagram.effect == Effect::Copy) ? std::optional(diagram) : std::nullopt;
}

bool tells_more(const Diagram& shapes, const Diagram& storage) {
  if (shapes.kind == DiagramKind::View || shapes.kind == DiagramKind::Reshape) {
    return shapes.effect == Effect::Error && !storage.stages.front().conflict;
  }
  if (storage.effect == Effect::Write) {
    const Dims& right = shapes.operands.empty() ? Dims{} : shapes.operands[1].layout.shape;
    return !right.empty() && right != shapes.operands[0].layout.shape;
  }
  return true;
}

}  // namespace

std::vector<Diagram> diagrams_of(const trace::Trace& trace, const Moment& moment, int followed) {
  std::vector<Diagram> diagrams;
  diagrams.push_back(storage_diagram(trace, moment, followed));
  const trace::Operation* operation = moment.operation;
  if (operation != nullptr && operation->rule != trace::Rule::None) {
    // An error that the shape rule does not account for, such as a wrong dtype, has no steps.
    std::optional<Diagram> shapes = shape_diagram(trace, moment);
    if (shapes && (shapes->effect == Effect::Error) == operation->error.has_value()) {
      const bool first = tells_more(*shapes, diagrams.front());
      diagrams.insert(first ? diagrams.begin() : diagrams.end(), std::move(*shapes));
    }
  }
  for (Diagram& diagram : diagrams) {
    diagram.code =
        operation != nullptr ? operation->text : newly_named(trace, *moment.statement).name;
    diagram.effect = effect_of(trace, moment);
  }
  return diagrams;
}

}  // namespace stridelab::explain
