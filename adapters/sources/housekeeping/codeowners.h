#pragma once

#include <string>
#include <vector>

#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/repo.h"

namespace seamlint::housekeeping {

struct OwnerRule {
  Glob pattern;
  std::vector<std::string> owners;
  /// Of the pattern.
  Span span;

  /// Unknown if nothing matches, but another reading may, or such a path is ignored or in a submodule.
  Truth matches_a_file() const;
};

/// The `CODEOWNERS` files in force on GitHub and on GitLab. Get it with `repo.get<CodeOwners>()`.
struct CodeOwners {
  explicit CodeOwners(const Repo& repo);

  std::vector<OwnerRule> rules;

 private:
  void read(const File& file, GlobDialect dialect);
};

}  // namespace seamlint::housekeeping
