#include "tensor/kernels/backend.h"

#include "tensor/kernels/cpu/kernels.h"

namespace stridelab::kernels {
namespace {

class CpuBackend final : public Backend {
 public:
  void copy(const LoopPlan& plan) const override { cpu::copy(plan); }
  void pointwise(const Pointwise& task) const override { cpu::pointwise(task); }
  void sum(const LoopPlan& plan) const override { cpu::sum(plan); }
  void gemm(const Gemm& product) const override { cpu::gemm(product); }

  void reduce_rows(const Rows& rows) const override {
    if (rows.op < RowOp::SortAscending) {
      cpu::fold_rows(rows);
    } else {
      cpu::order_rows(rows);
    }
  }
};

}  // namespace

const Backend& backend(Device /*device*/) {
  static const CpuBackend kCpu;
  return kCpu;
}

}  // namespace stridelab::kernels
