#pragma once

#include <cstdint>
#include <initializer_list>

#include "tensor/python/object/protocols.h"
#include "tensor/python/object/type.h"

// The core's own view of special methods and descriptors.
namespace stridelab::python {

// The methods that each Type caches. The operators come in the order of their enums.
// clang-format off
#define STRIDELAB_PYTHON_SPECIALS(X)                                                              \
  X(Add, add) X(Sub, sub) X(Mul, mul) X(MatMul, matmul) X(TrueDiv, truediv)                       \
  X(FloorDiv, floordiv) X(Mod, mod) X(Pow, pow) X(LShift, lshift) X(RShift, rshift)               \
  X(And, and) X(Or, or) X(Xor, xor) X(DivMod, divmod)                                             \
  X(RAdd, radd) X(RSub, rsub) X(RMul, rmul) X(RMatMul, rmatmul) X(RTrueDiv, rtruediv)             \
  X(RFloorDiv, rfloordiv) X(RMod, rmod) X(RPow, rpow) X(RLShift, rlshift) X(RRShift, rrshift)     \
  X(RAnd, rand) X(ROr, ror) X(RXor, rxor) X(RDivMod, rdivmod)                                     \
  X(IAdd, iadd) X(ISub, isub) X(IMul, imul) X(IMatMul, imatmul) X(ITrueDiv, itruediv)             \
  X(IFloorDiv, ifloordiv) X(IMod, imod) X(IPow, ipow) X(ILShift, ilshift) X(IRShift, irshift)     \
  X(IAnd, iand) X(IOr, ior) X(IXor, ixor)                                                         \
  X(Lt, lt) X(Le, le) X(Eq, eq) X(Ne, ne) X(Gt, gt) X(Ge, ge)                                     \
  X(Neg, neg) X(Pos, pos) X(Invert, invert) X(Abs, abs)                                           \
  X(New, new) X(Init, init) X(Del, del) X(Call, call)                                             \
  X(GetAttribute, getattribute) X(GetAttr, getattr) X(SetAttr, setattr) X(DelAttr, delattr)       \
  X(Get, get) X(Set, set) X(Delete, delete)                                                       \
  X(GetItem, getitem) X(SetItem, setitem) X(DelItem, delitem) X(Len, len) X(Contains, contains)   \
  X(Iter, iter) X(Next, next) X(Bool, bool) X(Hash, hash) X(Index, index) X(Float, float)         \
  X(Repr, repr) X(Str, str) X(Format, format) X(Enter, enter) X(Exit, exit)

enum class Special : std::uint8_t {
#define STRIDELAB_ENUMERATOR(enumerator, word) enumerator,
  STRIDELAB_PYTHON_SPECIALS(STRIDELAB_ENUMERATOR)
#undef STRIDELAB_ENUMERATOR
  Count,
};
// clang-format on

std::string_view special_name(Special method);

// Whether it names a binary operator or a comparison, which may return NotImplemented.
bool is_operator_name(std::string_view name);

// Calls an attribute that was found on the type of `self`.
Value invoke(const Value& method, const Value& self, const Arguments& arguments);
Value invoke(const Value& method, const Value& self, std::initializer_list<Value> positional = {});
// Empty if the type lacks the method.
Value try_special(Special method, const Value& self, std::initializer_list<Value> positional = {});

std::vector<Keyword> keywords_of(const Dict& dict);

// Whether reading it from an instance would only bind the instance as its first argument.
bool is_plain_method(const Value& attribute);
// Applies the descriptor protocol. `instance` is empty for a read from the class.
Value bind_attribute(const Value& attribute, const Value& instance, Type& owner);

// What `object` and `type` do for attributes. The first returns an empty Value if there is none;
// the second deletes if `value` is empty.
Value default_find_attribute(const Value& owner, Str& name);
void default_set_attribute(const Value& owner, Str& name, const Value& value);
[[noreturn]] void raise_missing_attribute(const Value& owner, std::string_view name);
std::vector<std::string> default_attribute_names(const Value& owner);

// The function that `owner.name(...)` would call with `owner` first; empty if it is not so simple.
Value find_plain_method(const Value& owner, Str& name);

// The hash of an object of a built-in type, whatever a subclass says.
std::int64_t builtin_hash(const Value& value);

// `<module.Name object at 0x...>` and its parts.
std::string default_repr(const Value& value);
std::string full_name(Type& type);
std::string address_text(const Value& value);

}  // namespace stridelab::python
