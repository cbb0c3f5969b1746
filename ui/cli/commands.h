#pragma once

// What the command line does, apart from parsing it. Each command returns the exit status.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace stridelab::cli {

inline constexpr int kUsageStatus = 2;

struct RunRequest {
  std::string script;  // a path, or "-" for standard input
  std::vector<std::string> files;
  std::optional<std::string> trace_path;
  std::optional<std::string> save_folder;
  std::int64_t memory_limit = 0;
  bool pretend_cuda = false;
};

int run(const RunRequest& request);
int shape(const std::string& expression);

}  // namespace stridelab::cli
