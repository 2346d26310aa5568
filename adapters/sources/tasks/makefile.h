#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/tasks/make_variables.h"
#include "adapters/sources/tasks/task.h"

namespace seamlint::tasks {

struct MakeRule {
  /// As written.
  std::string prerequisites;
  /// Views of the file's text, each one logical line without its tab.
  std::vector<Span> recipe;
};

/// One target of a rule, or one that `.PHONY` mentions, which has no rule.
struct MakeTarget {
  Task task;
  const MakeRule* rule = nullptr;
};

/// A Makefile with all that it includes. Both arms of each conditional are read.
struct Makefile {
  /// `make` runs in `run_in`, from where includes are found.
  Makefile(const File& source, std::string_view run_in);

  /// The rules, pattern rules and `.PHONY` mentions for a goal. Incomplete if a target that is named by a
  /// variable may be it, or rules may be made that are not written out. `overrides` are the variables that
  /// the caller sets.
  Partial<const Task*> definitions(std::string_view goal, const MakeVariables& overrides) const;
  /// Whether a goal is a file of the tree, or one that a suffix rule may make from such a file.
  Truth is_file(std::string_view goal) const;
  /// The recipes of these goals and their prerequisites. No goal means the default, and an unknown one any.
  Plan plan(const std::vector<std::string>& goals, const MakeVariables& overrides) const;
  /// The recipe of one target, without those of its prerequisites.
  Plan own_plan(const MakeTarget& target) const;

  const File* file;
  std::string directory;
  MakeVariables variables;
  std::deque<MakeRule> rules;
  std::deque<MakeTarget> targets;
  std::multimap<std::string_view, const MakeTarget*> by_name;
  /// Those with `%`, and the names that variables or suffix rules may give, with their unknown pieces.
  std::vector<const MakeTarget*> patterns;
  std::vector<std::string> computed_names;
  /// The lists of targets that hold a variable, as written.
  std::vector<std::string> variable_names;
  /// What `.SUFFIXES` adds.
  std::vector<std::string> suffixes;
  /// The directories that `vpath` adds to those of `VPATH`, not yet expanded.
  std::string search_path;
  std::string first_goal;
  /// False with a recipe for `.DEFAULT`, `eval` or an include that is not in the tree.
  bool is_complete = true;
};

/// Read once for each directory in which it is used.
const Makefile& makefile_of(const File& file, std::string_view directory);
/// The file that `make` reads in `directory`, or null.
const File* default_makefile(const Repo& repo, std::string_view directory);

}  // namespace seamlint::tasks
