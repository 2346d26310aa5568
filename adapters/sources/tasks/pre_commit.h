#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "adapters/core/formats/version.h"
#include "adapters/core/repo/repo.h"
#include "adapters/sources/tasks/task.h"

namespace seamlint::tasks {

struct HookRepository {
  /// Also `local` and `meta`.
  std::string url;
  std::string revision;
  /// That of the `rev`, or of the `# frozen: v1.2` comment beside a hash.
  std::optional<Version> version;
  /// The distribution that it installs, by `adapters/sources/tasks/pre-commit-tools.tsv`; else empty.
  std::string_view tool;
  /// Of the `rev`, else of the URL.
  Span span;
};

struct HookArgument {
  std::string text;
  Span span;
};

struct Hook {
  const HookRepository* repository = nullptr;
  const Node* node = nullptr;
  std::string id;
  std::vector<HookArgument> arguments;
  /// Under their current names. Empty means all.
  std::vector<std::string> stages;
  /// Whether `ci.skip` lists it.
  bool is_skipped_when_hosted = false;

  /// By its id or alias.
  bool is_called(std::string_view name) const { return name == id || name == (*node)["alias"].text; }
  bool runs_in(std::string_view stage) const;
  /// The `entry` with its arguments, if the configuration gives a command.
  std::optional<Text> script() const;
};

/// A `.pre-commit-config.yaml` or `prek.toml`: `file.get<PreCommitConfig>()`.
struct PreCommitConfig {
  explicit PreCommitConfig(const File& source);

  const File* file;
  std::deque<HookRepository> repositories;
  std::vector<Hook> hooks;
  /// Whether it has the `ci` key of pre-commit.ci.
  bool has_hosted_settings = false;
  bool is_complete = true;
};

/// The configuration in `directory`, or null.
const PreCommitConfig* pre_commit_config_in(const Repo& repo, std::string_view directory);

}  // namespace seamlint::tasks
