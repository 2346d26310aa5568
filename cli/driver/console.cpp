#include "cli/driver/console.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "base/descriptor.h"
#include "base/disk.h"
#include "base/error.h"
#include "cli/driver/progress.h"

namespace seamlint::driver {
namespace {

bool put(std::FILE* stream, std::string_view text) {
  return text.empty() || std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

[[noreturn]] void fail_to_print() {
  if (errno == EPIPE) throw OutputClosed{};
  throw Error("cannot write to standard output: " + system_reason());
}

}  // namespace

void print_out(std::string_view text) {
  clear_progress();
  if (!put(stdout, text)) fail_to_print();
}

void flush_out() {
  if (std::fflush(stdout) != 0) fail_to_print();
}

void print_report(std::string_view text) {
  clear_progress();
  if ((!put(stdout, text) || std::fflush(stdout) != 0) && errno != EPIPE) fail_to_print();
}

void print_error(std::string_view text) {
  clear_progress();
  put(stderr, text);
}

std::string read_input() {
  std::optional<std::string> text = Descriptor(::dup(STDIN_FILENO)).read_all();
  if (!text) throw Error("cannot read standard input: " + system_reason());
  return std::move(*text);
}

bool is_terminal(int descriptor) { return isatty(descriptor) != 0 && environment_value("TERM") != "dumb"; }

bool wants_color(std::string_view choice) {
  if (choice == "always" || choice == "never") return choice == "always";
  if (!environment_value("FORCE_COLOR").empty()) return true;
  return environment_value("NO_COLOR").empty() && is_terminal(STDOUT_FILENO);
}

}  // namespace seamlint::driver
