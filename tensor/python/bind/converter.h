#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "tensor/python/object/protocols.h"
#include "tensor/python/object/sequences.h"
#include "tensor/python/object/str.h"
#include "tensor/python/object/value.h"

namespace stridelab::python {

// Specialise once for each C++ type that crosses into or out of Python.
//
// For a parameter:
//   static const char* name();              the type as messages spell it
//   static bool fits(const Value& value);   chooses the overload; no side effects
//   static T from(const Value& value);      may raise; may return a reference into the value
//   static constexpr bool kVariadic = true; optional: as the last positional parameter it takes all
//                                           remaining positionals as one tuple, unless there is one
//                                           only and it fits: `view(2, 3)` and `view((2, 3))`
// For a result:
//   static Value to(T result);
template <class T>
struct Converter;

template <class T>
Value to_value(T&& result) {
  return Converter<std::decay_t<T>>::to(std::forward<T>(result));
}

namespace detail {
[[noreturn]] void raise_wrong_type(const char* expected, const Value& value);
[[noreturn]] void raise_integer_overflow();
Value make_unsigned(std::uint64_t value);
bool all_fit(const Value& sequence, bool (*fits)(const Value&));
}  // namespace detail

// Converts by hand, raising TypeError if the value does not fit.
template <class T>
decltype(auto) from_value(const Value& value) {
  if (!Converter<T>::fits(value)) {
    detail::raise_wrong_type(Converter<T>::name(), value);
  }
  return Converter<T>::from(value);
}

// Anything. Empty for an omitted `name=?` parameter; an empty result becomes None.
template <>
struct Converter<Value> {
  static const char* name() { return "object"; }
  static bool fits(const Value& /*value*/) { return true; }
  static const Value& from(const Value& value) { return value; }
  static Value to(Value result) { return result; }
};

// True or False only. For "any truth value", take a Value and call `truth`.
template <>
struct Converter<bool> {
  static const char* name() { return "bool"; }
  static bool fits(const Value& value) { return value.is_bool(); }
  static bool from(const Value& value) { return value.as_bool(); }
  static Value to(bool result) { return Value::boolean(result); }
};

// Ints, bools and anything with `__index__`. Out of range is an OverflowError.
template <std::integral T>
struct Converter<T> {
  static const char* name() { return "int"; }
  static bool fits(const Value& value) { return has_index(value); }
  static T from(const Value& value) {
    const std::int64_t number = to_int64(value);
    if (!std::in_range<T>(number)) {
      detail::raise_integer_overflow();
    }
    return static_cast<T>(number);
  }
  static Value to(T result) {
    if constexpr (std::is_signed_v<T>) {
      return Value::integer(result);
    } else {
      return detail::make_unsigned(result);
    }
  }
};

// Floats, ints and anything with `__float__` or `__index__`.
template <>
struct Converter<double> {
  static const char* name() { return "float"; }
  static bool fits(const Value& value);
  static double from(const Value& value) { return to_double(value); }
  static Value to(double result) { return Value::floating(result); }
};

template <>
struct Converter<std::string> {
  static const char* name() { return "str"; }
  static bool fits(const Value& value) { return value.is<Str>(); }
  static const std::string& from(const Value& value) { return value.as<Str>()->utf8(); }
  static Value to(std::string result) { return make_str(std::move(result)); }
};

template <>
struct Converter<std::string_view> : Converter<std::string> {
  static Value to(std::string_view result) { return make_str(std::string(result)); }
};

template <>
struct Converter<const char*> : Converter<std::string_view> {};

// An object, taken as `T&` or `const T&`, or returned as `T&`.
template <std::derived_from<Object> T>
struct Converter<T> {
  static const char* name() { return T::kClass.name; }
  static bool fits(const Value& value) { return value.is<T>(); }
  static T& from(const Value& value) { return *static_cast<T*>(value.object()); }
  static Value to(T& result) { return &result; }
};

template <class T>
struct Converter<Ref<T>> : Converter<T> {
  static Ref<T> from(const Value& value) { return value.as<T>(); }
  static Value to(const Ref<T>& result) { return result ? Value(result) : Value::none(); }
};

// None, or an omitted `name=?` parameter, is nullopt.
template <class T>
struct Converter<std::optional<T>> {
  static constexpr bool kOptional = true;
  static constexpr bool kVariadic = requires { requires Converter<T>::kVariadic; };
  static const char* name() { return Converter<T>::name(); }
  static bool fits(const Value& value) { return value.is_none() || Converter<T>::fits(value); }
  static std::optional<T> from(const Value& value) {
    if (value.is_none() || value.empty()) {
      return std::nullopt;
    }
    return Converter<T>::from(value);
  }
  static Value to(const std::optional<T>& result) {
    return result ? to_value(*result) : Value::none();
  }
};

// From a tuple or a list whose items all fit. A result becomes a list; see also `to_tuple`.
template <class T>
struct Converter<std::vector<T>> {
  static const char* name() { return "sequence"; }
  static bool fits(const Value& value) { return detail::all_fit(value, &Converter<T>::fits); }
  static std::vector<T> from(const Value& value) {
    std::vector<T> result;
    for (const Value& item : collect(value)) {
      result.push_back(from_value<T>(item));
    }
    return result;
  }
  static Value to(const std::vector<T>& result) {
    const Ref<List> list = make<List>();
    for (const auto& item : result) {
      list->items.push_back(to_value(item));
    }
    return list;
  }
};

// The items of a tuple: the type for a `*args` parameter. For `**kwargs`, take `Dict&`.
template <>
struct Converter<std::span<const Value>> {
  static const char* name() { return "tuple"; }
  static bool fits(const Value& value) { return value.is<Tuple>(); }
  static std::span<const Value> from(const Value& value) { return value.as<Tuple>()->items; }
};

template <class... Ts>
struct Converter<std::tuple<Ts...>> {
  static Value to(const std::tuple<Ts...>& result) {
    return std::apply([](const Ts&... items) { return python::make_tuple({to_value(items)...}); },
                      result);
  }
};

template <class First, class Second>
struct Converter<std::pair<First, Second>> {
  static Value to(const std::pair<First, Second>& result) {
    return python::make_tuple({to_value(result.first), to_value(result.second)});
  }
};

// A tuple of the converted items of any C++ range.
template <class Items>
Value to_tuple(const Items& items) {
  const Ref<Tuple> tuple = make<Tuple>();
  for (const auto& item : items) {
    tuple->items.push_back(to_value(item));
  }
  return tuple;
}

}  // namespace stridelab::python
