#include "base/interrupt.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "base/platform.h"

namespace seamlint {
namespace {

/// A handler may do little, so it hands the signal's number to a thread through this pipe.
std::array<int, 2> signal_pipe{-1, -1};

void forward_signal(int number) {
  const int saved = errno;
  [[maybe_unused]] const auto written = ::write(signal_pipe[1], &number, sizeof number);
  errno = saved;
}

struct PendingCleanups {
  std::mutex mutex;
  /// The latest first, so that a child is gone before the folder in which it works.
  std::list<Cleanup::Action> actions;

  PendingCleanups() {
    if (!open_pipe(signal_pipe) || !start_thread([this] { serve_signal(); })) return;
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
      struct sigaction action{};
      ::sigaction(number, nullptr, &action);
      if (action.sa_handler == SIG_IGN) continue;
      action.sa_handler = forward_signal;
      action.sa_flags = SA_RESTART;
      ::sigaction(number, &action, nullptr);
    }
  }

  void run_all() {
    const std::lock_guard lock(mutex);
    for (Cleanup::Action& action : actions) std::exchange(action, [] {})();
  }

  void serve_signal() {
    int number = 0;
    if (::read(signal_pipe[0], &number, sizeof number) <= 0) return;
    // Held to the end, so that no other thread starts more work or reports a child's death.
    const std::lock_guard lock(mutex);
    for (const Cleanup::Action& action : actions) action();
    std::signal(number, SIG_DFL);
    std::raise(number);
    // The first process of a container is immune to its own signals.
    ::_exit(128 + number);
  }
};

PendingCleanups& pending_cleanups() {
  // Never destroyed: its thread outlives `main`.
  static auto* const instance = [] {
    // For those whose owner is never destroyed either.
    std::atexit([] { pending_cleanups().run_all(); });
    return new PendingCleanups;
  }();
  return *instance;
}

}  // namespace

Cleanup::Cleanup(const std::function<Action()>& acquire) {
  PendingCleanups& pending = pending_cleanups();
  const std::lock_guard lock(pending.mutex);
  action_ = pending.actions.insert(pending.actions.begin(), acquire());
}

Cleanup::~Cleanup() {
  PendingCleanups& pending = pending_cleanups();
  const std::lock_guard lock(pending.mutex);
  (*action_)();
  pending.actions.erase(action_);
}

}  // namespace seamlint
