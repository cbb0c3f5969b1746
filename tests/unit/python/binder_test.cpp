#include <catch2/catch_test_macros.hpp>

#include "tensor/python/bind/def.h"
#include "tensor/python/object/dict.h"
#include "tests/unit/python/script.h"

namespace stridelab::python {
namespace {

struct Sizes {
  std::vector<std::int64_t> values;
};

}  // namespace

template <>
struct Converter<Sizes> {
  using Items = Converter<std::vector<std::int64_t>>;
  static constexpr bool kVariadic = true;
  static const char* name() { return "tuple of ints"; }
  static bool fits(const Value& value) { return Items::fits(value); }
  static Sizes from(const Value& value) { return {Items::from(value)}; }
};

namespace {

struct Box : Object {
  static const NativeClass kClass;

  explicit Box(double weight) : weight(weight) {}

  double weight;
};

void define_box(Type& type) {
  def(type, "__new__(cls, weight=1.5)",
      [](Type& cls, double weight) { return make_as<Box>(cls, weight); });
  def(type, "__add__(self, other)",
      [](Box& self, Box& other) { return make<Box>(self.weight + other.weight); });
  def_property(
      type, "weight", [](Box& self) { return self.weight; },
      [](Box& self, double weight) { self.weight = weight; });
  type.missing_attribute = [](const Value& /*owner*/, std::string_view name) {
    if (name == "volume") {
      not_supported("Box.volume");
    }
    return Value();
  };
}

const NativeClass Box::kClass{.name = "Box", .module = "demo", .define = &define_box};

constexpr KeywordAlias kAliases[] = {{"axis", "dim"}};
constexpr CallStyle kStyle{.aliases = kAliases,
                           .reject = [](const NativeFunction& function, const Arguments& given) {
                             const Overload& overload = function.overloads()[0];
                             const Mismatch mismatch = function.check(overload, given);
                             fail("bad {}", overload.parameters()[mismatch.parameter].name);
                           }};
constexpr std::int64_t kFactor = 3;

void build_demo(Module& module) {
  module.add(type_of<Box>());
  def(module, "describe(x, /, count=2, *, label='a, b', limit=None)",
      [](double x, int count, const std::string& label, std::optional<int> limit) {
        return std::tuple(x, count, label, limit);
      });
  def(module, "kind(value)", [](std::int64_t /*value*/) { return "int"; });
  def(module, "kind(value)", [](std::string_view /*value*/) { return "str"; });
  def(module, "view(size, *, copy=False)", [](const Sizes& size, bool) { return size.values; });
  def(module, "gather(first, *args, **kwargs)",
      [](const Value& /*first*/, std::span<const Value> rest, Dict& keywords) {
        return std::pair(rest.size(), Value(&keywords));
      });
  def(module, "triple(x)", [](const std::int64_t& factor, int x) { return factor * x; }, &kFactor);
  def({module, type_of<Box>(), &kStyle}, "heft(input, dim=0)",
      [](Box& box, int dim) { return box.weight + dim; });
  def(module, "miscounted(a, b)", [](int a) { return a; });
}

struct Demo : Script {
  Demo() {
    interpreter.add_module("demo", &build_demo);
    run("from demo import *");
  }

  std::string show(const std::string& expression) {
    return transcript("print(" + expression + ")");
  }
};

TEST_CASE("a signature gives names, defaults and kinds") {
  Demo demo;
  CHECK(demo.show("describe(1)") == "(1.0, 2, 'a, b', None)\n");
  CHECK(demo.show("describe(1, limit=4, count=3)") == "(1.0, 3, 'a, b', 4)\n");
  CHECK(demo.show("gather(1, 2, 3, args=4)") == "(2, {'args': 4})\n");
  CHECK(demo.show("triple(x=5)") == "15\n");
}

TEST_CASE("a call that does not fit is a TypeError") {
  Demo demo;
  CHECK(demo.show("describe(1, 2, 3)") ==
        "TypeError: describe() takes at most 2 positional arguments (3 given)");
  CHECK(demo.show("describe(1, size=2)") ==
        "TypeError: describe() got an unexpected keyword argument 'size'");
  CHECK(demo.show("describe(1, 2, count=2)") ==
        "TypeError: argument for describe() given by name ('count') and position (2)");
  CHECK(demo.show("describe(1, label=2)") ==
        "TypeError: describe() argument 'label' must be str, not int");
  CHECK(demo.show("describe(1, 2**40)") ==
        "OverflowError: Python int too large to convert to C int");
}

TEST_CASE("overloads are tried in order") {
  CHECK(Demo().show("kind(1), kind('a'), kind(value=True)") == "int str int\n");
}

TEST_CASE("a variadic converter takes separate arguments or one sequence") {
  Demo demo;
  CHECK(demo.show("view(2, 3), view((2, 3)), view(6), view([]), view(size=[1], copy=True)") ==
        "[2, 3] [2, 3] [6] [] [1]\n");
  CHECK(demo.show("view(2, 'a')").starts_with("TypeError"));
}

TEST_CASE("a style adds aliases and wording to a function and its method") {
  Demo demo;
  CHECK(demo.show("heft(Box(), axis=1), Box(2).heft(dim=2)") == "2.5 4.0\n");
  CHECK(demo.show("Box().heft(axis=1, dim=1)") == "RuntimeError: bad dim");
}

TEST_CASE("an operator declines when no overload fits") {
  Demo demo;
  CHECK(demo.show("(Box(1) + Box(2)).weight") == "3.0\n");
  CHECK(demo.show("Box() + 1") ==
        "TypeError: unsupported operand type(s) for +: 'demo.Box' and 'int'");
}

TEST_CASE("a Python class can extend a native type") {
  CHECK(Demo().transcript("class Crate(Box): pass\n"
                          "c = Crate(4); c.label = 'x'; c.weight += 1\n"
                          "print(type(c).__name__, c.heft(), vars(c))") ==
        "Crate 5.0 {'label': 'x'}\n");
}

TEST_CASE("a real attribute that we lack differs from one that does not exist") {
  Demo demo;
  CHECK(demo.show("hasattr(Box(), 'colour')") == "False\n");
  CHECK(demo.run("hasattr(Box(), 'volume')").status == 3);
  CHECK(demo.run("class Crate(Box): pass\nCrate().volume = 1").status == 3);
}

TEST_CASE("a slip in a binding cannot be caught") {
  Demo demo;
  demo.run("try: miscounted(1, 2)\nexcept BaseException: pass");
  CHECK(demo.err.starts_with("stridelab: internal error: the signature miscounted(a, b)"));
}

}  // namespace
}  // namespace stridelab::python
