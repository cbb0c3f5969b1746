#include "tensor/ops/pointwise/all_ops.h"

namespace stridelab::ops::pointwise {
namespace {

constexpr std::uint8_t count_operands(const Roles& roles) {
  std::uint8_t count = 0;
  for (const Role role : roles) {
    count += role == Role::Absent ? 0 : 1;
  }
  return count;
}

// An inherited formula for an operand that the op lacks, or that is a number, is left out.
template <class Op>
constexpr Formula formula_for(int operand, Formula formula) {
  return Op::roles[operand] == Role::Tensor || Op::roles[operand] == Role::Operand ? formula
                                                                                   : nullptr;
}

template <class Op>
constexpr OpDef row_of() {
  return {
      .name = Op::name,
      .aliases = Op::aliases,
      .parameters = Op::parameters,
      .kernel_name = Op::kernel_name,
      .node = Op::node,
      .in_place_node = Op::in_place_node,
      .forms = Op::forms,
      .roles = Op::roles,
      .operand_count = count_operands(Op::roles),
      .setting_count = Op::setting_count,
      .dtypes = Op::dtypes,
      .accepts = Op::accepts,
      .layout = Op::layout,
      .swaps_operands = Op::swaps_operands,
      .settings_promote = Op::settings_promote,
      .keeps_number_precision = Op::keeps_number_precision,
      .uses = Op::uses,
      .formulas = {formula_for<Op>(0, Op::grad_x), formula_for<Op>(1, Op::grad_y),
                   formula_for<Op>(2, Op::grad_z)},
      .check = Op::check,
      .check_values = Op::check_values,
      .takes_shortcut = Op::takes_shortcut,
      .shortcut = AllOps::index_of<typename Op::Shortcut>(),
  };
}

template <class... Ops>
constexpr std::array<OpDef, sizeof...(Ops)> rows_of(OpList<Ops...> /*list*/) {
  return {row_of<Ops>()...};
}

constexpr auto kTable = rows_of(AllOps{});

}  // namespace

std::span<const OpDef> all_ops() {
  return kTable;
}

}  // namespace stridelab::ops::pointwise
