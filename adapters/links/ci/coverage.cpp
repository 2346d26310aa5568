#include "adapters/links/ci/coverage.h"

#include <string>
#include <unordered_map>
#include <unordered_set>

#include "adapters/core/formats/regex.h"
#include "adapters/links/commands/hooks.h"
#include "adapters/links/commands/reach.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci_links {
namespace {

using ci::Command;
using ci::Text;

/// The operands that are paths of the tree. An operand that is no path, such as a subcommand, is left out.
Partial<std::string> path_operands(const Command& command) {
  const Repo& repo = commands::repo_of(command);
  Partial<std::string> paths;
  for (const Text& operand : command.line.operands) {
    const std::string_view written = before(operand.value, "::");
    for (const ci::Directory* directory : {&command.context.directory, &command.shell_directory}) {
      const Fact<std::string> path = directory->resolve(written);
      paths.complete &= path.has_value();
      if (!path || (repo.find(*path) == nullptr && !repo.has_directory(*path))) continue;
      paths.items.push_back(*path);
      break;
    }
  }
  return paths;
}

/// The commands with certain programs.
class CommandIndex {
 public:
  void add(const commands::Reach& reach, const std::optional<Regex>& programs) {
    is_complete_ &= reach.is_complete;
    for (const commands::Reach::Entry& entry : reach.entries) {
      if (!programs || programs->matches_whole(entry.command->program)) all_.push_back(entry.command);
    }
  }

  bool is_empty() const { return all_.empty(); }

  /// False once the query needs no more.
  bool add_to(const manifest::PythonProject* project, engine::Neighbors& out) const {
    if (!is_complete_) out.mark_incomplete();
    if (project == nullptr) return out.add(all_);
    const Places& places = places_.get([&] { return find_places(); });
    std::unordered_set<const Command*> seen;
    for (std::string_view directory = project->directory;; directory = parent_path(directory)) {
      if (const auto found = places.find(directory); found != places.end()) {
        for (const Command* command : found->second) {
          if (seen.insert(command).second && !out.add(command)) return false;
        }
      }
      if (directory.empty()) return true;
    }
  }

 private:
  /// By the directory at and below which they count.
  using Places = std::unordered_map<std::string_view, std::vector<const Command*>>;

  Places find_places() const {
    Places places;
    for (const Command* command : all_) {
      const auto projects = projects_worked_on(*command);
      if (!projects.complete) places[""].push_back(command);
      for (const manifest::PythonProject* project : projects) places[project->directory].push_back(command);
    }
    return places;
  }

  std::vector<const Command*> all_;
  Once<Places> places_;
  bool is_complete_ = true;
};

struct CommandIndexes {
  struct Pair {
    CommandIndex in_legs;
    CommandIndex hosted;
  };

  explicit CommandIndexes(const Repo& /*repo*/) {}

  OnceMap<std::string, Pair> by_programs;
};

}  // namespace

Partial<const manifest::PythonProject*> projects_worked_on(const Command& command) {
  Partial<std::string> places = path_operands(command);
  const Fact<std::string> directory = command.context.directory.path();
  if (places.items.empty() && directory) places.items.push_back(*directory);
  Partial<const manifest::PythonProject*> projects{.complete = places.complete && directory};
  for (const std::string& place : places) {
    const Repo& repo = commands::repo_of(command);
    const auto* project =
        manifest::python_project_above(repo, repo.find(place) != nullptr ? parent_path(place) : place);
    projects.complete &= project != nullptr;
    const bool is_listed = has_item(projects, project);
    if (project != nullptr && !is_listed) projects.items.push_back(project);
  }
  return projects;
}

void add_ci_commands(const Repo& repo, const manifest::PythonProject* project, std::string_view programs,
                     engine::Neighbors& out) {
  const Partial<const ci::Leg*>& legs = repo.get<ci::Model>().legs;
  const CommandIndexes::Pair& indexes =
      repo.get<CommandIndexes>().by_programs.get(std::string(programs), [&] {
        const std::optional<Regex> pattern = programs.empty() ? std::nullopt : std::optional(Regex(programs));
        CommandIndexes::Pair pair;
        for (const ci::Leg* leg : legs) pair.in_legs.add(commands::reach_of(*leg), pattern);
        pair.hosted.add(commands::hosted_reach(repo), pattern);
        return pair;
      });
  if (!legs.complete) out.mark_incomplete();
  // The evidence for pre-commit.ci may take a walk through the history, so it is looked for last.
  if (indexes.in_legs.add_to(project, out) && !indexes.hosted.is_empty() &&
      commands::has_hosted_pre_commit(repo)) {
    indexes.hosted.add_to(project, out);
  }
}

}  // namespace seamlint::ci_links
