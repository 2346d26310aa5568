#include "driver/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>

#include "base/descriptor.h"
#include "base/disk.h"
#include "base/error.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

bool is_terminal(int descriptor) { return isatty(descriptor) != 0 && environment_value("TERM") != "dumb"; }

bool put(std::FILE* stream, std::string_view text) {
  return text.empty() || std::fwrite(text.data(), 1, text.size(), stream) == text.size();
}

[[noreturn]] void fail_to_print() {
  if (errno == EPIPE) throw OutputClosed{};
  throw Error("cannot write to standard output: " + system_reason());
}

/// A line at the foot of the terminal, redrawn by a thread of its own.
class ProgressLine {
 public:
  ~ProgressLine() {
    clear();
    if (!painter_.joinable()) return;
    std::unique_lock lock(mutex_);
    is_over_ = true;
    lock.unlock();
    wake_.notify_one();
    painter_.join();
  }

  void show(std::string_view activity) {
    if (!is_enabled_) return;
    const std::scoped_lock lock(mutex_);
    if (activity_.empty()) started_ = Clock::now();
    activity_ = printable(activity);
    if (!painter_.joinable()) painter_ = std::thread([this] { keep_painting(); });
  }

  void clear() {
    if (!is_enabled_) return;
    const std::scoped_lock lock(mutex_);
    activity_.clear();
    if (is_drawn_) put(stderr, erase_line);
    is_drawn_ = false;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::string_view erase_line = "\r\x1b[K";
  static constexpr std::chrono::milliseconds patience{500};

  void keep_painting() {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, patience / 4, [this] { return is_over_; })) {
      const auto waited = Clock::now() - started_;
      if (activity_.empty() || waited < patience) continue;
      winsize size{};
      const bool has_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
      const std::string line = fmt::format("[{}s] {}", waited / std::chrono::seconds(1), activity_);
      put(stderr, fmt::format("{}{}", erase_line, first_code_points(line, has_width ? size.ws_col - 1 : 79)));
      is_drawn_ = true;
    }
  }

  const bool is_enabled_ = is_terminal(STDERR_FILENO);
  std::mutex mutex_;
  std::condition_variable wake_;
  std::thread painter_;
  std::string activity_;
  Clock::time_point started_;
  bool is_drawn_ = false;
  bool is_over_ = false;
};

ProgressLine& progress_line() {
  static ProgressLine line;
  return line;
}

}  // namespace

void print_out(std::string_view text) {
  progress_line().clear();
  if (!put(stdout, text)) fail_to_print();
}

void flush_out() {
  if (std::fflush(stdout) != 0) fail_to_print();
}

void print_report(std::string_view text) {
  progress_line().clear();
  if ((!put(stdout, text) || std::fflush(stdout) != 0) && errno != EPIPE) fail_to_print();
}

void print_error(std::string_view text) {
  progress_line().clear();
  put(stderr, text);
}

void write_output(const std::filesystem::path& path, std::string_view text) {
  // If this fails, opening the file gives the reason.
  std::error_code ignored;
  std::filesystem::create_directories(path.parent_path(), ignored);
  std::FILE* stream = std::fopen(path.c_str(), "wb");
  const bool is_written = stream != nullptr && put(stream, text);
  const bool is_closed = stream != nullptr && std::fclose(stream) == 0;
  if (!is_written || !is_closed) {
    throw Error(fmt::format("cannot write `{}`: {}", path.string(), system_reason()));
  }
}

std::string read_input() {
  std::string text;
  std::array<char, 4096> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin)) {
    text.append(block.data(), size);
  }
  if (std::ferror(stdin) != 0) throw Error("cannot read standard input: " + system_reason());
  return text;
}

bool wants_color(std::string_view choice) {
  if (choice == "always" || choice == "never") return choice == "always";
  if (!environment_value("FORCE_COLOR").empty()) return true;
  return environment_value("NO_COLOR").empty() && is_terminal(STDOUT_FILENO);
}

void show_progress(std::string_view activity) { progress_line().show(activity); }

std::string log_safe(std::string_view text) {
  // The runners of GitHub and Azure obey these anywhere in a line.
  return replace_all(replace_all(printable(text), "##[", "##\\["), "##vso[", "##vso\\[");
}

}  // namespace seamlint::driver
