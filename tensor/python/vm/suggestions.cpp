#include "tensor/python/vm/suggestions.h"

#include <algorithm>
#include <cctype>
#include <limits>
#include <vector>

#include "tensor/python/object/exception_classes.h"
#include "tensor/python/vm/runtime.h"

namespace stridelab::python {
namespace {

// CPython's weights and bounds, which decide whether it suggests anything.
constexpr std::size_t kEditCost = 2;
constexpr std::size_t kCaseCost = 1;
constexpr std::size_t kMaxCandidates = 750;
constexpr std::size_t kMaxLength = 80;

std::size_t substitution_cost(unsigned char from, unsigned char to) {
  return from == to ? 0 : std::tolower(from) == std::tolower(to) ? kCaseCost : kEditCost;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  for (std::size_t column = 0; column < row.size(); ++column) {
    row[column] = column * kEditCost;
  }
  for (const char character : from) {
    std::size_t diagonal = std::exchange(row[0], row[0] + kEditCost);
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced =
          diagonal + substitution_cost(static_cast<unsigned char>(character),
                                       static_cast<unsigned char>(to[column - 1]));
      const std::size_t shifted = std::min(row[column], row[column - 1]) + kEditCost;
      diagonal = std::exchange(row[column], std::min(replaced, shifted));
    }
  }
  return row.back();
}

std::string similar_attribute(const Exception& exception) {
  std::vector<std::string> names = attribute_names(exception.searched);
  if (!exception.missing_name.starts_with('_')) {
    std::erase_if(names, [](const std::string& name) { return name.starts_with('_'); });
  }
  return closest_name(exception.missing_name, names);
}

std::string similar_variable(const Exception& exception) {
  const std::string& name = exception.missing_name;
  if (!exception.searched.empty() && !find_attribute(exception.searched, name).empty()) {
    return "self." + name;
  }
  const auto& code = static_cast<const Code&>(*exception.traceback.front().code);
  std::vector<std::string> names;
  for (const Code::Slot& slot : code.slots) {
    if (slot.name != nullptr) {
      names.push_back(slot.name->utf8());
    }
  }
  for (const Dict* scope : {code.globals.get(), &runtime().builtins->dict()}) {
    for (const Dict::Entry& entry : scope->entries()) {
      if (const Str* const key = entry.key.as<Str>()) {
        names.push_back(key->utf8());
      }
    }
  }
  return closest_name(name, names);
}

}  // namespace

std::string closest_name(std::string_view name, std::span<const std::string> candidates) {
  if (candidates.size() >= kMaxCandidates || name.size() > kMaxLength) {
    return {};
  }
  std::string best;
  std::size_t best_distance = std::numeric_limits<std::size_t>::max();
  for (const std::string& candidate : candidates) {
    // At most a third of the characters may change.
    const std::size_t allowed = (name.size() + candidate.size() + 3) * kEditCost / 6;
    const std::size_t distance = edit_distance(name, candidate);
    if (distance != 0 && distance <= allowed && distance < best_distance) {
      best = candidate;
      best_distance = distance;
    }
  }
  return best;
}

std::string suggestion_for(Exception& exception) {
  const bool is_name = is_kind(exception, Exc::NameError);
  if (exception.missing_name.empty() ||
      (is_name ? exception.traceback.empty() : exception.searched.empty())) {
    return {};
  }
  std::string similar;
  try {
    similar = is_name ? similar_variable(exception) : similar_attribute(exception);
  } catch (...) {
    caught();
  }
  std::string result = similar.empty() ? "" : text(". Did you mean: '{}'?", similar);
  if (is_name && is_standard_module(exception.missing_name)) {
    result += text("{} you forget to import '{}'?", similar.empty() ? ". Did" : " Or did",
                   exception.missing_name);
  }
  return result;
}

}  // namespace stridelab::python
