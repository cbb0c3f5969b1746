#pragma once

// NumPy's RuntimeWarnings. WASM has no floating-point flags, so they are read off the values.

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "tensor/core/tensor.h"

namespace stridelab::modules::numpy {

enum class Fault : std::uint8_t { Divide, Overflow, Invalid };
enum class Reaction : std::uint8_t { Ignore, Warn, Raise };

// What np.seterr changes, by Fault.
std::array<Reaction, 3>& fault_reactions();

// Such as "overflow encountered in `operation`".
void report_fault(Fault fault, std::string_view operation);

// The result must be dense.
bool is_all_finite(const Tensor& result);

bool has_any(const Tensor& mask);

// Cells where infinity is exact, as for 1 / 0, and no overflow.
enum class Poles : std::uint8_t { None, All, ZeroInFirst, ZeroInLast };

// Reports NaN and infinity in the dense `result` that its broadcast inputs do not explain.
// Only cells under `mask` count, if that is defined.
void report_new_specials(std::string_view operation, const Tensor& result,
                         std::span<const Tensor> inputs, Poles poles, const Tensor& mask = {});

// The same for a result whose cells each come from many cells of the inputs.
void report_folded_specials(std::string_view operation, const Tensor& result,
                            std::span<const Tensor> inputs);

}  // namespace stridelab::modules::numpy
