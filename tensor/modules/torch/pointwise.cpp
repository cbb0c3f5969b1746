// Binds every row of the pointwise table in each of its forms, and then the irregular ops.

#include <algorithm>
#include <vector>

#include "tensor/base/error.h"
#include "tensor/modules/torch/math_bindings.h"
#include "tensor/ops/indexing.h"
#include "tensor/ops/joining.h"
#include "tensor/ops/pointwise/irregular.h"
#include "tensor/ops/views.h"

namespace stridelab::modules {
namespace {

using namespace ops::pointwise;  // NOLINT(google-build-using-namespace)
using python::Binding;
using python::Converter;
using python::Target;
using python::detail::kParameterType;

// The operands, the settings, and `inplace=`.
using ParameterTypes = std::array<const python::ParameterType*, kMaxInputs + kMaxSettings + 1>;

const python::ParameterType* type_of(Role role) {
  if (role == Role::Operand) {
    return &kParameterType<Operand>;
  }
  return role == Role::Number ? &kParameterType<Scalar> : &kParameterType<Tensor>;
}

std::vector<ParameterTypes> all_parameter_types() {
  std::vector<ParameterTypes> table;
  for (const OpDef& op : all_ops()) {
    ParameterTypes& types = table.emplace_back();
    types.fill(&kParameterType<Scalar>);
    for (int index = 0; index < op.operand_count; ++index) {
      types[index] = type_of(op.roles[index]);
    }
    types[op.operand_count + op.setting_count] = &kParameterType<Value>;
  }
  return table;
}

Value call_row(const OpDef& op, const Value* slots, Write write) {
  Call call;
  for (int index = 0; index < op.operand_count; ++index) {
    call.operands[index] = op.roles[index] == Role::Number
                               ? Operand(Converter<Scalar>::from(slots[index]))
                               : Converter<Operand>::from(slots[index]);
  }
  for (int index = 0; index < op.setting_count; ++index) {
    call.settings[index] = Converter<Scalar>::from(slots[op.operand_count + index]);
  }
  return python::to_value(run(op, call, write));
}

const OpDef& row_of(const Binding& binding) {
  return *static_cast<const OpDef*>(binding.data);
}

template <Write kWrite>
Value call_writing(const Binding& binding, const Value* slots) {
  return call_row(row_of(binding), slots, kWrite);
}

Value call_with_keyword(const Binding& binding, const Value* slots) {
  const bool in_place = python::truth(slots[binding.types.size() - 1]);
  return call_row(row_of(binding), slots, in_place ? Write::InPlace : Write::NewTensor);
}

void bind_row(const Torch& torch, const OpDef& op, std::string_view name,
              const ParameterTypes& types) {
  const std::span arguments(types.data(), op.operand_count + op.setting_count);
  const auto bind = [&](Forms form, const Target& target, bool in_place) {
    if ((op.forms & form) != 0) {
      const auto thunk = in_place ? call_writing<Write::InPlace> : call_writing<Write::NewTensor>;
      python::detail::add_function(target,
                                   text("{}{}({})", name, in_place ? "_" : "", op.parameters),
                                   {thunk, nullptr, &op, arguments});
    }
  };
  bind(kFunction, torch.function, false);
  bind(kMethod, torch.method, false);
  bind(kInPlaceMethod, torch.method, true);
  bind(kInPlaceFunction, torch.function, true);
  if ((op.forms & kInPlaceKeyword) == 0) {
    bind(kFunctional, torch.functional, false);
    return;
  }
  python::detail::add_function(
      torch.functional, text("{}({}, inplace=False)", name, op.parameters),
      {call_with_keyword, nullptr, &op, {types.data(), arguments.size() + 1}});
}

void bind_table(const Torch& torch) {
  static const std::vector<ParameterTypes> kTypes = all_parameter_types();
  for (std::size_t row = 0; row < kTypes.size(); ++row) {
    const OpDef& op = all_ops()[row];
    bind_row(torch, op, op.name, kTypes[row]);
    for (std::string_view aliases = op.aliases; !aliases.empty();) {
      const std::string_view alias = aliases.substr(0, aliases.find(' '));
      bind_row(torch, op, alias, kTypes[row]);
      aliases.remove_prefix(std::min(aliases.size(), alias.size() + 1));
    }
  }
}

constexpr Write kNewTensor = Write::NewTensor;
constexpr Write kInPlace = Write::InPlace;

// Binds torch.f, x.f and, on `in_place_target`, f_. The function's first parameter says which it
// is.
template <class Function>
void def_with_in_place(const Torch& torch, const Target& in_place_target, std::string_view name,
                       std::string_view parameters, Function function) {
  def(torch.both, text("{}({})", name, parameters), function, &kNewTensor);
  def(in_place_target, text("{}_({})", name, parameters), function, &kInPlace);
}

ops::Rounding rounding_named(std::optional<std::string_view> name) {
  if (name && name != "trunc" && name != "floor") {
    fail("div expected rounding_mode to be one of None, 'trunc', or 'floor' but found '{}'", *name);
  }
  if (!name) {
    return ops::Rounding::None;
  }
  return name == "trunc" ? ops::Rounding::Trunc : ops::Rounding::Floor;
}

void bind_arithmetic(const Torch& torch) {
  for (const char* name : {"div", "divide"}) {
    def_with_in_place(torch, torch.method, name, "input, other, *, rounding_mode",
                      [](const Write& write, const Operand& input, const Operand& other,
                         std::optional<std::string_view> mode) {
                        return div_with_mode(input, other, rounding_named(mode), write);
                      });
  }
  def_with_in_place(
      torch, torch.both, "square", "input",
      [](const Write& write, const Tensor& input) { return raise_to(input, Operand(2), write); });
  def_with_in_place(torch, torch.method, "float_power", "input, exponent",
                    [](const Write& write, const Operand& input, const Operand& exponent) {
                      return float_power(input, exponent, write);
                    });
  def_with_in_place(torch, torch.both, "logit", "input, eps=None",
                    [](const Write& write, const Tensor& input, std::optional<double> eps) {
                      return logit(input, eps, write);
                    });
  def_with_in_place(torch, torch.both, "nan_to_num", "input, nan=None, posinf=None, neginf=None",
                    [](const Write& write, const Tensor& input, std::optional<double> nan,
                       std::optional<double> positive, std::optional<double> negative) {
                      return nan_to_num(input, {nan, positive, negative}, write);
                    });
  def(torch.both, "positive(input)", &positive);
}

void bind_choices(const Torch& torch) {
  for (const char* name : {"clamp", "clip"}) {
    def_with_in_place(torch, torch.both, name, "input, min=None, max=None",
                      [](const Write& write, const Tensor& input, const std::optional<Tensor>& min,
                         const std::optional<Tensor>& max) {
                        return clamp_to_tensors(input, min.value_or(Tensor()),
                                                max.value_or(Tensor()), write);
                      });
    def_with_in_place(
        torch, torch.both, name, "input, min=None, max=None",
        [](const Write& write, const Tensor& input, std::optional<Scalar> min,
           std::optional<Scalar> max) { return clamp_to_numbers(input, min, max, write); });
  }
  def(torch.function, "where(condition)", [](const Tensor& condition) {
    return ops::unbind(ops::nonzero(ops::atleast(condition, 1)), 1);
  });
  def(torch.function, "where(condition, input, other)", &ops::where);
  def(torch.method, "where(self, condition, other)",
      [](const Tensor& self, const Tensor& condition, const Operand& other) {
        return ops::where(condition, self, other);
      });
  def(torch.both, "masked_fill(input, mask, value)", &ops::masked_fill);
  def(torch.method, "masked_fill_(input, mask, value)", &ops::masked_fill_);
}

void bind_closeness(const Torch& torch) {
  def(torch.both, "isclose(input, other, rtol=1e-05, atol=1e-08, equal_nan=False)",
      [](const Tensor& input, const Tensor& other, double rtol, double atol, bool equal_nan) {
        return ops::isclose(input, other, {rtol, atol, equal_nan});
      });
  def(torch.both, "allclose(input, other, rtol=1e-05, atol=1e-08, equal_nan=False)",
      [](const Tensor& input, const Tensor& other, double rtol, double atol, bool equal_nan) {
        return ops::allclose(input, other, {rtol, atol, equal_nan});
      });
  def(torch.both, "equal(input, other)", &ops::equal);
}

void bind_activations(const Torch& torch) {
  def(torch.functional, "gelu(input, *, approximate='none')", &gelu);
  def(torch.functional, "softsign(input)",
      [](const Tensor& input) { return input / ops::add(ops::abs(input), 1); });
  def(torch.functional, "tanhshrink(input)",
      [](const Tensor& input) { return input - ops::tanh(input); });
}

}  // namespace

void bind_pointwise(const Torch& torch) {
  bind_table(torch);
  bind_arithmetic(torch);
  bind_choices(torch);
  bind_closeness(torch);
  bind_activations(torch);
}

}  // namespace stridelab::modules
