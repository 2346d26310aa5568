#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace seamlint {

/// A program to start, with no shell between. It gets our environment less git's repository variables.
struct ProcessSpec {
  std::vector<std::string> arguments;
  std::filesystem::path directory;
  /// A variable without a value is removed.
  std::vector<std::pair<std::string, std::optional<std::string>>> environment;
  /// For the whole run, or for each exchange with a `ChildProcess`. Past it, the process group is killed.
  std::optional<std::chrono::milliseconds> time_limit;
  /// Sees each line of standard error as it arrives.
  std::function<void(std::string_view)> on_error_line;
};

struct ProcessResult {
  int exit_code = 0;
  int signal = 0;
  bool timed_out = false;
  std::string output;
  std::string errors;

  bool succeeded() const { return exit_code == 0 && signal == 0 && !timed_out; }
  /// "exited with 3", "was killed by SIGSEGV", "did not answer in time".
  std::string outcome() const;
};

/// Runs a program to its end. Throws `Error` if it cannot be started.
ProcessResult run_process(const ProcessSpec& spec, std::string_view input = {});

/// A program that stays and answers line by line. It is killed when this ends.
class ChildProcess {
 public:
  explicit ChildProcess(const ProcessSpec& spec);
  ~ChildProcess();

  /// Each fails when the program has ended or is out of time; `finish` then says which.
  bool write(std::string_view bytes);
  std::optional<std::string> read_line();

  /// Closes the program's input and waits for it.
  ProcessResult finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

std::optional<std::filesystem::path> find_program(std::string_view name);
std::filesystem::path own_executable();

}  // namespace seamlint
