#include "ui/cli/commands.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>
#include <memory>
#include <string_view>
#include <utility>

#include "tensor/base/error.h"
#include "tensor/explain/shape_command.h"
#include "tensor/runner/runner.h"
#include "tensor/trace/json.h"

namespace stridelab::cli {
namespace {

constexpr std::size_t kLargestInput = std::size_t{1} << 30;

// A problem with a file that the command line names.
class FileProblem : public Failure {
 public:
  using Failure::Failure;
};

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void cannot(std::string_view verb, std::string_view path) {
  const int code = errno;
  throw FileProblem(
      text("can't {} file '{}': [Errno {}] {}", verb, path, code, std::strerror(code)));
}

File open_file(const std::string& path, const char* mode) {
  File file(std::fopen(path.c_str(), mode));
  if (!file) {
    cannot("open", path);
  }
  return file;
}

std::string read_all(std::FILE* file, std::string_view name) {
  std::string content;
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
    content.append(block.data(), count);
    if (content.size() > kLargestInput) {
      throw FileProblem(text("'{}' is larger than {} bytes", name, kLargestInput));
    }
  }
  if (std::ferror(file) != 0) {
    cannot("read", name);
  }
  return content;
}

std::string read_file(const std::string& path) {
  return read_all(open_file(path, "rb").get(), path);
}

void write_file(const std::string& path, std::string_view content) {
  const File file = open_file(path, "wb");
  if (std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fflush(file.get()) != 0) {
    cannot("write", path);
  }
}

void print(std::string_view content) {
  std::fwrite(content.data(), 1, content.size(), stdout);
}

// Flushing first keeps the two streams in order when they go to one place.
void print_error(std::string_view content) {
  std::fflush(stdout);
  std::fwrite(content.data(), 1, content.size(), stderr);
}

std::string base_name(std::string_view path) {
  return std::string(path.substr(path.find_last_of('/') + 1));
}

RunOptions options_for(const RunRequest& request) {
  RunOptions options{.record_trace = request.trace_path.has_value(),
                     .pretend_cuda = request.pretend_cuda,
                     .memory_limit = request.memory_limit};
  for (const std::string& path : request.files) {
    if (!options.files.emplace(base_name(path), read_file(path)).second) {
      throw FileProblem(text("two files are named '{}'", base_name(path)));
    }
  }
  return options;
}

int run_script(const RunRequest& request) {
  const bool from_stdin = request.script == "-";
  const std::string name = from_stdin ? "<stdin>" : request.script;
  std::string source = from_stdin ? read_all(stdin, name) : read_file(name);

  // By base name, so that a script writes nowhere but in the folder that the user chose.
  std::map<std::string, std::string> saved;
  RunCallbacks callbacks{.write_stdout = &print, .write_stderr = &print_error};
  if (request.save_folder) {
    callbacks.file_written = [&saved](std::string_view path, std::string_view bytes) {
      saved[base_name(path)] = bytes;
    };
  }

  Runner runner(std::move(source), name, options_for(request), std::move(callbacks));
  const int status = runner.run_to_end().status;
  for (const auto& [file_name, bytes] : saved) {
    write_file(text("{}/{}", *request.save_folder, file_name), bytes);
  }
  if (request.trace_path) {
    write_file(*request.trace_path, trace::to_json(runner.trace()));
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    cannot("write", "<stdout>");
  }
  return status;
}

}  // namespace

int run(const RunRequest& request) {
  try {
    return run_script(request);
  } catch (const FileProblem& problem) {
    print_error(text("stridelab: {}\n", problem.message()));
    return kUsageStatus;
  }
}

int shape(const std::string& expression) {
  const explain::ShapeCommandResult result = explain::run_shape_command(expression);
  if (result.status == kUsageStatus) {
    print_error(result.output);
  } else {
    print(result.output);
  }
  return result.status;
}

}  // namespace stridelab::cli
