#pragma once

#include <string>
#include <string_view>
#include <unordered_set>

#include "adapters/links/commands/words.h"

namespace seamlint::commands {

/// The paths that conditions have asked for, as in `[ -f setup.sh ]`. A script that asks can do without them.
class Guards {
 public:
  void note(const Command& command);

  /// Whether a noted command, or the `if` of `step`, asks for an absent path or for an absent folder above
  /// it.
  bool cover(const Repo& repo, std::string_view path, const ci::Step* step) const;

 private:
  std::unordered_set<std::string> tested_;
};

}  // namespace seamlint::commands
