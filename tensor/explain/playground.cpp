#include "tensor/explain/playground.h"

#include <array>

#include "tensor/base/error.h"
#include "tensor/explain/playground_code.h"
#include "tensor/explain/playground_diagram.h"
#include "tensor/explain/shape_scanner.h"
#include "tensor/explain/shape_steps.h"

namespace stridelab::explain {
namespace {

// Leaves room to multiply any stride by its size and by an element's bytes.
constexpr double kFurthestPosition = 1e17;

bool is_reshaping(ShapeOperation operation) {
  return operation == ShapeOperation::View || operation == ShapeOperation::Reshape;
}

Dims read_shape(std::string_view field) {
  ShapeScanner scanner(field);
  if (scanner.at_end()) {
    scanner.refuse("input.empty");
  }
  scanner.accept("torch.Size");
  const bool bracketed = scanner.at_bracket();
  const Dims shape = scanner.bracketed_numbers();
  if (!bracketed && !scanner.at_end()) {
    scanner.refuse("input.number");
  }
  scanner.expect_end();
  return shape;
}

Dims read_strides(std::string_view field, const Dims& shape) {
  const Dims strides = read_shape(field);
  if (strides.size() != shape.size()) {
    throw Unreadable{{"input.stride_count", {{"count", shape.size()}}}};
  }
  double furthest = 0;
  for (int64_t axis = 0; axis < shape.size(); ++axis) {
    if (strides[axis] < 0) {
      throw Unreadable{{"input.stride_negative"}};
    }
    furthest += static_cast<double>(strides[axis]) * static_cast<double>(shape[axis]);
  }
  if (furthest > kFurthestPosition) {
    throw Unreadable{{"input.too_large"}};
  }
  return strides;
}

void swap_last_two(Dims& dims) {
  std::swap(dims[dims.size() - 2], dims.back());
}

std::optional<ShapeProblem> read_form(const PlaygroundInput& input, const Catalogue& catalogue,
                                      PlaygroundReport& report) {
  ShapeProblem problem{.operation = input.operation, .dtype = input.dtype};
  const auto read_field = [&](std::string& error, const auto& read) {
    try {
      read();
    } catch (const Unreadable& mistake) {
      error = catalogue.plain(mistake.reason);
    }
  };
  read_field(report.left_error, [&] { problem.left = read_shape(input.left); });
  read_field(report.right_error, [&] { problem.right = read_shape(input.right); });
  if (is_reshaping(input.operation) && report.left_error.empty()) {
    problem.transposed = input.not_contiguous && problem.left.size() > 1;
    Dims shape = problem.left;
    if (problem.transposed) {
      swap_last_two(shape);
    }
    if (!ShapeScanner(input.strides).at_end()) {
      read_field(report.strides_error,
                 [&] { problem.strides = read_strides(input.strides, shape); });
    }
  }
  const bool readable =
      report.left_error.empty() && report.right_error.empty() && report.strides_error.empty();
  return readable ? std::optional(problem) : std::nullopt;
}

std::string title_of(const ShapeProblem& problem) {
  const std::string left = tuple_text(problem.left);
  if (!is_reshaping(problem.operation)) {
    return text("{} {} {}", left, problem.operation == ShapeOperation::Matmul ? "@" : "+",
                tuple_text(problem.right));
  }
  return text("{}{}.{}({})", left, problem.transposed ? ".mT" : "",
              problem.operation == ShapeOperation::View ? "view" : "reshape",
              problem.right.empty() ? "()" : joined(problem.right, ", "));
}

Diagram diagram_of(const ShapeProblem& problem, PlaygroundReport& report) {
  Layout left = new_layout(problem.left, problem.dtype);
  if (!is_reshaping(problem.operation)) {
    return shape_operation_diagram(problem.operation, left,
                                   new_layout(problem.right, problem.dtype), problem.dtype);
  }
  Paragraph opening;
  if (problem.transposed) {
    swap_last_two(left.shape);
    swap_last_two(left.strides);
    opening.push_back({"reshape.transposed", {{"shape", problem.left}}});
  }
  left.strides = problem.strides.value_or(left.strides);
  report.strides = joined(left.strides, ", ");
  return shape_operation_diagram(problem.operation, left, {problem.right}, problem.dtype,
                                 std::move(opening));
}

Diagram impossible_tensor(ShapeOperation operation, const Error& error) {
  constexpr std::array kKinds{DiagramKind::Broadcast, DiagramKind::Matmul, DiagramKind::View,
                              DiagramKind::Reshape};
  Diagram diagram{.kind = kKinds.at(static_cast<size_t>(operation)),
                  .effect = Effect::Error,
                  .error = trace::ErrorRecord{"RuntimeError", error.message()}};
  diagram.add_step({.shows_error = true}, {Message("shape.impossible")});
  return diagram;
}

}  // namespace

Diagram shape_operation_diagram(ShapeOperation operation, const Layout& left, const Layout& right,
                                Dtype dtype, Paragraph opening) {
  if (is_reshaping(operation)) {
    return reshape_diagram({.input = {.name = "x", .layout = left, .dtype = dtype},
                            .requested = right.shape,
                            .may_copy = operation == ShapeOperation::Reshape,
                            .result = {.name = "out", .dtype = dtype},
                            .opening = std::move(opening)});
  }
  const BinaryCase operands{.left = {.name = "a", .layout = left, .dtype = dtype},
                            .right = {.name = "b", .layout = right, .dtype = dtype},
                            .result = {.name = "out", .dtype = dtype, .content = Content::Blank},
                            .symbol = "+"};
  return operation == ShapeOperation::Matmul ? matmul_diagram(operands)
                                             : broadcast_diagram(operands);
}

const Layout& result_layout(const Diagram& diagram) {
  return diagram.stages.back().figures.at(2).layout;
}

PlaygroundOutcome run_playground(const PlaygroundInput& input, const Catalogue& catalogue) {
  PlaygroundReport report;
  const std::optional<ShapeProblem> problem = read_form(input, catalogue, report);
  if (!problem) {
    return {report};
  }
  Diagram diagram;
  try {
    diagram = diagram_of(*problem, report);
  } catch (const Error& error) {
    diagram = impossible_tensor(input.operation, error);
  }
  if (is_reshaping(input.operation) && input.not_contiguous && !problem->transposed) {
    diagram.caution = {Message("reshape.nothing_to_transpose")};
  }
  diagram.code = title_of(*problem);
  diagram.opening_step = diagram.steps.size() - 1;
  report.failed = diagram.error.has_value();
  report.result =
      diagram.error ? error_text(*diagram.error) : tuple_text(result_layout(diagram).shape);
  report.caution = catalogue.plain(diagram.caution);
  report.code = code_for(*problem);
  return {std::move(report), std::move(diagram)};
}

std::vector<Preset> playground_presets(const Catalogue& catalogue) {
  struct Entry {
    std::string_view key;
    ShapeOperation operation;
    std::string_view left;
    std::string_view right;
    bool not_contiguous = false;
  };
  using enum ShapeOperation;
  static constexpr std::array<Entry, 19> kEntries{{
      {"preset.both-stretch", Broadcast, "3, 1, 4", "2, 4"},
      {"preset.four-axes", Broadcast, "8, 1, 6, 1", "7, 1, 5"},
      {"preset.bias", Broadcast, "32, 10, 16", "16"},
      {"preset.channels", Broadcast, "8, 3, 32, 32", "3, 1, 1"},
      {"preset.channels-wrong", Broadcast, "8, 3, 32, 32", "3"},
      {"preset.row-means", Broadcast, "4, 5", "4"},
      {"preset.column-trap", Broadcast, "64", "64, 1"},
      {"preset.huge", Broadcast, "100000, 100000", "100000"},
      {"preset.layer", Matmul, "64, 784", "784, 10"},
      {"preset.layer-wrong", Matmul, "64, 784", "128, 10"},
      {"preset.tokens", Matmul, "32, 10, 16", "16, 8"},
      {"preset.batches", Matmul, "2, 1, 3, 4", "5, 4, 6"},
      {"preset.vector", Matmul, "3, 5, 4", "4"},
      {"preset.flatten", View, "4, 3, 28, 28", "4, -1"},
      {"preset.wrong-count", View, "32, 3, 28, 28", "32, 100"},
      {"preset.transposed-view", View, "2, 3", "6", true},
      {"preset.transposed-images", View, "4, 3, 28, 28", "4, -1", true},
      {"preset.transposed-reshape", Reshape, "2, 3", "6", true},
      {"preset.split", Reshape, "12", "3, -1"},
  }};
  std::vector<Preset> presets;
  presets.reserve(kEntries.size());
  for (const Entry& entry : kEntries) {
    presets.push_back({std::string(entry.key.substr(entry.key.find('.') + 1)),
                       catalogue.plain(Message(entry.key)),
                       {entry.operation, std::string(entry.left), std::string(entry.right),
                        entry.not_contiguous}});
  }
  return presets;
}

}  // namespace stridelab::explain
