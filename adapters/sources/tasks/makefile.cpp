#include "adapters/sources/tasks/makefile.h"

#include <algorithm>
#include <set>

#include "adapters/core/formats/unknown_text.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::tasks {
namespace {

constexpr int max_prerequisite_depth = 200;
constexpr std::size_t max_searched_folders = 100;
constexpr int max_pattern_uses = 10'000;
constexpr std::size_t max_pattern_tries = 1'000'000;
/// Those of the sources from which built-in rules make programs, objects and C.
constexpr std::string_view source_suffixes = ".o .c .cc .C .cpp .p .f .F .m .r .y .l .s .S .mod .sh";

/// What `%` stands for, if the pattern matches.
std::optional<std::string_view> stem_of(std::string_view pattern, std::string_view goal) {
  const std::string_view prefix = before(pattern, "%");
  const std::string_view suffix = after(pattern, "%");
  // A pattern without a slash also matches a file of any directory.
  if (!contains(pattern, "/") && !goal.starts_with(prefix)) goal = file_name(goal);
  if (goal.size() < pattern.size() || !goal.starts_with(prefix) || !goal.ends_with(suffix))
    return std::nullopt;
  return goal.substr(prefix.size(), goal.size() - prefix.size() - suffix.size());
}

/// Whether a target that is named by a variable may be this goal.
bool may_be_computed(const Makefile& makefile, std::string_view goal, const MakeVariables& overrides) {
  const auto may_be_goal = [&](const std::string& name) { return may_match(name, goal); };
  const auto may_give_goal = [&](const std::string& written) {
    return std::ranges::any_of(
        split_names(blank_references(expand_make(written, makefile.variables, overrides))), may_be_goal);
  };
  return std::ranges::any_of(makefile.computed_names, may_be_goal) ||
         (!overrides.empty() && std::ranges::any_of(makefile.variable_names, may_give_goal));
}

bool is_or_has_source(const Makefile& makefile, std::string_view path) {
  const Repo& repo = makefile.file->repo();
  const std::string_view stem =
      is_one_of(extension(path), {".o", ".c", ".s"}) ? without_suffix(path, extension(path)) : path;
  const auto has_source = [&](std::string_view suffix) {
    return repo.find(fmt::format("{}{}", stem, suffix)) != nullptr;
  };
  return repo.find(path) != nullptr || repo.has_directory(path) ||
         std::ranges::any_of(split_words(source_suffixes), has_source) ||
         std::ranges::any_of(makefile.suffixes, has_source);
}

class MakePlanner {
 public:
  MakePlanner(const Makefile& makefile, const MakeVariables& overrides)
      : makefile_(makefile), overrides_(overrides) {
    plan_.is_complete = makefile.is_complete;
  }

  void make(std::string_view goal, int depth) {
    if (!plan_.has_room_for(goal) || !made_.emplace(goal).second) return;
    if (depth > max_prerequisite_depth) {
      plan_.is_complete = false;
    } else if (!is_known(goal)) {
      make_any(goal, depth);
    } else {
      make_known(without_prefix(goal, "./"), depth);
    }
  }

  void make_alone(const MakeTarget& target) {
    apply(target, replace_all(target.task.name, "%", unknown_text), unknown_text, own_recipe_only);
  }

  Plan finish() { return std::move(plan_); }

 private:
  /// As a depth.
  static constexpr int own_recipe_only = -1;

  void make_any(std::string_view pattern, int depth) {
    // A computed prerequisite is mostly a list of files, so it is left open rather than taken for every
    // target.
    plan_.is_complete &= depth == 0;
    if (depth > 0) return;
    for (const MakeTarget& target : makefile_.targets) {
      if (may_match(pattern, target.task.name)) apply(target, target.task.name, unknown_text, depth);
    }
  }

  void make_known(std::string_view goal, int depth) {
    bool has_recipe = false;
    for (auto [entry, end] = makefile_.by_name.equal_range(goal); entry != end; ++entry) {
      has_recipe |= entry->second->rule != nullptr && !entry->second->rule->recipe.empty();
      apply(*entry->second, goal, unknown_text, depth);
    }
    if (has_recipe) return;
    pattern_tries_ += makefile_.patterns.size();
    if (pattern_tries_ > max_pattern_tries) {
      plan_.is_complete = false;
      return;
    }
    for (const MakeTarget* target : makefile_.patterns) {
      const std::optional<std::string_view> stem = stem_of(target->task.name, goal);
      // As in make, no pattern rule appears twice in one chain.
      if (!stem || !open_patterns_.insert(target).second) continue;
      if (++pattern_uses_ <= max_pattern_uses) apply(*target, goal, *stem, depth);
      plan_.is_complete &= pattern_uses_ <= max_pattern_uses;
      open_patterns_.erase(target);
    }
    if (depth == 0 && !makefile_.by_name.contains(goal))
      plan_.is_complete &= !may_be_computed(makefile_, goal, overrides_);
  }

