#include "adapters/sources/ci/gitlab_rules.h"

#include <algorithm>

#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/repo.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

/// Many jobs share their rules, and each pattern is a search of the tree.
class ExistingPatterns {
 public:
  explicit ExistingPatterns(const Repo& repo) : repo_(repo) {}

  Truth has(const std::string& pattern) const {
    return results_.get(pattern, [&] {
      if (contains(pattern, "$")) return Truth::unknown;
      const Glob glob(pattern, GlobDialect::gitlab);
      const auto files = repo_.files_under(parent_path(glob.literal_prefix()));
      if (std::ranges::any_of(files, [&](const File* file) { return glob.matches(file->path()); })) {
        return Truth::yes;
      }
      // Whether a directory, or a path with `./`, matches depends on GitLab's version.
      const bool is_plain =
          !glob.is_odd() && resolve_path("", pattern) == pattern && !repo_.has_directory(pattern);
      return is_plain ? Truth::no : Truth::unknown;
    });
  }

 private:
  const Repo& repo_;
  OnceMap<std::string, Truth> results_;
};

Truth exists_holds(const Node& exists) {
  const Node& patterns = exists.is_map() ? exists["paths"] : exists;
  if (exists["project"] || !patterns || !patterns.tag.empty()) return Truth::unknown;
  Truth holds = Truth::no;
  for (const Node& pattern : patterns.one_or_many()) {
    const auto& existing = repo_of(exists.span).get<ExistingPatterns>();
    holds = either(holds, pattern.is_scalar() ? existing.has(pattern.text) : Truth::unknown);
  }
  return holds;
}

Truth rule_matches(const Node& rule) {
  const Truth by_pipeline = rule["if"] || rule["changes"] || !rule.is_map() ? Truth::unknown : Truth::yes;
  return rule["exists"] ? both(by_pipeline, exists_holds(rule["exists"])) : by_pipeline;
}

}  // namespace

bool is_ruled_out(std::span<const Node* const> rules) {
  for (const Node* rule : rules) {
    if (rule == nullptr) return false;
    const Truth matches = rule_matches(*rule);
    if (matches != Truth::no && (*rule)["when"].text != "never") return false;
    if (matches == Truth::yes) return true;
  }
  return !rules.empty();
}

}  // namespace seamlint::ci
