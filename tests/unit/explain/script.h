#pragma once

// Writes traces by hand, as the recorder would for a script with one operation on each line.

#include <algorithm>
#include <string>
#include <vector>

#include "tensor/rules/broadcast.h"
#include "tensor/rules/reshape.h"
#include "tensor/rules/scalar.h"
#include "tensor/trace/trace.h"

namespace stridelab::testing {

class Script {
 public:
  trace::Trace trace;

  // A new storage that holds `values` as int64, under a contiguous tensor.
  int tensor(const Dims& shape, const std::vector<int64_t>& values) {
    trace::Snapshot snapshot{.storage = next_id_, .byte_count = product(shape) * kCellBytes};
    snapshot.bytes.resize(values.size() * kCellBytes);
    for (size_t cell = 0; cell < values.size(); ++cell) {
      store_scalar(&snapshot.bytes[cell * kCellBytes], Dtype::Int64, values[cell]);
    }
    trace.snapshots.push_back(std::move(snapshot));
    return add({next_id_++, last(trace.snapshots), contiguous_layout(shape), Dtype::Int64});
  }

  // 0, step, 2 * step and so on. As in a real trace, only the start of a large storage is kept.
  int arange(const Dims& shape, int64_t step = 1) {
    std::vector<int64_t> values;
    for (int64_t cell = 0; cell < std::min<int64_t>(product(shape), 1024); ++cell) {
      values.push_back(cell * step);
    }
    return tensor(shape, values);
  }

  int view(int base, const Layout& layout) {
    trace::TensorState view = state(base);
    view.id = next_id_++;
    view.layout = layout;
    return add(view);
  }

  // The same tensor after `value` has been written to one position of its storage.
  int after_write(int tensor, int64_t position, int64_t value) {
    trace::Snapshot changed = snapshot(tensor);
    ++changed.write;
    store_scalar(&changed.bytes[static_cast<size_t>(position * kCellBytes)], Dtype::Int64, value);
    trace.snapshots.push_back(std::move(changed));
    trace::TensorState later = state(tensor);
    later.snapshot = last(trace.snapshots);
    return add(later);
  }

  trace::TensorState& state(int tensor) { return trace.tensors[static_cast<size_t>(tensor)]; }
  trace::Snapshot& snapshot(int tensor) {
    return trace.snapshots[static_cast<size_t>(state(tensor).snapshot)];
  }

  // Adds the next line. With a name, its first result is assigned to that variable.
  trace::Statement& line(const std::string& name, trace::Operation operation) {
    if (!name.empty()) {
      std::erase_if(live_, [&](const trace::Variable& old) { return old.name == name; });
      live_.push_back({name, operation.results.front()});
    }
    ++line_;
    operation.span = {line_, 1, line_, 2};
    trace.statements.push_back({operation.span, 0, {operation}, live_});
    return trace.statements.back();
  }

  int create(const std::string& name, int tensor) {
    line(name, {.name = "arange", .text = "torch.arange(n)", .results = {tensor}});
    return tensor;
  }

  int derive(const std::string& name, const std::string& method, const std::string& source,
             int result) {
    line(name, {.name = method,
                .text = source + "." + method + "()",
                .operands = {operand(source)},
                .results = {result}});
    return result;
  }

  trace::Operand operand(const std::string& name) const {
    const auto variable =
        std::find_if(live_.begin(), live_.end(),
                     [&](const trace::Variable& known) { return known.name == name; });
    return {name, variable->tensor};
  }

 private:
  static constexpr int64_t kCellBytes = 8;

  static int last(const auto& list) { return static_cast<int>(list.size()) - 1; }

  int add(trace::TensorState state) {
    trace.tensors.push_back(std::move(state));
    return last(trace.tensors);
  }

  std::vector<trace::Variable> live_;
  int64_t next_id_ = 0;
  int line_ = 0;
};

// 1  a = torch.arange(6).view(2, 3)
// 2  b = a.t()
// 3  b.view(6), caught
// 4  r = b.reshape(6)
// 5  a[1, 0] = 100
inline trace::Trace transpose_lesson() {
  Script script;
  const int a = script.create("a", script.arange({2, 3}));
  script.derive("b", "t", "a", script.view(a, {{3, 2}, {1, 3}}));
  trace::Operation reshaping{
      .name = "view",
      .text = "b.view(6)",
      .rule = trace::Rule::View,
      .requested_shape = {6},
      .operands = {script.operand("b")},
      .error = trace::ErrorRecord{"RuntimeError", std::string(kViewError), true}};
  script.line("", reshaping);
  reshaping.name = "reshape";
  reshaping.text = "b.reshape(6)";
  reshaping.rule = trace::Rule::Reshape;
  reshaping.results = {script.tensor({6}, {0, 3, 1, 4, 2, 5})};
  reshaping.error.reset();
  script.line("r", reshaping);
  script.line("", {.name = "setitem",
                   .text = "a[1, 0] = 100",
                   .operands = {script.operand("a")},
                   .writes = {script.view(script.after_write(a, 3, 100), {{}, {}, 3})}});
  return script.trace;
}

// Line 3 is `out = a + b`, where a counts in ones and b in hundreds. It fails if it must.
inline trace::Trace sum_lesson(const Dims& left, const Dims& right) {
  Script script;
  script.create("a", script.arange(left));
  script.create("b", script.arange(right, 100));
  trace::Operation sum{.name = "add",
                       .text = "a + b",
                       .rule = trace::Rule::Broadcast,
                       .operands = {script.operand("a"), script.operand("b")}};
  const BroadcastPlan plan = plan_broadcast(left, right);
  if (plan.error) {
    sum.error = trace::ErrorRecord{"RuntimeError", *plan.error};
    script.line("", sum);
    return script.trace;
  }
  std::vector<int64_t> sums;
  for (int64_t cell = 0; cell < std::min<int64_t>(product(plan.result), 1024); ++cell) {
    const auto source = [&](const Dims& shape) {
      return storage_position(contiguous_layout(shape),
                              source_index(shape, unravel(cell, plan.result)));
    };
    sums.push_back(source(left) + 100 * source(right));
  }
  sum.results = {script.tensor(plan.result, sums)};
  script.line("out", sum);
  return script.trace;
}

}  // namespace stridelab::testing
