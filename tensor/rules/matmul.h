#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tensor/rules/broadcast.h"

namespace stridelab {

// The product that matmul hands the work to. Error wording and the graph node follow from it.
enum class MatmulMethod : std::uint8_t {
  Dot,           // 1-D by 1-D
  MatrixVector,  // 2-D by 1-D
  VectorMatrix,  // 1-D by 2-D
  MatrixMatrix,  // 2-D by 2-D
  Folded,        // one operand's batch axes merge into its rows, for a single product
  Batched,
};

struct MatmulOperand {
  Layout layout;
  bool requires_grad = false;  // PyTorch folds more readily for a small operand that needs one
};

struct MatmulPlan {
  MatmulMethod method = MatmulMethod::MatrixMatrix;
  Dims left;            // a 1-D left operand promoted to (1, k)
  Dims right;           // a 1-D right operand promoted to (k, 1)
  BroadcastPlan batch;  // of all axes but the last two
  int64_t rows = 0;
  int64_t left_inner = 0;
  int64_t right_inner = 0;
  int64_t columns = 0;
  Dims result;  // without the promoted axes; only without an error
  // PyTorch's RuntimeError; for a 0-d operand nothing else is set.
  std::optional<std::string> error;
  // A batch of one that needs a gradient loses its batch axis first, so that the other can fold.
  bool squeeze_left = false;
  bool squeeze_right = false;
};

MatmulPlan plan_matmul(const MatmulOperand& left, const MatmulOperand& right);

// Why the inner sizes do not fit, as dot, mv, mm and bmm word it. The ranks must be theirs.
std::string dot_mismatch(const Dims& left, const Dims& right);
std::string mv_mismatch(int64_t result_size, const Dims& matrix, const Dims& vector);
std::string mm_mismatch(const Dims& left, const Dims& right);
std::string bmm_mismatch(const Dims& left, const Dims& right);

}  // namespace stridelab
