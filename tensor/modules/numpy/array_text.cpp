#include "tensor/modules/numpy/array_text.h"

#include <algorithm>
#include <vector>

#include "tensor/base/error.h"
#include "tensor/core/context.h"
#include "tensor/modules/numpy/cell_text.h"

namespace stridelab::modules::numpy {
namespace {

constexpr int64_t kGap = -1;  // stands for the positions that a summary leaves out
constexpr std::size_t kMostShownCells = 1 << 22;

std::string without_trailing_spaces(std::string_view part) {
  return std::string(part.substr(0, part.find_last_not_of(' ') + 1));
}

std::string spaces(int64_t count) {
  return std::string(static_cast<std::size_t>(count), ' ');
}

bool is_summarized(const Tensor& array, const PrintOptions& options) {
  return static_cast<double>(array.numel()) > options.threshold;
}

class Printer {
 public:
  Printer(const Tensor& array, const PrintOptions& options, std::string_view separator)
      : array_(array), options_(options), separator_(separator) {
    if (options.custom_format) {
      format_ = options.custom_format(array.dtype());
    }
    if (!format_) {
      std::vector<Scalar> cells;
      gather(cells);
      format_ = cell_format(cells, array.dtype(), options_);
    }
  }

  // The part of the array at `index_`. Its lines start at column `indent`, after the bracket.
  std::string block(int64_t indent, int64_t width) {
    const int64_t axes_left = array_.dim() - index_.size();
    if (axes_left == 0) {
      return format_(array_.at(index_));
    }
    poll();
    const std::string lines = axes_left == 1 ? row(indent, width) : stack(indent, width, axes_left);
    return "[" + lines.substr(static_cast<std::size_t>(indent)) + "]";
  }

 private:
  // Along the next axis.
  std::vector<int64_t> shown_positions() const {
    const int64_t length = array_.shape()[index_.size()];
    const int64_t edge = std::max<int64_t>(options_.edge_items, 0);
    const bool has_gap = is_summarized(array_, options_) && edge < length - edge;
    std::vector<int64_t> positions;
    for (int64_t position = 0; position < length; ++position) {
      if (has_gap && position == edge) {
        positions.push_back(kGap);
        position = length - std::max<int64_t>(edge, 1);
      }
      check_count(positions.size());
      positions.push_back(position);
    }
    return positions;
  }

  static void check_count(std::size_t cells) {
    if (cells >= kMostShownCells) {
      limit_exceeded("too many array cells to print");
    }
  }

  void gather(std::vector<Scalar>& cells) {
    if (index_.size() == array_.dim()) {
      check_count(cells.size());
      cells.push_back(array_.at(index_));
      return;
    }
    for (const int64_t position : shown_positions()) {
      if (position != kGap) {
        index_.push_back(position);
        gather(cells);
        index_.pop_back();
      }
    }
  }

  std::string part(int64_t position, int64_t indent, int64_t width) {
    if (position == kGap) {
      return "...";
    }
    index_.push_back(position);
    std::string result = block(indent + 1, width - 1);
    index_.pop_back();
    return result;
  }

  std::string row(int64_t indent, int64_t width) {
    const auto closing = static_cast<int64_t>(without_trailing_spaces(separator_).size());
    const int64_t room = width - std::max<int64_t>(closing, 1);
    std::string lines;
    std::string line = spaces(indent);
    bool is_first = true;
    for (const int64_t position : shown_positions()) {
      const std::string word = part(position, indent, width);
      line += is_first ? "" : separator_;
      if (!is_first && static_cast<int64_t>(line.size() + word.size()) > room) {
        lines += without_trailing_spaces(line) + "\n";
        line = spaces(indent);
      }
      line += word;
      is_first = false;
    }
    return lines + line;
  }

  std::string stack(int64_t indent, int64_t width, int64_t axes_left) {
    const std::string between = without_trailing_spaces(separator_) +
                                std::string(static_cast<std::size_t>(axes_left - 1), '\n');
    std::string lines;
    for (const int64_t position : shown_positions()) {
      lines += (lines.empty() ? "" : between) + spaces(indent) + part(position, indent, width);
    }
    return lines;
  }

  const Tensor array_;
  const PrintOptions options_;
  std::string_view separator_;
  CellFormat format_;
  Dims index_;
};

}  // namespace

PrintOptions& print_options() {
  return context().state<PrintOptions>();
}

std::string array_body(const Tensor& array, const PrintOptions& options, std::string_view separator,
                       int64_t prefix_width, int64_t suffix_width) {
  if (array.numel() == 0) {
    return "[]";
  }
  const std::string body =
      Printer(array, options, separator).block(prefix_width + 1, options.line_width - suffix_width);
  const bool is_lone_true = array.dim() == 0 && array.dtype() == Dtype::Bool && body == " True";
  return is_lone_true ? "True" : body;
}

std::string array_repr(const Tensor& array, const DtypeInfo& dtype, const PrintOptions& options) {
  const std::string prefix = "array(";
  const auto indent = static_cast<int64_t>(prefix.size());
  const std::string start = prefix + array_body(array, options, ", ", indent, 1);
  const bool is_empty = array.numel() == 0;
  std::string notes;
  if ((is_empty && array.dim() != 1) || is_summarized(array, options)) {
    notes = "shape=" + tuple_text(array.shape());
  }
  if (is_empty || !(dtype.name == "float64" || dtype.name == "int64" || dtype.name == "bool")) {
    notes += text("{}dtype={}", notes.empty() ? "" : ", ", dtype.name);
  }
  if (notes.empty()) {
    return start + ")";
  }
  const std::size_t last_line = start.size() - (start.rfind('\n') + 1);
  const bool fits = static_cast<int64_t>(last_line + notes.size() + 3) <= options.line_width;
  return text("{},{}{})", start, fits ? " " : "\n" + spaces(indent), notes);
}

std::string array_str(const Tensor& array, const PrintOptions& options) {
  return array.dim() == 0 ? scalar_text(array.item(), array.dtype())
                          : array_body(array, options, " ");
}

}  // namespace stridelab::modules::numpy
