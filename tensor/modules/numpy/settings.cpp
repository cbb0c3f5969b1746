// Print options and the handling of floating-point errors.

#include <algorithm>
#include <array>

#include "tensor/modules/numpy/array_text.h"
#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/float_errors.h"
#include "tensor/python/object/dict.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::modules::numpy {
namespace {

using python::Dict;
using python::to_value;

constexpr std::array<std::string_view, 4> kFloatModes{"fixed", "unique", "maxprec",
                                                      "maxprec_equal"};
constexpr std::array<std::string_view, 3> kReactions{"ignore", "warn", "raise"};
constexpr std::array<std::string_view, 3> kFaults{"divide", "over", "invalid"};
constexpr int64_t kMostDecimals = 1100;  // the smallest double has fewer

// A Value may not live in the Context, which outlasts the interpreter.
struct Formatters {
  Value by_kind = Value::none();
};

Value& formatters() {
  return python::Interpreter::current().state<Formatters>().by_kind;
}

std::function<std::string(Scalar)> custom_format(const Value& by_kind, Dtype dtype) {
  const std::string kind = is_floating(dtype) ? "float" : is_integer(dtype) ? "int" : "bool";
  for (const std::string& key : {kind, kind + "_kind", std::string("all")}) {
    const Value function =
        given(by_kind) ? python::call_method(by_kind, "get", {to_value(key)}) : by_kind;
    if (given(function)) {
      return [function, dtype](Scalar cell) {
        return python::from_value<std::string>(
            python::call(function, {new_scalar(constant(cell, dtype))}));
      };
    }
  }
  return {};
}

void set_option(PrintOptions& options, std::string_view name, const Value& value) {
  if (!given(value)) {
    return;
  }
  if (name == "precision") {
    options.precision = std::min(python::to_int64(value), kMostDecimals);
    if (options.precision < 0) {
      fail(ErrorKind::ValueError, "precision must be >= 0");
    }
  } else if (name == "threshold") {
    options.threshold = python::to_double(value);
  } else if (name == "edgeitems") {
    options.edge_items = python::to_int64(value);
  } else if (name == "linewidth") {
    options.line_width = static_cast<int64_t>(std::clamp(python::to_double(value), 0.0, 1e15));
  } else if (name == "suppress") {
    options.suppress = python::truth(value);
  } else if (name == "nanstr" || name == "infstr") {
    (name == "nanstr" ? options.nan : options.infinity) = python::from_value<std::string>(value);
  } else if (name == "sign") {
    const std::string sign = python::str(value);
    if (sign != "-" && sign != "+" && sign != " ") {
      fail(ErrorKind::ValueError, "sign option must be one of ' ', '+', or '-'");
    }
    options.sign = sign[0];
  } else if (name == "floatmode") {
    const auto found = std::find(kFloatModes.begin(), kFloatModes.end(), python::str(value));
    if (found == kFloatModes.end()) {
      fail(ErrorKind::ValueError,
           R"(floatmode option must be one of "fixed", "unique", "maxprec", "maxprec_equal")");
    }
    options.float_mode = static_cast<FloatMode>(found - kFloatModes.begin());
  } else if (name == "override_repr" || (name == "legacy" && python::truth(value))) {
    not_supported(text("the NumPy print option {}", name));
  } else if (name != "formatter" && name != "legacy") {
    fail(ErrorKind::TypeError, "set_printoptions() got an unexpected keyword argument '{}'", name);
  }
}

PrintOptions changed_options(const Dict& changes) {
  PrintOptions options = print_options();
  Value name;
  Value value;
  for (std::size_t at = 0; changes.next(at, name, value);) {
    set_option(options, python::str(name), value);
  }
  return options;
}

PrintOptions adjusted(PrintOptions options, const Value& width, const Value& precision,
                      const Value& suppress) {
  set_option(options, "linewidth", width);
  set_option(options, "precision", precision);
  set_option(options, "suppress", suppress);
  return options;
}

void set_print_options(const Value& precision, Dict& changes) {
  changes.set("precision", precision);
  print_options() = changed_options(changes);
  // Unlike the other options, the formatter lasts only until the next call.
  formatters() = given(changes.get("formatter")) ? changes.get("formatter") : Value::none();
  print_options().custom_format = [](Dtype dtype) { return custom_format(formatters(), dtype); };
}

Value get_print_options() {
  const PrintOptions& options = print_options();
  const Ref<Dict> result = python::make<Dict>();
  const bool is_whole = std::abs(options.threshold) < 0x1p63;
  result->set("edgeitems", to_value(options.edge_items));
  result->set("threshold", is_whole ? to_value(static_cast<int64_t>(options.threshold))
                                    : to_value(options.threshold));
  result->set("floatmode", to_value(kFloatModes[static_cast<std::size_t>(options.float_mode)]));
  result->set("precision", to_value(options.precision));
  result->set("suppress", to_value(options.suppress));
  result->set("linewidth", to_value(options.line_width));
  result->set("nanstr", to_value(options.nan));
  result->set("infstr", to_value(options.infinity));
  result->set("sign", to_value(std::string(1, options.sign)));
  result->set("formatter", formatters());
  result->set("legacy", to_value(false));
  result->set("override_repr", Value::none());
  return result;
}

std::string array_to_string(const Value& array, const Value& width, const Value& precision,
                            const Value& suppress, const std::string& separator,
                            const std::string& prefix, const std::string& suffix, Dict& changes) {
  PrintOptions options = adjusted(changed_options(changes), width, precision, suppress);
  if (const Value by_kind = changes.get("formatter"); given(by_kind)) {
    options.custom_format = [by_kind](Dtype dtype) { return custom_format(by_kind, dtype); };
  }
  return array_body(as_any_array(array)->tensor, options, separator,
                    static_cast<int64_t>(prefix.size()), static_cast<int64_t>(suffix.size()));
}

// Underflow is never detected, so it can only be ignored.
Value get_error_handling() {
  const Ref<Dict> result = python::make<Dict>();
  for (std::size_t fault = 0; fault < kFaults.size(); ++fault) {
    if (kFaults[fault] == "invalid") {
      result->set("under", to_value("ignore"));
    }
    result->set(kFaults[fault],
                to_value(kReactions[static_cast<std::size_t>(fault_reactions()[fault])]));
  }
  return result;
}

Reaction to_reaction(const Value& value) {
  const std::string name = python::str(value);
  const auto found = std::find(kReactions.begin(), kReactions.end(), name);
  if (name == "call" || name == "print" || name == "log") {
    not_supported(text("the NumPy error mode '{}'", name));
  }
  if (found == kReactions.end()) {
    fail(ErrorKind::ValueError, "invalid error mode {}", python::repr(value));
  }
  return static_cast<Reaction>(found - kReactions.begin());
}

Value set_error_handling(const Value& all, const Value& divide, const Value& over,
                         const Value& under, const Value& invalid) {
  if (given(under) && to_reaction(under) != Reaction::Ignore) {
    not_supported("reporting floating-point underflow");
  }
  Value previous = get_error_handling();
  const std::array choices{divide, over, invalid};
  for (std::size_t fault = 0; fault < choices.size(); ++fault) {
    if (given(choices[fault]) || given(all)) {
      fault_reactions()[fault] = to_reaction(given(choices[fault]) ? choices[fault] : all);
    }
  }
  return previous;
}

}  // namespace

void bind_settings(const Numpy& np) {
  def(np.module, "set_printoptions(precision=None, **options)", &set_print_options);
  def(np.module, "get_printoptions()", &get_print_options);
  def(np.module,
      "array2string(a, max_line_width=None, precision=None, suppress_small=None, separator=' ', "
      "prefix='', *, suffix='', **options)",
      &array_to_string);
  def(np.module, "array_repr(arr, max_line_width=None, precision=None, suppress_small=None)",
      [](const ArrayObject& array, const Value& width, const Value& precision,
         const Value& suppress) {
        return array_repr(array.tensor, array.dtype(),
                          adjusted(print_options(), width, precision, suppress));
      });
  def(np.module, "array_str(a, max_line_width=None, precision=None, suppress_small=None)",
      [](const ArrayObject& array, const Value& width, const Value& precision,
         const Value& suppress) {
        return array_str(array.tensor, adjusted(print_options(), width, precision, suppress));
      });
  def(np.module, "geterr()", &get_error_handling);
  def(np.module, "seterr(all=None, divide=None, over=None, under=None, invalid=None)",
      &set_error_handling);
}

}  // namespace stridelab::modules::numpy
