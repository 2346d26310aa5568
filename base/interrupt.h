#pragma once

#include <functional>
#include <list>

namespace seamlint {

/// Work that is done when this ends, or before that if SIGINT, SIGTERM or SIGHUP ends the process.
class Cleanup {
 public:
  using Action = std::function<void()>;

  /// `acquire` makes something and gives the action that undoes it. No signal is served in between.
  explicit Cleanup(const std::function<Action()>& acquire);
  ~Cleanup();
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;

 private:
  std::list<Action>::iterator action_;
};

}  // namespace seamlint
