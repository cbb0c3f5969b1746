// Joining, repeating and other ops that copy cells into a new shape.

#include "tensor/base/error.h"
#include "tensor/core/context.h"
#include "tensor/modules/torch/families.h"
#include "tensor/ops/copying.h"
#include "tensor/ops/joining.h"
#include "tensor/ops/rearranging.h"
#include "tensor/ops/views.h"
#include "tensor/rules/broadcast.h"

namespace stridelab::modules {
namespace {

using OptionalAxis = std::optional<int64_t>;
using Rest = std::span<const Value>;

// f(a, b) and f([a, b]) mean the same.
Tensors spread_tensors(Rest arguments) {
  const bool packed = arguments.size() == 1 && python::sequence_items(arguments[0]) != nullptr;
  return python::from_value<Tensors>(
      packed ? arguments[0] : python::make_tuple({arguments.begin(), arguments.end()}));
}

// torch.broadcast_shapes is written in Python and has messages of its own.
Shape common_shape(Rest arguments) {
  std::vector<Dims> shapes;
  int64_t rank = 0;
  for (const Value& argument : arguments) {
    if (!python::Converter<Dims>::fits(argument)) {
      fail("Input shapes should be of type ints, a tuple of ints, or a list of ints, got {}",
           python::str(argument));
    }
    rank = std::max(rank, shapes.emplace_back(python::from_value<Dims>(argument)).size());
  }
  Dims common = Dims::filled(rank, 1);
  for (std::size_t position = 0; position < shapes.size(); ++position) {
    const Dims& shape = shapes[position];
    for (const BroadcastStep& step : plan_broadcast(common, shape).steps) {
      if (step.right < 0 && step.left == 1) {
        fail(ErrorKind::ValueError, "Attempting to broadcast a dimension with negative length!");
      }
      if (step.verdict == AxisVerdict::Mismatch) {
        const bool bare = python::is_integer(arguments[position]);
        fail(
            "Attempting to broadcast a dimension of length {} at {}! Mismatching argument at index "
            "{} had {}; but expected shape should be broadcastable to {}",
            step.right, step.axis - rank, position,
            bare ? tuple_text(shape) : python::str(arguments[position]), list_text(common));
      }
      common[step.axis] = step.verdict == AxisVerdict::StretchLeft ? step.right : step.left;
    }
  }
  return {common};
}

Value with_least_rank(const int64_t& rank, Rest arguments) {
  Tensors results;
  for (const Tensor& tensor : spread_tensors(arguments)) {
    results.push_back(ops::atleast(tensor, rank));
  }
  const bool single = arguments.size() == 1 && arguments[0].is<TensorObject>();
  return single ? python::to_value(results[0]) : python::to_value(results);
}

Tensors meshgrid(Rest arguments, const std::optional<std::string>& indexing) {
  if (!indexing) {
    warn_once(
        "torch.meshgrid: in an upcoming release, it will be required to pass the indexing "
        "argument.");
  }
  return ops::meshgrid(spread_tensors(arguments), indexing.value_or("ij"));
}

Tensor flip_axis(const Tensor& input, int64_t axis) {
  if (input.dim() <= axis) {
    fail("Input must be >= {}-d.", axis + 1);
  }
  return ops::flip(input, {axis});
}

Tensor interleave_by_counts(const Tensor& input, const Tensor& repeats, OptionalAxis dim,
                            std::optional<int64_t> output_size) {
  if (output_size && repeats.is_meta()) {
    not_supported("repeat_interleave(output_size=) on meta");
  }
  Tensor result = ops::repeat_interleave(input, repeats, dim);
  if (output_size && output_size != result.size(dim.value_or(0))) {
    fail("allocated size does not match required size");
  }
  return result;
}

Tensor interleave_evenly(const Tensor& input, int64_t repeats, OptionalAxis dim,
                         std::optional<int64_t> output_size) {
  Tensor result = ops::repeat_interleave(input, repeats, dim);
  if (const int64_t size = result.size(dim.value_or(0)); output_size.value_or(size) != size) {
    fail("repeat_interleave: Invalid output_size, expected {} but got {}", size, *output_size);
  }
  return result;
}

Tensor interleave_positions(const Tensor& repeats, std::optional<int64_t> output_size) {
  if (repeats.dim() != 1) {
    fail("repeat_interleave only accept 1D vector as repeat");
  }
  const Tensor positions = ops::arange(0, repeats.numel(), 1, ops::options_of(repeats));
  return interleave_by_counts(positions, repeats, 0, output_size);
}

void bind_joining(const Torch& torch) {
  for (const char* name : {"cat", "concat", "concatenate"}) {
    def(torch.function, text("{}(tensors, dim=0)", name), &ops::cat);
  }
  def(torch.function, "stack(tensors, dim=0)", &ops::stack);
  def(torch.function, "hstack(tensors)", &ops::hstack);
  def(torch.function, "vstack(tensors)", &ops::vstack);
  def(torch.function, "row_stack(tensors)", &ops::vstack);
  def(torch.function, "dstack(tensors)", &ops::dstack);
  def(torch.function, "column_stack(tensors)", &ops::column_stack);
  static constexpr int64_t kRanks[] = {1, 2, 3};
  for (const int64_t& rank : kRanks) {
    def(torch.module, text("atleast_{}d(*tensors)", rank), &with_least_rank, &rank);
  }
  def(torch.module, "broadcast_shapes(*shapes)", &common_shape);
  def(torch.module, "broadcast_tensors(*tensors)",
      [](Rest arguments) { return ops::broadcast_tensors(spread_tensors(arguments)); });
  def(torch.module, "block_diag(*tensors)",
      [](Rest arguments) { return ops::block_diag(spread_tensors(arguments)); });
  def(torch.module, "cartesian_prod(*tensors)",
      [](Rest arguments) { return ops::cartesian_prod(spread_tensors(arguments)); });
  def(torch.module, "meshgrid(*tensors, indexing=None)", &meshgrid);
}

void bind_repeating(const Torch& torch) {
  def(torch.method, "repeat(self, repeats)",
      [](const Tensor& self, const Shape& repeats) { return ops::repeat(self, repeats); });
  def(torch.method, "tile(self, dims)",
      [](const Tensor& self, const Shape& repeats) { return ops::tile(self, repeats); });
  def(torch.function, "tile(input, dims)",
      [](const Tensor& input, const Sizes& repeats) { return ops::tile(input, repeats); });
  constexpr const char* kInterleave =
      "repeat_interleave(input, repeats, dim=None, *, output_size=None)";
  def(torch.both, kInterleave, &interleave_by_counts);
  def(torch.both, kInterleave, &interleave_evenly);
  def(torch.function, "repeat_interleave(repeats, *, output_size=None)", &interleave_positions);
}

void bind_rearranging(const Torch& torch) {
  def(torch.method, "flip(self, dims)",
      [](const Tensor& self, const Shape& dims) { return ops::flip(self, dims); });
  def(torch.function, "flip(input, dims)",
      [](const Tensor& input, const Sizes& dims) { return ops::flip(input, dims); });
  def(torch.both, "flipud(input)", [](const Tensor& input) { return flip_axis(input, 0); });
  def(torch.both, "fliplr(input)", [](const Tensor& input) { return flip_axis(input, 1); });
  def(torch.tensor_type, "__reversed__(self)",
      [](const Tensor& self) { return self.dim() == 0 ? self : ops::flip(self, {0}); });
  def(torch.both, "roll(input, shifts, dims=())", &ops::roll);
  def(torch.both, "rot90(input, k=1, dims=(0, 1))", &ops::rot90);
  def(torch.both, "tril(input, diagonal=0)", &ops::tril);
  def(torch.both, "triu(input, diagonal=0)", &ops::triu);
  def(torch.method, "tril_(self, diagonal=0)", &ops::tril_);
  def(torch.method, "triu_(self, diagonal=0)", &ops::triu_);
  def(torch.method, "fill_diagonal_(self, fill_value, wrap=False)", &ops::fill_diagonal_);
  def(torch.both, "diag(input, diagonal=0)", &ops::diag);
  def(torch.both, "diag_embed(input, offset=0, dim1=-2, dim2=-1)", &ops::diag_embed);
  def(torch.both, "diagflat(input, offset=0)", [](const Tensor& input, int64_t offset) {
    return ops::diag(ops::view(ops::contiguous(input), {-1}), offset);
  });
}

}  // namespace

void bind_shapes(const Torch& torch) {
  bind_joining(torch);
  bind_repeating(torch);
  bind_rearranging(torch);
}

}  // namespace stridelab::modules
