#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/tasks/task.h"

namespace seamlint::tasks {

/// Which environments a call of tox asks for. With nothing set, it gets the defaults.
struct ToxSelection {
  std::vector<Text> names;
  /// An environment is selected if it meets any of these conditions on its factors.
  std::vector<std::string> conditions;
  bool is_unknown = false;
  /// What follows `--`.
  std::vector<Text> arguments;
};

/// The tox configuration in a `tox.ini`, `tox.toml`, `setup.cfg` or `pyproject.toml`:
/// `file.get<ToxConfig>()`.
struct ToxConfig {
  /// One line of a setting. In TOML, one item, and a command has its words quoted.
  struct Line {
    std::string condition;
    std::string text;
    Span span;
  };
  /// By key, in lower case and without underscores.
  using Section = std::map<std::string, std::vector<Line>, std::less<>>;

  explicit ToxConfig(const File& source);

  Plan plan(const ToxSelection& selection) const;

  const File* file;
  /// False for a shared file that says nothing of tox.
  bool exists = false;
  /// False if it does not parse, or names of environments are computed.
  bool is_complete = true;
  /// By their INI names, braces expanded: `tox`, `testenv`, `testenv:docs`.
  std::map<std::string, Section, std::less<>> sections;
  /// Those of `env_list` and those with a section.
  std::vector<Task> environments;
  std::vector<std::string> defaults;
  /// Those of the environments, and those that any condition mentions.
  std::set<std::string> factors;
};

/// The configuration that tox finds from `directory`, there or above. Null if there is none.
const ToxConfig* tox_config_for(const Repo& repo, std::string_view directory);

}  // namespace seamlint::tasks
