#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/package.h"
#include "adapters/core/repo/workspace.h"
#include "cli/driver/settings/table.h"
#include "engine/query.h"

namespace seamlint::driver {

inline constexpr std::string_view settings_file_name = "seamlint.toml";

/// One entry of a `lints` table.
struct LintSetting {
  /// An id, group or glob.
  Written pattern;
  /// Empty where it holds for all paths.
  std::vector<Glob> paths;
  /// Whether it says `off`, or else gives a severity; nothing if it has only options.
  std::optional<bool> is_on;
  std::optional<engine::Severity> severity;
  engine::Variables options;

  bool applies_to(std::string_view path) const;
};

/// The keys of `[semver]` that a package may also have for itself.
struct PackageSettings {
  ApiOptions api;
  std::optional<bool> gates_abi;
  /// Whether an addition to the API fails a patch release.
  std::optional<bool> strict_additions;
  /// The name of a release tag, with `{version}` in it. Empty for the common styles.
  std::string tag;
  /// `semver` or `calver`; empty if the version is to tell.
  std::string scheme;
  /// `major` or `after-deprecation`; empty for the first.
  std::string removals;
};

struct Settings {
  /// The files, from the weakest to the strongest.
  std::vector<std::shared_ptr<const Source>> sources;
  /// The weakest layer by itself; null if there is none.
  const Settings* policy = nullptr;
  /// Equal for equal settings, whatever the comments and the rest of a `pyproject.toml`.
  std::string content;

  std::vector<Glob> exclude;
  /// Linted, although excluded.
  std::vector<Glob> include;
  std::optional<bool> has_default_excludes;
  std::vector<Written> lint_folders;
  std::vector<Written> select;
  std::vector<Written> ignore;
  /// The lints on which only the policy has a say.
  std::vector<Written> enforce;
  std::optional<engine::Severity> fail_on;
  /// From the weakest to the strongest.
  std::vector<LintSetting> lints;

  std::vector<ImageSetting> images;

  PackageSettings semver;
  std::map<std::string, PackageSettings> packages;
  std::vector<std::string> exclude_packages;
  std::vector<std::string> languages;

  /// `scope` is the path that the user named, which default excludes never hide.
  bool is_linted(std::string_view path, std::string_view scope) const;
  bool enforces(std::string_view lint) const;
};

/// One file's table, without what it extends. Throws `Error` at the first mistake.
Settings read_settings(const Node& root);

/// Adds the lists of `stronger` to `settings`, and takes what else it states.
void overlay(PackageSettings& settings, const PackageSettings& stronger);

}  // namespace seamlint::driver
