#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/tasks/task.h"

namespace seamlint::tasks {

struct JustRecipe {
  Task task;
  std::vector<std::string> parameters;
  std::vector<std::string> dependencies;
  /// Each logical line, without its indentation.
  std::vector<Span> body;
  /// From the justfile's folder. It may be unknown.
  std::string directory = ".";
  /// Its body is one script, by a `#!` line or the `script` attribute.
  bool is_script = false;
};

/// A justfile with all that it imports: `file.get<Justfile>()`.
struct Justfile {
  explicit Justfile(const File& source);

  /// By its name or an alias. Null if there is none.
  const JustRecipe* find(std::string_view name) const;
  /// The commands of one recipe, without those of its dependencies.
  Plan own_plan(const JustRecipe& recipe) const;
  /// With its dependencies. Null means the default recipe.
  Plan plan(const JustRecipe* recipe) const;

  std::deque<JustRecipe> recipes;
  std::map<std::string, const JustRecipe*, std::less<>> by_name;
  std::map<std::string, std::string, std::less<>> aliases;
  /// Those whose value is one string.
  std::map<std::string, std::string, std::less<>> variables;
  std::set<std::string, std::less<>> modules;
  /// False with an import that is not in the tree, or `set fallback`.
  bool is_complete = true;
  /// False if `set shell` names another kind of shell.
  bool has_posix_shell = true;
};

bool is_justfile_name(std::string_view name);
/// The file that `just` finds in `directory` or above it, or null.
const File* justfile_above(const Repo& repo, std::string_view directory);

}  // namespace seamlint::tasks
