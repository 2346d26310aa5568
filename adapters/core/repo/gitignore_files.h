#pragma once

#include <string>
#include <string_view>

#include "adapters/core/repo/repo.h"
#include "adapters/core/tree/ignore_rules.h"

namespace seamlint {

/// The `.gitignore` files of a tree, and those of its commit that lie above the root.
class GitignoreFiles {
 public:
  explicit GitignoreFiles(const Repo& repo);

  /// An absent path counts if it would as either a file or a folder.
  bool ignore(std::string_view path) const;

 private:
  /// These take paths from the top of the git repository.
  const IgnoreRules& rules_in(std::string_view directory) const;
  std::string text_in(std::string_view directory) const;

  const Repo& repo_;
  /// Set where the root is a folder of a commit, below its top.
  std::string prefix_;
  ContentId top_{};
  PureOnceMap<std::string, IgnoreRules> rules_;
};

}  // namespace seamlint
