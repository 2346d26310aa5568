#include "adapters/links/commands/hooks.h"

#include <algorithm>

#include "adapters/sources/git/history.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::commands {
namespace {

/// The service updates hooks at least every quarter, so one that is in use shows up among these.
constexpr std::size_t recent_commits = 2'000;

bool has_pre_commit_ci_commit(const Repo& repo) {
  const auto& history = repo.get<git::History>();
  for (std::size_t position = 0; position < recent_commits; ++position) {
    const git::Commit* commit = history.commit_at(position);
    if (commit == nullptr) break;
    if (contains(commit->author.name, "pre-commit-ci") || commit->message.starts_with("[pre-commit.ci]"))
      return true;
  }
  return false;
}

/// The arguments of `pre-commit run` that the command amounts to.
std::optional<shell::CommandLine> run_arguments(const Command& command) {
  if (command.kind == Command::Kind::action) {
    const ci::Step& step = *command.context.step;
    if (!is_one_of(step.action, {"pre-commit/action", "tox-dev/action-pre-commit-uv", "j178/prek-action"}))
      return std::nullopt;
    const Text* only_installs = step.input("install-only");
    if (only_installs != nullptr && only_installs->value == "true") return std::nullopt;
    const Text* extra =
        step.input("extra_args") != nullptr ? step.input("extra_args") : step.input("extra-args");
    return shell::split_arguments(split_text(extra != nullptr ? *extra : Text(), " \n"),
                                  shell::valued_options("pre-commit"));
  }
  if (!is_one_of(command.program, {"pre-commit", "pre_commit", "prek"})) return std::nullopt;
  shell::CommandLine line = shell::split_arguments(command.arguments, shell::valued_options("pre-commit"));
  // Without a subcommand, both run the hooks.
  if (line.operands.empty())
    return line.has({"--version", "-V", "--help"}) ? std::nullopt : std::optional(line);
  // prek also takes the ids of hooks there. Its other subcommands are the id of none.
  if (line.operand(0) != "run") return command.program == "prek" ? std::optional(line) : std::nullopt;
  line.operands.erase(line.operands.begin());
  return line;
}

const tasks::PreCommitConfig* config_for(const Command& command, const shell::CommandLine& line) {
  const Repo& repo = repo_of(command);
  const Text* written = line.value({"-c", "--config"});
  const std::string directory = command.context.directory.path().value_or("");
  if (written == nullptr) {
    const tasks::PreCommitConfig* nearest = tasks::pre_commit_config_in(repo, directory);
    return nearest != nullptr ? nearest : tasks::pre_commit_config_in(repo, "");
  }
  const auto path = resolve_path(directory, written->value);
  const File* file = path ? repo.find(*path) : nullptr;
  return file != nullptr ? &file->get<tasks::PreCommitConfig>() : nullptr;
}

/// prek also runs the configurations that it finds below its own.
bool may_run_other_configs(const Command& command, const tasks::PreCommitConfig& config) {
  const auto is_other = [&](const File* file) { return file != config.file && file->is_linted(); };
  return contains(command.program, "prek") &&
         (std::ranges::any_of(repo_of(command).files_named(".pre-commit-config.yaml"), is_other) ||
          std::ranges::any_of(repo_of(command).files_named("prek.toml"), is_other));
}

bool has_badge(const Repo& repo) {
  for (const std::string_view name :
       {"README.md", "README.rst", "README", "readme.md", "Readme.md", ".github/README.md"}) {
    const File* file = repo.find(name);
    if (file != nullptr && contains(file->text(), "results.pre-commit.ci")) return true;
  }
  return false;
}

struct HostedEvidence {
  explicit HostedEvidence(const Repo& repo) {
    const tasks::PreCommitConfig* config = tasks::pre_commit_config_in(repo, "");
    is_found = config != nullptr &&
               (config->has_hosted_settings || has_badge(repo) || has_pre_commit_ci_commit(repo));
  }

  bool is_found = false;
};

}  // namespace

std::optional<Partial<const tasks::Hook*>> hooks_run_by(const Command& command) {
  const std::optional<shell::CommandLine> line = run_arguments(command);
  if (!line) return std::nullopt;
  const tasks::PreCommitConfig* config = config_for(command, *line);
  if (config == nullptr) return Partial<const tasks::Hook*>{.complete = false};
  Partial<const tasks::Hook*> hooks{.complete =
                                        config->is_complete && !may_run_other_configs(command, *config)};

  const auto& ids = line->operands;
  const bool is_any = std::ranges::any_of(ids, [](const Text& id) { return !id.is_known(); });
  const Text* stage = line->value({"--hook-stage", "--stage"});
  const Text* skip = command.context.variables.find("SKIP");
  std::vector<Text> skipped = line->values({"--skip"});
  if (skip != nullptr) skipped.push_back(*skip);
  skipped = split_texts(skipped, ", \n");
  for (const tasks::Hook& hook : config->hooks) {
    const auto names_it = [&](const Text& name) { return hook.is_called(name.value); };
    // What follows `--files` are paths.
    const bool is_wanted =
        is_any || ids.empty() || line->has({"--files"}) || std::ranges::any_of(ids, names_it);
    const bool is_in_stage = is_any || (stage != nullptr && !stage->is_known()) ||
                             hook.runs_in(stage != nullptr ? stage->value : "pre-commit");
    if (is_wanted && is_in_stage && std::ranges::none_of(skipped, names_it)) hooks.items.push_back(&hook);
  }
  return hooks;
}

std::vector<const tasks::Hook*> hosted_hooks(const Repo& repo) {
  std::vector<const tasks::Hook*> hooks;
  if (const tasks::PreCommitConfig* config = tasks::pre_commit_config_in(repo, "")) {
    for (const tasks::Hook& hook : config->hooks) {
      if (!hook.is_skipped_when_hosted && hook.runs_in("pre-commit")) hooks.push_back(&hook);
    }
  }
  return hooks;
}

bool has_hosted_pre_commit(const Repo& repo) { return repo.get<HostedEvidence>().is_found; }

}  // namespace seamlint::commands
