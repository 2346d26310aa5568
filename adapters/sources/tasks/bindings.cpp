#include "adapters/sources/tasks/bindings.h"

#include "adapters/sources/tasks/justfile.h"
#include "adapters/sources/tasks/makefile.h"
#include "adapters/sources/tasks/nox.h"
#include "adapters/sources/tasks/pre_commit.h"
#include "adapters/sources/tasks/tox.h"
#include "base/path.h"
#include "base/unless_empty.h"

namespace seamlint::tasks {
namespace {

using engine::Arguments;
using engine::Neighbors;

void add_tasks(const Repo& repo, const Arguments& arguments, Neighbors& out) {
  const std::string_view directory = arguments["directory"].as_string();
  if (const File* file = default_makefile(repo, directory)) {
    const Makefile& makefile = makefile_of(*file, directory);
    if (!makefile.is_complete) out.mark_incomplete();
    for (const MakeTarget& target : makefile.targets) {
      if (target.rule != nullptr) out.add(target.task);
    }
  }
  if (const File* file = justfile_above(repo, directory)) {
    const auto& justfile = file->get<Justfile>();
    if (!justfile.is_complete) out.mark_incomplete();
    for (const JustRecipe& recipe : justfile.recipes) out.add(recipe.task);
  }
  if (const ToxConfig* config = tox_config_for(repo, directory)) {
    if (!config->is_complete) out.mark_incomplete();
    out.add(config->environments);
  }
  if (const File* file = repo.find(join_path(directory, "noxfile.py"))) {
    const Noxfile& noxfile = file->get<Noxfile>();
    if (!noxfile.is_complete) out.mark_incomplete();
    for (const Noxfile::Session& session : noxfile.sessions) out.add(session.task);
  }
}

/// An edge from `Repo` to a list of the root's pre-commit configuration.
template <class List>
auto from_pre_commit(List PreCommitConfig::* list) {
  return [list](const Repo& repo, const Arguments& /*arguments*/, Neighbors& out) {
    const PreCommitConfig* config = pre_commit_config_in(repo, "");
    if (config == nullptr) return;
    if (!config->is_complete) out.mark_incomplete();
    out.add(config->*list);
  };
}

std::optional<std::string_view> hook_setting(const Hook& hook, std::string_view key) {
  const Node& value = (*hook.node)[key];
  return value.is_scalar() ? std::optional<std::string_view>(value.text) : std::nullopt;
}

void bind_pre_commit(engine::Bindings& bindings) {
  bindings.extend<Repo>()
      .edge("pre_commit_repository", from_pre_commit(&PreCommitConfig::repositories))
      .edge("pre_commit_hook", from_pre_commit(&PreCommitConfig::hooks));
  bindings.type<HookRepository>("PreCommitRepository")
      .located(&HookRepository::span)
      .property("url", &HookRepository::url)
      .property("revision", &HookRepository::revision)
      .property("version", &HookRepository::version)
      .property("series",
                [](const HookRepository& repository) {
                  return repository.version
                             ? std::optional(VersionRange::series(repository.version->truncated(2)))
                             : std::nullopt;
                })
      .property("tool", [](const HookRepository& repository) { return unless_empty(repository.tool); });
  bindings.type<Hook>("PreCommitHook")
      .located([](const Hook& hook) { return hook.node->span; })
      .property("id", &Hook::id)
      .property("entry", [](const Hook& hook) { return hook_setting(hook, "entry"); })
      .property("files", [](const Hook& hook) { return hook_setting(hook, "files"); })
      .property("stages", &Hook::stages)
      .edge("argument", &Hook::arguments)
      .edge("repository", &Hook::repository);
  bindings.type<HookArgument>("PreCommitArgument")
      .located(&HookArgument::span)
      .property("text", &HookArgument::text);
}

}  // namespace

void bind_tasks(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("task", add_tasks);
  bindings.type<Task>("Task")
      .located(&Task::span)
      .property("runner", &Task::runner)
      .property("name", &Task::name)
      .property("is_definition", &Task::is_definition);
  bindings.type<ToxConfig>("ToxConfig")
      .located([](const ToxConfig& config) { return config.file->whole(); })
      .property("factors",
                [](const ToxConfig& config) -> Fact<const std::set<std::string>*> {
                  if (!config.is_complete) return unknown;
                  return &config.factors;
                })
      .property("default_environments", &ToxConfig::defaults);
  bind_pre_commit(bindings);
}

}  // namespace seamlint::tasks
