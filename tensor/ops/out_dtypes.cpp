#include "tensor/ops/out_dtypes.h"

#include <array>

#include "tensor/base/error.h"

namespace stridelab::ops {
namespace {

struct ExactDtypeRule {
  std::string_view op_names;
  // {0} is the op. {1} and {2} are the dtypes of `out` and of the result, and {3} and {4} the same
  // in their C++ spelling.
  const char* message;
};

constexpr std::array<ExactDtypeRule, 11> kRules{{
    {"abs absolute neg negative sign sgn floor ceil round trunc fix frac bitwise_not",
     "Found dtype {1} but expected {2}"},
    {"signbit isposinf isneginf", "{0} does not support non-boolean outputs."},
    {"nan_to_num", "{0}: dtype of out: {1} should be same as input: {2}"},
    {"where", "Expected out type to be {2} but got {1}"},
    {"amax amin",
     "Expected the dtype for input and out to match, but got {2} for input's dtype and {1} for "
     "out's dtype."},
    {"cummax cummin logcumsumexp", "expected scalar_type {2} but found {1}"},
    {"kthvalue", "output values must be of same type as input"},
    {"mode", "expected scalar type '{2}' but got '{1}' for values output"},
    {"dot vdot", "result dtype {1} does not match input dtype {2}"},
    {"mv", "addmv input tensors must have the same dtype, but got {1}, {2}, and {2}"},
    {"argmax argmin norm softmax log_softmax sort msort topk matmul mm bmm addmv addmm baddbmm",
     "Expected out tensor to have dtype {4}, but got {3} instead"},
}};

bool lists(std::string_view names, std::string_view name) {
  return text(" {} ", names).find(text(" {} ", name)) != std::string::npos;
}

}  // namespace

void check_out_dtype(std::string_view op_name, Dtype out, Dtype result) {
  if (out == result) {
    return;
  }
  if (lists("any all", op_name) && out != Dtype::Bool && out != Dtype::UInt8) {
    fail("{} only supports bool tensor for result, got: {}", op_name, scalar_type_name(out));
  }
  for (const ExactDtypeRule& rule : kRules) {
    if (lists(rule.op_names, op_name)) {
      fail(fmt::runtime(rule.message), op_name, scalar_type_name(out), scalar_type_name(result),
           cpp_type_name(out), cpp_type_name(result));
    }
  }
}

bool takes_dtype_from_out(std::string_view op_name) {
  return lists("sum prod cumsum cumprod", op_name);
}

}  // namespace stridelab::ops
