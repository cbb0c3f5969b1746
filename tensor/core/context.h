#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tensor/rules/device.h"
#include "tensor/rules/dtype.h"

namespace stridelab {

class OpObserver;

// Outlives its Context for as long as a storage still counts against it.
struct MemoryAccount {
  std::int64_t used = 0;
  std::int64_t limit = std::int64_t{sizeof(void*) == 4 ? 1 : 8} << 30;
};

// All that PyTorch keeps in globals, so that one run leaves nothing to the next.
class Context {
 public:
  bool grad_enabled = true;
  bool inference_mode = false;
  bool inside_op = false;  // see NoGrad
  Dtype default_dtype = Dtype::Float32;
  Device default_device;
  bool warn_always = false;
  bool pretend_cuda = false;  // "cuda" computes on the CPU but keeps the device rules

  std::shared_ptr<MemoryAccount> memory = std::make_shared<MemoryAccount>();
  OpObserver* observer = nullptr;
  std::function<void(std::string_view category, const std::string& message)> on_warning;
  std::function<void()> on_poll;  // may throw to end a long operation

  std::int64_t storages_made = 0;
  std::int64_t tensors_made = 0;
  std::int64_t nodes_made = 0;

  // A higher layer's own per-run state (default generator, print options), made on first use.
  template <class State>
  State& state() {
    static constexpr char kKey = 0;
    std::shared_ptr<void>& slot = state_slot(&kKey);
    if (!slot) {
      slot = std::make_shared<State>();
    }
    return *static_cast<State*>(slot.get());
  }

 private:
  std::shared_ptr<void>& state_slot(const void* key);

  std::vector<std::pair<const void*, std::shared_ptr<void>>> states_;
};

// The context of the innermost ContextScope, or else this thread's own.
Context& context();

class ContextScope {
 public:
  explicit ContextScope(Context& active);
  ~ContextScope();
  ContextScope(const ContextScope&) = delete;
  ContextScope& operator=(const ContextScope&) = delete;

 private:
  Context* previous_;
};

class GradMode {
 public:
  explicit GradMode(bool enabled) : previous_(std::exchange(context().grad_enabled, enabled)) {}
  ~GradMode() { context().grad_enabled = previous_; }
  GradMode(const GradMode&) = delete;
  GradMode& operator=(const GradMode&) = delete;

 private:
  bool previous_;
};

// Lets an op compute its value from other ops and still record a single node. Unlike a script's
// no_grad, it also keeps autograd from treating the intermediate results as views.
class NoGrad {
 public:
  NoGrad() : was_inside_op_(std::exchange(context().inside_op, true)) {}
  ~NoGrad() { context().inside_op = was_inside_op_; }
  NoGrad(const NoGrad&) = delete;
  NoGrad& operator=(const NoGrad&) = delete;

 private:
  GradMode mode_{false};
  bool was_inside_op_;
};

void warn(const std::string& message, std::string_view category = "UserWarning");

// Warns the first time in a run only.
void warn_once(const std::string& message, std::string_view category = "UserWarning");

// Long loops call this every million elements or so, which lets Stop and the time limit in.
void poll();

}  // namespace stridelab
