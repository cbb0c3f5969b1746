// np.einsum: NumPy's checks and result layout around the shared plan and contraction.

#include "tensor/rules/einsum.h"

#include <algorithm>
#include <cctype>

#include "tensor/modules/numpy/binding.h"
#include "tensor/modules/numpy/products.h"
#include "tensor/ops/matmul.h"

namespace stridelab::modules::numpy {
namespace {

template <class... Parts>
[[noreturn]] void reject(fmt::format_string<Parts...> pattern, Parts&&... parts) {
  fail(ErrorKind::ValueError, pattern, std::forward<Parts>(parts)...);
}

// The subscripts of one operand or of the output.
struct Term {
  std::string letters;
  bool has_ellipsis = false;
};

// `accept` sees each letter before it is added.
Term read_term(std::string_view subscripts, std::string_view place,
               const std::function<void(const Term&, char)>& accept) {
  Term term;
  for (std::size_t at = 0; at < subscripts.size(); ++at) {
    const char symbol = subscripts[at];
    if (std::isalpha(static_cast<unsigned char>(symbol)) != 0) {
      accept(term, symbol);
      term.letters += symbol;
    } else if (symbol == '.') {
      if (std::exchange(term.has_ellipsis, true) || subscripts.substr(at, 3) != "...") {
        reject(
            "einstein sum subscripts string contains a '.' that is not part of an ellipsis "
            "('...') in {}",
            place);
      }
      at += 2;
    } else if (symbol != ' ') {
      reject("invalid subscript '{}' in einstein sum subscripts string, subscripts must be letters",
             (symbol & 0x80) != 0 ? '?' : symbol);
    }
  }
  return term;
}

[[noreturn]] void reject_extra_axes(std::string_view owner) {
  reject(
      "{} has more dimensions than subscripts given in einstein sum, but no '...' ellipsis "
      "provided to broadcast the extra dimensions.",
      owner);
}

void check_output(std::string_view rest, const std::string& letters, bool has_batch) {
  if (!rest.starts_with("->")) {
    reject("einstein sum subscript string does not contain proper '->' output specified");
  }
  const std::string_view subscripts = rest.substr(2);
  const Term output = read_term(subscripts, "the output", [&](const Term& /*term*/, char letter) {
    if (subscripts.find(letter) != subscripts.rfind(letter)) {
      reject("einstein sum subscripts string includes output subscript '{}' multiple times",
             letter);
    }
    if (letters.find(letter) == std::string::npos) {
      reject(
          "einstein sum subscripts string included output subscript '{}' which never appeared "
          "in an input",
          letter);
    }
  });
  if (has_batch && !output.has_ellipsis) {
    reject_extra_axes("output");
  }
}

void check_equation(std::string_view rest, const Tensors& operands) {
  std::string letters;
  bool has_batch = false;
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const std::size_t length = std::min(rest.find_first_of(",-"), rest.size());
    const bool has_more = rest.substr(length).starts_with(',');
    if (has_more != (index + 1 < operands.size())) {
      reject(
          "{} operands provided to einstein sum function than specified in the subscripts string",
          has_more ? "more" : "fewer");
    }
    const auto rank = static_cast<std::size_t>(operands[index].dim());
    const Term term = read_term(
        rest.substr(0, length), text("operand {}", index),
        [&](const Term& so_far, char /*letter*/) {
          if (so_far.letters.size() == rank) {
            reject("einstein sum subscripts string contains too many subscripts for operand {}",
                   index);
          }
        });
    if (term.letters.size() < rank && !term.has_ellipsis) {
      reject_extra_axes("operand");
    }
    has_batch = has_batch || term.letters.size() < rank;
    letters += term.letters;
    rest.remove_prefix(length + (has_more ? 1 : 0));
  }
  if (!rest.empty()) {
    check_output(rest, letters, has_batch);
  }
}

// An operand with one axis for each index of the plan.
struct Aligned {
  Layout layout;   // size 1 on the indices that it lacks
  Dims remapped;   // -1 there
  Dims own_shape;  // once its repeated letters are diagonals
};

Aligned align(const Tensor& operand, std::size_t number, const EinsumPlan& plan, bool is_view) {
  const int64_t count = plan.sizes.size();
  Aligned result{{Dims::filled(count, 1), Dims::filled(count, 0), operand.storage_offset()},
                 Dims::filled(count, -1)};
  for (int64_t axis = 0; axis < operand.dim(); ++axis) {
    const int64_t index = plan.operand_indices[number][axis];
    const int64_t size = operand.shape()[axis];
    if (result.remapped[index] < 0) {
      result.own_shape.push_back(size);
    } else if (result.remapped[index] != size) {
      reject("dimensions in {} for collapsing index '{}' don't match ({} != {})",
             is_view ? "single operand" : text("operand {}", number),
             plan.letters[static_cast<std::size_t>(index)], result.remapped[index], size);
    }
    result.remapped[index] = result.layout.shape[index] = size;
    result.layout.strides[index] += operand.strides()[axis];
  }
  return result;
}

// The axes of the result, from the fastest-moving.
Dims result_order(const std::vector<Aligned>& operands, int64_t result_rank) {
  std::vector<Dims> shapes;
  std::vector<Layout> layouts;
  std::string remappings;
  for (const Aligned& operand : operands) {
    shapes.push_back(operand.layout.shape);
    layouts.push_back(operand.layout);
    remappings += remapping_text(operand.own_shape, operand.remapped);
  }
  const std::optional<Dims> sizes = common_shape(shapes);
  if (!sizes) {
    reject("{}{}", kRemappingError, remappings);
  }
  Dims order;
  for (const int64_t index : iteration_order(*sizes, layouts)) {
    if (index < result_rank) {
      order.push_back(index);
    }
  }
  return order;
}

// `optimize` only chooses the order of the products, which is always from left to right here.
Value einsum(std::span<const Value> arguments, const Value& out, const Value& dtype,
             const Value& /*optimize*/) {
  if (arguments.size() < 2) {
    reject(
        "must specify the einstein sum subscripts string and at least one operand, or at least "
        "one operand and its corresponding subscripts list");
  }
  if (!arguments[0].is<python::Str>()) {
    not_supported("numpy.einsum with lists of subscripts");
  }
  const std::string& equation = arguments[0].as<python::Str>()->utf8();
  Tensors operands;
  std::vector<Dims> unit_shapes;  // sizes are checked here, in NumPy's words
  for (const Value& argument : arguments.subspan(1)) {
    unit_shapes.push_back(Dims::filled(operands.emplace_back(as_tensor(argument)).dim(), 1));
  }
  check_equation(equation, operands);
  const EinsumPlan plan = plan_einsum(equation, unit_shapes);
  const bool is_view = operands.size() == 1 && plan.result_rank == plan.sizes.size() && !given(out);
  std::vector<Aligned> aligned;
  for (std::size_t number = 0; number < operands.size(); ++number) {
    aligned.push_back(align(operands[number], number, plan, is_view));
  }
  if (is_view && plan.result_rank > 0) {
    return view_of(*as_any_array(arguments[1]), aligned[0].layout);
  }
  if (const std::optional<Dtype> wanted = to_dtype(dtype)) {
    for (Tensor& operand : operands) {
      require_cast(operand, *wanted, Casting::Safe);
      operand = cast(operand, *wanted);
    }
  }
  const Dims order = result_order(aligned, plan.result_rank);
  const Tensor result = contract(
      operands, [&equation](const Tensors& terms) { return ops::einsum(equation, terms); });
  return deliver(arranged(result, order), out);
}

}  // namespace

void bind_einsum(const Numpy& np) {
  def(np.module, "einsum(*operands, out=None, dtype=None, optimize=False)", &einsum);
}

}  // namespace stridelab::modules::numpy