  void apply(const MakeTarget& target, std::string_view goal, std::string_view stem, int depth) {
    if (target.rule == nullptr || !plan_.has_room_for(target.rule->prerequisites)) return;
    const std::string prerequisites = replace_all(
        blank_references(expand_make(target.rule->prerequisites, makefile_.variables, overrides_)), "%",
        stem);
    if (!plan_.has_room_for(prerequisites)) return;
    const std::vector<std::string> names = split_names(prerequisites);
    for (const std::string& name : names) {
      if (depth != own_recipe_only) make(name, depth + 1);
    }

    MakeVariables automatic = overrides_;
    automatic.insert({{"@", std::string(goal)},
                      {"*", std::string(stem)},
                      {"^", prerequisites},
                      {"<", names.empty() ? "" : names.front()}});
    const std::size_t first = plan_.recipes.size();
    for (const Span line : target.rule->recipe) {
      // Make's own folder is `.` only for as long as the shell stays there.
      if (!overrides_.contains("CURDIR"))
        automatic["CURDIR"] = contains(line.text(), "cd ") ? unknown_text : ".";
      const std::string expanded = expand_make(line.text(), makefile_.variables, automatic);
      if (!plan_.has_room_for(expanded)) return;
      add_recipe(expanded, line, makefile_.by_name.contains(".ONESHELL") && plan_.recipes.size() > first);
    }
  }

  void add_recipe(std::string_view expanded, Span line, bool continues) {
    if (!continues) plan_.recipes.emplace_back().script.written = line;
    Recipe& recipe = plan_.recipes.back();
    // A variable may hold several lines, each with its own `@` or `-`.
    bool is_continuation = false;
    std::vector<std::string_view> parts;
    for (std::string_view part : split(expanded, '\n')) {
      const std::string_view flags = part.substr(0, is_continuation ? 0 : part.find_first_not_of("@-+ \t"));
      recipe.may_fail |= contains(flags, "-");
      parts.push_back(part.substr(flags.size()));
      is_continuation = part.ends_with('\\');
    }
    append_lines(recipe.script, join(parts, "\n"), line);
  }

  const Makefile& makefile_;
  const MakeVariables& overrides_;
  Plan plan_;
  std::set<std::string, std::less<>> made_;
  std::set<const MakeTarget*> open_patterns_;
  int pattern_uses_ = 0;
  std::size_t pattern_tries_ = 0;
};

struct MakefileUses {
  explicit MakefileUses(const File& /*file*/) {}

  OnceMap<std::string, std::unique_ptr<Makefile>> by_directory;
};

}  // namespace

Partial<const Task*> Makefile::definitions(std::string_view goal, const MakeVariables& overrides) const {
  goal = without_prefix(goal, "./");
  // Who spells a name out for `.PHONY` does not leave its rule to a variable of which nothing is known.
  const auto is_partly_spelled = [&](const std::string& name) {
    return name != unknown_text && may_match(name, goal);
  };
  const bool may_have_more = by_name.contains(goal) ? std::ranges::any_of(computed_names, is_partly_spelled)
                                                    : may_be_computed(*this, goal, overrides);
  Partial<const Task*> found{.complete = is_complete && !may_have_more};
  for (auto [entry, end] = by_name.equal_range(goal); entry != end; ++entry)
    found.items.push_back(&entry->second->task);
  for (const MakeTarget* target : patterns) {
    if (stem_of(target->task.name, goal)) found.items.push_back(&target->task);
  }
  return found;
}

Truth Makefile::is_file(std::string_view goal) const {
  const std::string written = (variables.contains("VPATH") ? ". $(VPATH)" : ".") + search_path;
  const std::string folders = replace_all(blank_references(expand_make(written, variables)), ":", " ");
  const std::vector<std::string_view> searched = split_words(folders);
  if (searched.size() - 1 > max_searched_folders) return Truth::unknown;
  Truth found = Truth::no;
  for (const std::string_view folder : searched) {
    const std::optional<std::string> base = resolve_path(directory, folder);
    const std::optional<std::string> path = base ? resolve_path(*base, goal) : std::nullopt;
    found = either(found, path && is_known(folder) ? truth(is_or_has_source(*this, *path)) : Truth::unknown);
  }
  return found;
}

Plan Makefile::plan(const std::vector<std::string>& goals, const MakeVariables& overrides) const {
  MakePlanner planner(*this, overrides);
  for (const std::string& goal : goals) planner.make(goal, 0);
  if (goals.empty()) {
    const bool is_stated = variables.contains(".DEFAULT_GOAL");
    planner.make(is_stated ? blank_references(expand_make("$(.DEFAULT_GOAL)", variables)) : first_goal, 0);
  }
  return planner.finish();
}

Plan Makefile::own_plan(const MakeTarget& target) const {
  const MakeVariables no_overrides;
  MakePlanner planner(*this, no_overrides);
  planner.make_alone(target);
  return planner.finish();
}

const Makefile& makefile_of(const File& file, std::string_view directory) {
  const auto read = [&] { return std::make_unique<Makefile>(file, directory); };
  return *file.get<MakefileUses>().by_directory.get(std::string(directory), read);
}

const File* default_makefile(const Repo& repo, std::string_view directory) {
  for (const std::string_view name : {"GNUmakefile", "makefile", "Makefile"}) {
    if (const File* file = repo.find(join_path(directory, name))) return file;
  }
  return nullptr;
}

}  // namespace seamlint::tasks
