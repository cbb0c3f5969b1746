#pragma once

#include <string>
#include <utility>

#include "tensor/python/vm/interpreter.h"

namespace stridelab::python {

// An Interpreter whose output is kept.
struct Script {
  explicit Script(Limits limits = {})
      : interpreter({.write_stdout = [this](std::string_view text) { out += text; },
                     .write_stderr = [this](std::string_view text) { err += text; }},
                    limits) {}

  const Outcome& run(std::string source) {
    out.clear();
    err.clear();
    return interpreter.run(std::move(source), "script.py");
  }

  // What the script prints, then its uncaught exception if there is one.
  std::string transcript(std::string source) {
    const Outcome& outcome = run(std::move(source));
    return outcome.status == 0 ? out : out + outcome.error_type + ": " + outcome.message;
  }

  std::string out;
  std::string err;
  Interpreter interpreter;
};

}  // namespace stridelab::python
