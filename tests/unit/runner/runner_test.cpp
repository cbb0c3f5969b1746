#include "tensor/runner/runner.h"

#include <string>
#include <utility>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace stridelab {
namespace {

using Catch::Matchers::ContainsSubstring;
using Ending = RunResult::Ending;

struct Output {
  std::string out;
  std::string err;

  RunCallbacks callbacks() {
    return {.write_stdout = [this](std::string_view text) { out += text; },
            .write_stderr = [this](std::string_view text) { err += text; }};
  }
};

struct Run : Output {
  explicit Run(std::string source, RunOptions options = {})
      : result(Runner(std::move(source), "a.py", std::move(options), callbacks()).run_to_end()) {}

  RunResult result;
};

TEST_CASE("an uncaught exception gives status 1 and its place") {
  const Run run("print('before')\nx = 1 // 0\n");
  CHECK(run.out == "before\n");
  CHECK_THAT(run.err, ContainsSubstring("File \"a.py\", line 2"));
  CHECK(run.result.ending == Ending::Uncaught);
  CHECK(run.result.status == 1);
  CHECK(run.result.error_type == "ZeroDivisionError");
  CHECK(run.result.span.line == 2);
  CHECK(run.result.span.column == 5);
}

TEST_CASE("a syntax error runs nothing") {
  const Run run("print('before')\nx = = 1\n");
  CHECK(run.out.empty());
  CHECK(run.result.error_type == "SyntaxError");
  CHECK(run.result.span.line == 2);
}

TEST_CASE("Stop ends an endless loop and keeps what has run") {
  Output output;
  Runner runner("import torch\nx = torch.zeros(2)\nprint('started')\nwhile True: x += 1\n", "a.py",
                {.record_trace = true}, output.callbacks());
  while (runner.trace().dropped_statements == 0) {
    REQUIRE(runner.run_slice(100));
  }
  runner.stop();
  CHECK_FALSE(runner.run_slice());
  CHECK(runner.result().ending == Ending::Stopped);
  CHECK(output.out == "started\n");
  CHECK(runner.trace().statements.front().span.line == 2);
  CHECK(runner.trace().statements.back().span.line == 4);
}

TEST_CASE("should_stop is heard inside a native loop") {
  Runner runner("sum(iter(int, 1))", "a.py", {}, {.should_stop = [] { return true; }});
  CHECK(runner.run_to_end().ending == Ending::Stopped);
}

TEST_CASE("one run leaves nothing to the next") {
  const Run first("import torch\ntorch.set_default_dtype(torch.float64)\ntorch.mark = 1\n");
  REQUIRE(first.result.status == 0);
  const Run second("import torch\nprint(torch.ones(1).dtype, 'mark' in dir(torch))\n");
  CHECK(second.out == "torch.float32 False\n");
}

TEST_CASE("the memory limit counts live tensors, and a script cannot catch it") {
  const Run run(R"(import torch
for _ in range(10):
    torch.zeros(200)
print('fits')
try:
    torch.zeros(2000)
except BaseException:
    print('caught')
)",
                {.memory_limit = 4000});
  CHECK(run.out == "fits\n");
  CHECK(run.result.ending == Ending::Limit);
  CHECK(run.result.status == 4);
}

TEST_CASE("the GPU is offered only when pretending") {
  const std::string source = "import torch\nprint(torch.cuda.is_available())\n";
  CHECK(Run(source).out == "False\n");
  CHECK(Run(source, {.pretend_cuda = true}).out == "True\n");
}

TEST_CASE("a warning of the tensor core becomes a Python warning") {
  const Run run("import torch\ntorch.add(torch.ones(2), 1, out=torch.ones(3))\n");
  CHECK(run.out.empty());
  CHECK_THAT(run.err, ContainsSubstring("a.py:2: UserWarning: An output with one or more"));
}

}  // namespace
}  // namespace stridelab
