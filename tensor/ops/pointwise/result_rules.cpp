#include "tensor/ops/pointwise/result_rules.h"

#include <algorithm>
#include <optional>

#include "tensor/core/context.h"
#include "tensor/ops/pointwise.h"
#include "tensor/rules/broadcast.h"

namespace stridelab::ops {
namespace {

PromotionOperand promotion_operand(const Tensor& tensor) {
  if (tensor.is_python_scalar()) {
    return {tensor.dtype(), PromotionRank::PythonScalar};
  }
  return {tensor.dtype(), tensor.dim() == 0 ? PromotionRank::ZeroDim : PromotionRank::Dimensioned};
}

// Operands of one shape that agree on a dense layout pass it on.
std::optional<Dims> agreed_strides(std::span<const Layout> layouts, const Dims& shape) {
  const auto all = [&layouts](auto holds) {
    return std::all_of(layouts.begin(), layouts.end(), holds);
  };
  if (!all([&shape](const Layout& layout) { return layout.shape == shape; })) {
    return std::nullopt;
  }
  for (const MemoryFormat format : {MemoryFormat::Contiguous, MemoryFormat::ChannelsLast}) {
    if (all([format](const Layout& layout) { return is_contiguous(layout, format); })) {
      return format_strides(shape, format);
    }
  }
  const Dims& first = layouts[0].strides;
  if (is_dense(layouts[0]) &&
      all([&first](const Layout& other) { return other.strides == first; })) {
    return first;
  }
  return std::nullopt;
}

Dims strides_following(std::span<const Layout> layouts, const Dims& shape) {
  if (std::optional<Dims> strides = agreed_strides(layouts, shape)) {
    return *std::move(strides);
  }
  std::array<Dims, pointwise::kMaxInputs> strides;
  for (std::size_t index = 0; index < layouts.size(); ++index) {
    strides[index] = broadcast_strides(layouts[index], shape);
  }
  const Dims order = axis_order(shape, {strides.data(), layouts.size()});
  const bool is_reading_order = std::is_sorted(order.begin(), order.end(), std::greater<>());
  return is_reading_order ? contiguous_strides(shape) : strides_in_order(shape, order);
}

}  // namespace

Dtype result_type(const Operand& left, const Operand& right) {
  const std::array operands{promotion_operand(left), promotion_operand(right)};
  return promote_operands(operands, context().default_dtype);
}

namespace pointwise {

Dtype common_dtype(const OpDef& op, const Call& call) {
  std::array<PromotionOperand, kMaxInputs + kMaxSettings> operands{};
  std::size_t count = 0;
  for (int index = 0; index < op.operand_count; ++index) {
    if (op.roles[index] != Role::Mask) {
      operands[count++] = promotion_operand(call.operands[index]);
    }
  }
  for (int index = 0; op.settings_promote && index < op.setting_count; ++index) {
    operands[count++] = {call.settings[index].dtype(), PromotionRank::PythonScalar};
  }
  const Dtype default_dtype = context().default_dtype;
  const Dtype promoted = promote_operands({operands.data(), count}, default_dtype);
  return op.dtypes == DtypeRule::IntToFloat && !is_floating(promoted) ? default_dtype : promoted;
}

Dims result_strides(const OpDef& op, const Call& call, const Dims& shape, Dtype common) {
  if (op.layout == ResultLayout::LikeInput) {
    return preserved_strides(call.operands[0].layout());
  }
  if (op.layout == ResultLayout::Contiguous || shape.size() <= 1) {
    return contiguous_strides(shape);
  }
  std::array<Layout, kMaxInputs> layouts;
  for (int index = 0; index < op.operand_count; ++index) {
    const Tensor& operand = call.operands[index];
    layouts[index] = operand.layout();
    // PyTorch casts an operand first, and it is the copy whose strides count.
    if (operand.dtype() != common && op.roles[index] != Role::Mask) {
      layouts[index].strides = preserved_strides(operand.layout());
    }
  }
  if (op.swaps_operands) {
    std::swap(layouts[0], layouts[1]);
  }
  return strides_following({layouts.data(), op.operand_count}, shape);
}

}  // namespace pointwise
}  // namespace stridelab::ops
