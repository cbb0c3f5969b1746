#include <string>

#include <catch2/catch_test_macros.hpp>

#include "tensor/python/bind/def.h"
#include "tests/unit/python/script.h"

namespace stridelab::python {
namespace {

struct Grid : Object {
  static const NativeClass kClass;
};

void define_grid(Type& type) {
  def(type, "__new__(cls)", [](Type& cls) { return make_as<Grid>(cls); });
  def(type, "__rmul__(self, other)", [](Grid& /*self*/, int /*other*/) { return make<Grid>(); });
  def(type, "__setitem__(self, key, value)", [](Grid&, const Value&, const Value&) {});
  def(type, "view(self, rows, *, columns=1)", [](Grid& self, int rows, int /*columns*/) {
    if (rows < 0) {
      fail("negative rows");
    }
    return Value(&self);
  });
  def_property(type, "T", [](Grid& /*self*/) { return make<Grid>(); });
}

const NativeClass Grid::kClass{.name = "Grid", .define = &define_grid};

constexpr EmbeddedModule kLibrary[] = {{"grids", "def flatten(grid): return grid.view(1)\n"}};

// Writes down the calls on a Grid, and separately all that concerns statements.
struct Diary : Observer {
  void before_call(const NativeCall& call) override {
    if (call.function.owner() != &type_of<Grid>()) {
      return;
    }
    const Site site = Interpreter::current().current_site();
    calls += text("{}:{} {}", site.span.line, site.span.column, call.function.name());
    for (const std::string_view source : site.texts_of(call.arguments)) {
      calls += text(" [{}]", source);
    }
    calls += site.in_library ? " in library\n" : "\n";
  }
  void call_failed(const NativeCall& /*call*/, Exception* error) override {
    calls += text("failed: {}\n", error->type().name());
  }
  void exception_caught(Exception& /*error*/) override { calls += "caught\n"; }

  void statement(const SourceSpan& span, int depth) override {
    events += text("line {} depth {}\n", span.line, depth);
  }
  void stored(std::string_view name, const Value& /*value*/) override {
    events += text("stored {}\n", name);
  }
  void discarded(const Value& /*value*/) override { events += "discarded\n"; }
  void leaving(int depth) override {
    events += text("leaving {} with {} locals\n", depth, Interpreter::current().locals().size());
  }

  std::string calls;
  std::string events;
};

void watch(Diary& diary, const std::string& source) {
  Script script;
  script.interpreter.add_module("grids", [](Module& module) { module.add(type_of<Grid>()); });
  script.interpreter.add_modules(kLibrary);
  script.run("from grids import *\ng = Grid()");
  script.interpreter.set_observer(&diary);
  REQUIRE(script.run(source).status == 0);
}

TEST_CASE("an observer sees native calls with the text of their operands") {
  Diary diary;
  watch(diary,
        "h = (1 + 1) * g.T\n"
        "h[1:] = g.view(2, columns=h is g)\n"
        "flatten(h)\n"
        "try: g.view(-1)\n"
        "except RuntimeError: pass\n");
  CHECK(diary.calls ==
        "1:14 T [g]\n"
        "1:4 __rmul__ [g.T] [1 + 1]\n"
        "2:8 view [g] [2] [h is g]\n"
        "2:0 __setitem__ [h] [1:] [g.view(2, columns=h is g)]\n"
        "3:0 view [h] [] in library\n"
        "4:5 view [g] [-1]\n"
        "failed: RuntimeError\n"
        "caught\n");
}

TEST_CASE("an observer sees statements, stores and frames") {
  Diary diary;
  watch(diary,
        "def f(a):\n"
        "    f.b = c = a\n"
        "for i in [0]:\n"
        "    f(i)\n");
  CHECK(diary.events ==
        "line 1 depth 0\nstored f\n"
        "line 3 depth 0\nstored i\n"
        "line 4 depth 0\n"
        "line 2 depth 1\nstored f.b\nstored c\nleaving 1 with 2 locals\n"
        "discarded\n"
        "line 3 depth 0\n"
        "leaving 0 with 0 locals\n");
}

}  // namespace
}  // namespace stridelab::python
