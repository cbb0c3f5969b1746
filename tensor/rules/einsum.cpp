#include "tensor/rules/einsum.h"

#include <algorithm>

#include "tensor/base/error.h"

namespace stridelab {
namespace {

constexpr char kEllipsis = EinsumPlan::kEllipsis;
constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
constexpr std::size_t kAbsent = std::string::npos;

// One operand's letters, with a single kEllipsis for "...".
using Term = std::string;

void check_letter(std::string_view equation, std::size_t position) {
  if (kLetters.find(equation[position]) == kAbsent) {
    fail(
        "einsum(): invalid subscript given at index {} in the equation string, subscripts must be "
        "in [a-zA-Z]",
        position);
  }
}

std::vector<Term> parse_inputs(std::string_view inputs, std::size_t operand_count) {
  std::vector<Term> terms(1);
  for (std::size_t position = 0; position < inputs.size(); ++position) {
    const char symbol = inputs[position];
    if (symbol == ',') {
      terms.emplace_back();
      if (terms.size() > operand_count) {
        fail("einsum(): fewer operands were provided than specified in the equation");
      }
    } else if (symbol == '.') {
      if (terms.back().find(kEllipsis) != kAbsent) {
        fail("einsum(): found '.' for operand {} for which an ellipsis was already found",
             terms.size() - 1);
      }
      if (inputs.substr(position, 3) != "...") {
        fail("einsum(): found '.' for operand {} that is not part of any ellipsis",
             terms.size() - 1);
      }
      terms.back() += kEllipsis;
      position += 2;
    } else if (symbol != ' ') {
      check_letter(inputs, position);
      terms.back() += symbol;
    }
  }
  if (terms.size() != operand_count) {
    fail("einsum(): more operands were provided than specified in the equation");
  }
  return terms;
}

// How many axes of the operand its ellipsis covers.
int64_t covered_axes(const Term& term, const Dims& shape, std::size_t operand) {
  const bool has_ellipsis = term.find(kEllipsis) != kAbsent;
  const int64_t letter_count = std::ssize(term) - (has_ellipsis ? 1 : 0);
  if (has_ellipsis ? letter_count > shape.size() : letter_count != shape.size()) {
    fail(
        "einsum(): the number of subscripts in the equation ({}) {} the number of dimensions ({}) "
        "for operand {}{}",
        letter_count, has_ellipsis ? "is more than" : "does not match", shape.size(), operand,
        has_ellipsis ? "" : " and no ellipsis was given");
  }
  return shape.size() - letter_count;
}

// The ellipsis, then the letters that appear once, in alphabetical order.
Term implicit_output(std::string_view inputs) {
  Term output(1, kEllipsis);
  for (const char letter : kLetters) {
    if (std::ranges::count(inputs, letter) == 1) {
      output += letter;
    }
  }
  return output;
}

Term parse_output(std::string_view equation, std::size_t arrow) {
  Term output;
  for (std::size_t position = arrow + 2; position < equation.size(); ++position) {
    const char symbol = equation[position];
    const bool seen = output.find(symbol) != kAbsent;
    if (symbol == '.') {
      if (seen) {
        fail("einsum(): found '.' for output but an ellipsis (...) was already found");
      }
      if (equation.substr(position, 3) != "...") {
        fail("einsum(): found '.' for output that is not part of any ellipsis (...)");
      }
      output += kEllipsis;
      position += 2;
    } else if (symbol != ' ') {
      check_letter(equation, position);
      if (seen || equation.find(symbol) > arrow) {
        fail("einsum(): output subscript {} {}", symbol,
             seen ? "appears more than once in the output"
                  : "does not appear in the equation for any input operand");
      }
      output += symbol;
    }
  }
  return output;
}

void number_indices(EinsumPlan& plan, const Term& output, std::string_view inputs,
                    int64_t ellipsis_rank) {
  const auto add = [&](char symbol) {
    plan.letters.append(static_cast<std::size_t>(symbol == kEllipsis ? ellipsis_rank : 1), symbol);
  };
  std::ranges::for_each(output, add);
  plan.result_rank = std::ssize(plan.letters);
  if (output.find(kEllipsis) == kAbsent) {
    add(kEllipsis);
  }
  for (const char letter : kLetters) {
    if (inputs.find(letter) != kAbsent && output.find(letter) == kAbsent) {
      add(letter);
    }
  }
  plan.sizes = Dims::filled(std::ssize(plan.letters), 1);
}

// Ellipses of different lengths align on the right, as in broadcasting.
Dims axis_indices(const EinsumPlan& plan, const Term& term, int64_t rank) {
  Dims indices;
  for (const char symbol : term) {
    const auto end = static_cast<int64_t>(plan.letters.rfind(symbol) + 1);
    const int64_t count = symbol == kEllipsis ? rank - std::ssize(term) + 1 : 1;
    for (int64_t index = end - count; index < end; ++index) {
      indices.push_back(index);
    }
  }
  return indices;
}

void merge_sizes(EinsumPlan& plan, const Dims& shape, std::size_t operand) {
  const Dims& indices = plan.operand_indices[operand];
  for (int64_t axis = 0; axis < shape.size(); ++axis) {
    const char letter = plan.letters[static_cast<std::size_t>(indices[axis])];
    int64_t& known = plan.sizes[indices[axis]];
    if (shape[axis] != 1 && known != 1 && known != shape[axis]) {
      const bool repeats = indices.slice(0, axis).contains(indices[axis]);
      if (letter == kEllipsis) {
        fail(
            "einsum(): dimension {} covered by ellipsis in operand {}has size {} which does not "
            "broadcast with previously seen ellipsis with size {} for the respective dimension",
            axis, operand, shape[axis], known);
      }
      if (!repeats) {
        fail(
            "einsum(): subscript {} has size {} for operand {} which does not broadcast with "
            "previously seen size {}",
            letter, shape[axis], operand, known);
      }
    }
    const int64_t first_axis = std::ranges::find(indices, indices[axis]) - indices.begin();
    if (shape[first_axis] != shape[axis]) {
      fail("einsum(): subscript {} is repeated for operand {} but the sizes don't match, {} != {}",
           letter, operand, shape[axis], shape[first_axis]);
    }
    known = shape[axis] == 1 ? known : shape[axis];
  }
}

}  // namespace

EinsumPlan plan_einsum(std::string_view equation, std::span<const Dims> shapes) {
  if (shapes.empty()) {
    fail("einsum(): must provide at least one operand");
  }
  const std::size_t arrow = equation.find("->");
  const std::string_view inputs = equation.substr(0, arrow);
  const std::vector<Term> terms = parse_inputs(inputs, shapes.size());
  int64_t ellipsis_rank = 0;
  for (std::size_t operand = 0; operand < shapes.size(); ++operand) {
    ellipsis_rank = std::max(ellipsis_rank, covered_axes(terms[operand], shapes[operand], operand));
  }

  EinsumPlan plan;
  const Term output = arrow == kAbsent ? implicit_output(inputs) : parse_output(equation, arrow);
  number_indices(plan, output, inputs, ellipsis_rank);
  for (std::size_t operand = 0; operand < shapes.size(); ++operand) {
    plan.operand_indices.push_back(axis_indices(plan, terms[operand], shapes[operand].size()));
    merge_sizes(plan, shapes[operand], operand);
  }
  return plan;
}

}  // namespace stridelab
