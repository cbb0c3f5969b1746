#pragma once

#include <array>
#include <string_view>
#include <type_traits>
#include <utility>

#include "tensor/python/bind/converter.h"
#include "tensor/python/bind/native_function.h"
#include "tensor/python/object/module.h"
#include "tensor/python/object/type.h"

// Binds C++ functions by signature. The string gives names and defaults, the function gives types:
//
//   def(module, "sum(input, dim=None, keepdim=False, *, dtype=None)", &sum);
//   def(type, "append(self, item, /)", [](List& self, const Value& item) { ... });
//   def(type, "__new__(cls, x=0)", [](Type& cls, double x) { return make_as<Point>(cls, x); });
//   def({module, type, &kStyle}, "abs(input)", &abs);   // a function and a method
//
// A method's signature names its receiver. Defining a name again adds an overload, and overloads
// are tried in order. `*args` arrives as `std::span<const Value>` and `**kwargs` as `Dict&`.
// A default is None, True, False, a number, inf, a 'string', a tuple of those, a dotted name such
// as `torch.strided`, or `?` for "omitted" (an empty Value, or nullopt).
namespace stridelab::python {

// Where a definition goes.
struct Target {
  Target(Module& module, const CallStyle* style = nullptr) : module(&module), style(style) {}
  Target(Type& type, const CallStyle* style = nullptr) : type(&type), style(style) {}
  Target(Module& module, Type& type, const CallStyle* style = nullptr)
      : module(&module), type(&type), style(style) {}

  Module* module = nullptr;
  Type* type = nullptr;
  const CallStyle* style = nullptr;  // applies to all overloads of the name
};

namespace detail {

template <class T>
inline constexpr ParameterType kParameterType{&Converter<T>::name, &Converter<T>::fits,
                                              requires {requires Converter<T>::kVariadic;
}
, requires { requires Converter<T>::kOptional; }
};  // namespace stridelab::python

template <class... Ps>
inline constexpr std::array<const ParameterType*, sizeof...(Ps)> kParameterTypes{
    &kParameterType<std::remove_cvref_t<Ps>>...};

// One thunk serves every function of the same type. `Data` is void, or the closure's type.
template <class Indices, class Data, class Result, class... Ps>
struct Thunk;

template <std::size_t... I, class Data, class Result, class... Ps>
struct Thunk<std::index_sequence<I...>, Data, Result, Ps...> {
  static Result invoke(const Binding& binding, [[maybe_unused]] const Value* slots) {
    if constexpr (std::is_void_v<Data>) {
      return reinterpret_cast<Result (*)(Ps...)>(binding.function)(
          Converter<std::remove_cvref_t<Ps>>::from(slots[I])...);
    } else {
      return reinterpret_cast<Result (*)(const Data&, Ps...)>(binding.function)(
          *static_cast<const Data*>(binding.data),
          Converter<std::remove_cvref_t<Ps>>::from(slots[I])...);
    }
  }

  static Value run(const Binding& binding, const Value* slots) {
    if constexpr (std::is_void_v<Result>) {
      invoke(binding, slots);
      return Value::none();
    } else {
      // A reference may point into a converted argument, which dies with `invoke`.
      static_assert(
          !std::is_reference_v<Result> || std::is_base_of_v<Object, std::remove_cvref_t<Result>>,
          "return by value");
      return Converter<std::remove_cvref_t<Result>>::to(invoke(binding, slots));
    }
  }
};

template <class Result, class... Ps>
Binding binding_of(Result (*function)(Ps...)) {
  return {&Thunk<std::index_sequence_for<Ps...>, void, Result, Ps...>::run,
          reinterpret_cast<Binding::Function>(function), nullptr, kParameterTypes<Ps...>};
}

template <class Data, class Result, class... Ps>
Binding binding_of(Result (*function)(const Data&, Ps...), const Data* data) {
  return {&Thunk<std::index_sequence_for<Ps...>, Data, Result, Ps...>::run,
          reinterpret_cast<Binding::Function>(function), data, kParameterTypes<Ps...>};
}

void add_function(const Target& target, std::string_view signature, const Binding& binding);
void add_static(Type& type, std::string_view signature, const Binding& binding);
void add_class_method(Type& type, std::string_view signature, const Binding& binding);
void add_property(Type& type, std::string_view name, const Binding& getter, const Binding& setter);
Value new_function(std::string_view signature, const Binding& binding);

}  // namespace detail

// `function` is a function pointer or a lambda without captures.
template <class Function>
void def(const Target& target, std::string_view signature, Function function) {
  detail::add_function(target, signature, detail::binding_of(+function));
}

// A closure: `*data`, which must outlive the Interpreter, is the function's first argument. The
// signature does not name it.
template <class Function, class Data>
void def(const Target& target, std::string_view signature, Function function, const Data* data) {
  detail::add_function(target, signature, detail::binding_of(+function, data));
}

// Takes the arguments unmatched, for a function that only passes them on.
void def_raw(const Target& target, std::string_view name, NativeFunction::Raw function);

template <class Function>
void def_static(Type& type, std::string_view signature, Function function) {
  detail::add_static(type, signature, detail::binding_of(+function));
}

// The first parameter is `Type& cls`.
template <class Function>
void def_class_method(Type& type, std::string_view signature, Function function) {
  detail::add_class_method(type, signature, detail::binding_of(+function));
}

// `getter(self)` and `setter(self, value)`.
template <class Getter>
void def_property(Type& type, std::string_view name, Getter getter) {
  detail::add_property(type, name, detail::binding_of(+getter), {});
}

template <class Getter, class Setter>
void def_property(Type& type, std::string_view name, Getter getter, Setter setter) {
  detail::add_property(type, name, detail::binding_of(+getter), detail::binding_of(+setter));
}

// A read-only property whose getter is a closure: `getter(*data, self)`.
template <class Getter, class Data>
void def_property_with(Type& type, std::string_view name, Getter getter, const Data* data) {
  detail::add_property(type, name, detail::binding_of(+getter, data), {});
}

// A function that belongs to no module.
template <class Function>
Value make_function(std::string_view signature, Function function) {
  return detail::new_function(signature, detail::binding_of(+function));
}

// A callable that passes `self` first: the way to close over a Python value.
Value make_bound_method(Value function, Value self);

}  // namespace stridelab::python
