#include "cli/driver/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

#include "base/text.h"
#include "cli/driver/console.h"

namespace seamlint::driver {
namespace {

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
    if (is_drawn_) std::fputs(erase_line, stderr);
    is_drawn_ = false;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr const char* erase_line = "\r\x1b[K";
  static constexpr std::chrono::milliseconds patience{500};

  void keep_painting() {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, patience / 4, [this] { return is_over_; })) {
      const auto waited = Clock::now() - started_;
      if (activity_.empty() || waited < patience) continue;
      winsize size{};
      const bool has_width = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
      const std::string line = fmt::format("[{}s] {}", waited / std::chrono::seconds(1), activity_);
      const std::string_view shown = first_code_points(line, has_width ? size.ws_col - 1 : 79);
      std::fputs(fmt::format("{}{}", erase_line, shown).c_str(), stderr);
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

void show_progress(std::string_view activity) { progress_line().show(activity); }
void clear_progress() { progress_line().clear(); }

}  // namespace seamlint::driver
