#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>

#include "tensor/python/builtins/common.h"
#include "tensor/python/builtins/real_names.h"
#include "tensor/python/stdlib/modules.h"
#include "tensor/python/vm/interpreter.h"

namespace stridelab::python {
namespace {

using Seconds = std::chrono::duration<double>;

template <class Clock>
std::int64_t nanoseconds() {
  return std::chrono::duration_cast<std::chrono::nanoseconds>(Clock::now().time_since_epoch())
      .count();
}

template <class Clock>
double seconds() {
  return Seconds(Clock::now().time_since_epoch()).count();
}

template <class Clock>
void def_clock(Module& module, std::string_view name) {
  def(module, text("{}()", name), &seconds<Clock>);
  def(module, text("{}_ns()", name), &nanoseconds<Clock>);
}

// `poll` asks the host only once in thousands of calls, which is too rare between naps.
void hear_stop() {
  Interpreter& interpreter = Interpreter::current();
  if (interpreter.host().should_stop && interpreter.host().should_stop()) {
    interpreter.stop();
  }
  poll();
}

// Naps are short, so that Stop is heard.
void sleep_for(const Value& length) {
  constexpr double kNap = 0.01;
  const double duration = is_floating(length) ? to_double(length) : to_double(to_index(length));
  if (std::isnan(duration)) {
    raise(Exc::ValueError, "Invalid value NaN (not a number)");
  }
  if (duration < 0) {
    raise(Exc::ValueError, "sleep length must be non-negative");
  }
  const auto now = &seconds<std::chrono::steady_clock>;
  for (const double end = now() + duration; now() < end; hear_stop()) {
    std::this_thread::sleep_for(Seconds(std::min(end - now(), kNap)));
  }
}

}  // namespace

void build_time(Module& module) {
  module.missing_attribute = &refuse_real_name;
  def_clock<std::chrono::system_clock>(module, "time");
  def_clock<std::chrono::steady_clock>(module, "monotonic");
  def_clock<std::chrono::steady_clock>(module, "perf_counter");
  def(module, "sleep(seconds, /)", &sleep_for);
}

}  // namespace stridelab::python
