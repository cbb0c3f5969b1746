#include "tensor/format/print_options.h"

#include "tensor/modules/torch/families.h"

namespace stridelab::modules {
namespace {

void set_printoptions(std::optional<int64_t> precision, std::optional<double> threshold,
                      std::optional<int64_t> edge_items, std::optional<double> line_width,
                      const Value& profile, const Value& scientific) {
  format::PrintOptions& options = format::print_options();
  // PyTorch passes over a profile that it does not know.
  options = format::print_profile(python::str(profile)).value_or(options);
  options.precision = precision.value_or(options.precision);
  options.threshold = threshold.value_or(options.threshold);
  options.edge_items = edge_items.value_or(options.edge_items);
  options.line_width = line_width.value_or(options.line_width);
  options.scientific =
      scientific.is_none() ? std::nullopt : std::optional(python::truth(scientific));
}

}  // namespace

void bind_print_options(const Torch& torch) {
  def(torch.module,
      "set_printoptions(precision=None, threshold=None, edgeitems=None, linewidth=None, "
      "profile=None, sci_mode=None)",
      &set_printoptions);
}

}  // namespace stridelab::modules
