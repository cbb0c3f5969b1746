#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tensor/python/object/str.h"
#include "tensor/python/object/value.h"

// What Python's operators and generic built-ins do, for any value. Each may run Python code, and
// raises as CPython does.
namespace stridelab::python {

// Calls

struct Keyword {
  Ref<Str> name;
  Value value;
};

// A view of one call's arguments, valid during the call.
struct Arguments {
  std::span<const Value> positional;
  std::span<const Keyword> keywords;
};

Value call(const Value& callable, const Arguments& arguments);
Value call(const Value& callable, std::initializer_list<Value> positional = {});
// Calls with `first` in front of the other arguments.
Value call_with_self(const Value& callable, const Value& first, const Arguments& arguments);
// `callable(*positional, **keywords)`.
Value call(const Value& callable, std::span<const Value> positional, const Dict& keywords);
Value call_method(const Value& self, std::string_view name,
                  std::initializer_list<Value> positional = {});
// Calls a method found on the type, as Python does for `__round__`; empty if the type lacks it.
Value call_special(const Value& self, std::string_view name,
                   std::initializer_list<Value> positional = {});
bool has_special(const Value& self, std::string_view name);
bool is_callable(const Value& value);

// Attributes

Value get_attribute(const Value& owner, std::string_view name);
Value get_attribute(const Value& owner, Str& name);
// Empty instead of raising AttributeError.
Value find_attribute(const Value& owner, std::string_view name);
void set_attribute(const Value& owner, std::string_view name, const Value& value);
void set_attribute(const Value& owner, Str& name, const Value& value);
void delete_attribute(const Value& owner, std::string_view name);
// What `dir` lists, sorted.
std::vector<std::string> attribute_names(const Value& owner);

// `isinstance` and `issubclass`: `classes` is a type, a union or a tuple of those.
bool is_instance_of(const Value& value, const Value& classes);
bool is_subclass_of(const Value& type, const Value& classes);

// Operators

enum class BinaryOp : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  MatMul,
  TrueDivide,
  FloorDivide,
  Modulo,
  Power,
  LeftShift,
  RightShift,
  And,
  Or,
  Xor,
  DivMod,
};
enum class UnaryOp : std::uint8_t { Negative, Positive, Invert, Absolute };
enum class CompareOp : std::uint8_t { Less, LessEqual, Equal, NotEqual, Greater, GreaterEqual };

// When both sides return NotImplemented, these also word the errors of sequences, such as
// `can only concatenate str (not "int") to str`.
Value binary_op(BinaryOp op, const Value& left, const Value& right);
Value inplace_op(BinaryOp op, const Value& left, const Value& right);
Value unary_op(UnaryOp op, const Value& operand);
Value compare(CompareOp op, const Value& left, const Value& right);

// As containers compare: identical, or `==` is true.
bool equal(const Value& left, const Value& right);
bool less(const Value& left, const Value& right);
bool truth(const Value& value);
std::int64_t hash(const Value& value);
std::int64_t hash_float(double value);
// What `id` returns.
std::int64_t identity(const Value& value);

// Containers

std::int64_t length(const Value& container);
bool contains(const Value& container, const Value& item);
Value get_item(const Value& container, const Value& key);
void set_item(const Value& container, const Value& key, const Value& value);
void delete_item(const Value& container, const Value& key);

bool is_iterable(const Value& value);
Value iterate(const Value& iterable);
// The next item, or an empty Value at the end. It polls, so endless native loops can be stopped.
//   for (Value iterator = iterate(x), item; !(item = next(iterator)).empty();) { ... }
Value next(const Value& iterator);
std::vector<Value> collect(const Value& iterable);

// Numbers

// Whether it is an int (a bool, a LongInt or a subclass included), or likewise a float.
bool is_integer(const Value& value);
bool is_floating(const Value& value);
// Whether `to_index` accepts it: an int, or anything with `__index__`.
bool has_index(const Value& value);
// `operator.index`: an exact int of any size.
Value to_index(const Value& value);
// The same, raising OverflowError beyond 64 bits.
std::int64_t to_int64(const Value& value);
// A real number through `__float__` or `__index__`; it does not parse text.
double to_double(const Value& value);

// Text

std::string repr(const Value& value);
std::string str(const Value& value);
std::string ascii(const Value& value);
std::string format(const Value& value, std::string_view specification);

// Limits

// Call in long native loops: it throws if the run was stopped.
void poll();

// Call before making a string or list whose size the script chose; it throws LimitExceeded.
void check_allocation(std::uint64_t count, std::size_t item_bytes);

// Hold one in native code that recurses on the script's data: it raises RecursionError in time.
// Calls of native functions and the protocols above already hold one.
class RecursionGuard {
 public:
  explicit RecursionGuard(const char* where = "");  // such as " in comparison"
  RecursionGuard(const RecursionGuard&) = delete;
  RecursionGuard& operator=(const RecursionGuard&) = delete;
  ~RecursionGuard();
};

// Detects a container inside itself while its repr is made.
class ReprGuard {
 public:
  explicit ReprGuard(const Object& container);
  ReprGuard(const ReprGuard&) = delete;
  ReprGuard& operator=(const ReprGuard&) = delete;
  ~ReprGuard();

  bool is_recursive() const { return recursive_; }

 private:
  bool recursive_;
};

}  // namespace stridelab::python
