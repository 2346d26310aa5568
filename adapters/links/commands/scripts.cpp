#include "adapters/links/commands/scripts.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <unordered_set>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/documents.h"
#include "adapters/sources/ci/limits.h"
#include "adapters/sources/ci/script.h"
#include "adapters/sources/tasks/justfile.h"
#include "adapters/sources/tasks/makefile.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::commands {
namespace {

struct ScriptFiles {
  explicit ScriptFiles(const Repo& repo) {
    for (const File* file : repo.files()) {
      const bool is_script = script_kind_of(*file) != Script::Kind::shell || is_shell_script(*file);
      if (is_script && file->entry().kind != TreeEntry::Kind::symlink && file->is_linted())
        all.push_back(file);
    }
  }

  std::vector<const File*> all;
};

class FileScripts {
 public:
  explicit FileScripts(const File& file) : file_(file) {
    try {
      read();
    } catch (const ci::OverBudget&) {
      file.repo().notice({file.whole(), "is not checked: the scripts of the repository expand to too much"});
      all = {{script_kind_of(file), std::string(file_name(file.path())), file.whole(), {.complete = false}}};
    }
  }

  std::vector<Script> all;

 private:
  void read() {
    const std::string_view directory = parent_path(file_.path());
    switch (const Script::Kind kind = script_kind_of(file_)) {
      case Script::Kind::make:
        return read_makefile(tasks::makefile_of(file_, directory));
      case Script::Kind::just:
        for (const tasks::JustRecipe& recipe : file_.get<tasks::Justfile>().recipes)
          add(kind, recipe.task.name, recipe.task.span, file_.get<tasks::Justfile>().own_plan(recipe));
        return;
      case Script::Kind::npm:
        for (const Node& script : json_of(file_).root()["scripts"].entries())
          add(kind, script.key, script.key_span, {.recipes = {{ci::literal_text(script)}}});
        return;
      case Script::Kind::shell:
        ci::Context context{.directory = ci::Directory::root_or(directory)};
        all.push_back(
            {kind, std::string(file_name(file_.path())), file_.whole(), ci::run_script(file_, context)});
    }
  }

  void read_makefile(const tasks::Makefile& makefile) {
    std::unordered_set<const tasks::MakeRule*> seen{nullptr};
    for (const tasks::MakeTarget& target : makefile.targets) {
      if (!seen.insert(target.rule).second) continue;
      add(Script::Kind::make, target.task.name, target.task.span, makefile.own_plan(target));
      all.back().makefile = &makefile;
      all.back().rule = target.rule;
    }
  }

  void add(Script::Kind kind, const std::string& name, Span span, const tasks::Plan& plan) {
    ci::spend(file_.repo(), plan.size, ci::Account::scripts);
    Script script{kind, name, span, {.complete = plan.is_complete}};
    for (const tasks::Recipe& recipe : plan.recipes) {
      ci::Context context{
          .directory = ci::Directory::in_tree(parent_path(file_.path())).enter(recipe.directory),
          .tolerance = {.may_fail = recipe.may_fail}};
      Partial<Command> commands = ci::run_script(file_.repo(), recipe.script, context);
      script.commands.complete &= commands.complete;
      std::ranges::move(commands.items, std::back_inserter(script.commands.items));
    }
    all.push_back(std::move(script));
  }

  const File& file_;
};

}  // namespace

std::string_view name_of(Script::Kind kind) {
  return std::array{"make", "just", "npm", "shell"}[std::size_t(kind)];
}

std::vector<TaskCall> Script::prerequisites() const {
  std::vector<TaskCall> calls;
  if (rule == nullptr) return calls;
  for (const std::string& goal : tasks::split_names(tasks::blank_references(rule->prerequisites))) {
    if (is_known(goal) && !has_wildcard(goal) && !contains(goal, "%"))
      calls.push_back(
          {"make", Text::of(goal, span), makefile->definitions(goal, {}), makefile->is_file(goal)});
  }
  return calls;
}

std::span<const File* const> script_files(const Repo& repo) { return repo.get<ScriptFiles>().all; }

const std::vector<Script>& scripts_in(const File& file) { return file.get<FileScripts>().all; }

Script::Kind script_kind_of(const File& file) {
  const std::string_view name = file_name(file.path());
  if (is_one_of(name, {"GNUmakefile", "makefile", "Makefile"})) return Script::Kind::make;
  if (name == "package.json") return Script::Kind::npm;
  return tasks::is_justfile_name(name) ? Script::Kind::just : Script::Kind::shell;
}

bool is_shell_script(const File& file) {
  const std::string_view suffix = extension(file.path());
  if (is_one_of(suffix, {".sh", ".bash"})) return true;
  if (!suffix.empty() || file.entry().kind != TreeEntry::Kind::executable) return false;
  const std::string_view first_line = before(file.text_if_readable().value_or(""), "\n");
  return first_line.starts_with("#!") && std::ranges::any_of(split_words(first_line), shell::is_posix_shell);
}

}  // namespace seamlint::commands
