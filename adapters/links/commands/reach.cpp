#include "adapters/links/commands/reach.h"

#include <algorithm>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "adapters/core/formats/command_effects.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/commands/hooks.h"
#include "adapters/sources/ci/limits.h"
#include "adapters/sources/ci/script.h"
#include "base/lists.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::commands {
namespace {

constexpr std::size_t max_reached_commands = 50'000;

bool is_run_as_shell(const File& file, const Command& command) {
  if (shell::is_posix_shell(command.program) || is_one_of(command.program, {"source", "."})) return true;
  if (is_one_of(extension(file.path()), {".sh", ".bash"})) return true;
  const std::string_view first_line = before(file.text_if_readable().value_or("#!"), "\n");
  if (!first_line.starts_with("#!")) return extension(file.path()).empty();
  return std::ranges::any_of(split_words(first_line), shell::is_posix_shell);
}

/// Where the word's start or the directory is unknown, as in `$(dirname "$0")/lint.sh`, the likely places
/// serve.
const File* find_script(const Command& command, const Text& word) {
  const Repo& repo = repo_of(command);
  for (const ci::Directory* directory : {&command.context.directory, &command.shell_directory}) {
    for (const std::string& path : directory->enter(word).candidates()) {
      if (const File* file = repo.find(path)) return file;
    }
  }
  if (command.context.directory.resolve(word.value)) return nullptr;
  const std::string_view rest = without_prefix(after_last(word.value, unknown_text), "/");
  const std::string current = command.context.directory.path().value_or("");
  for (const std::string_view base :
       {parent_path(command.span().path()), std::string_view(current), std::string_view()}) {
    const std::optional<std::string> path = resolve_path(base, rest);
    if (const File* file = path ? repo.find(*path) : nullptr) return file;
  }
  return nullptr;
}

/// The task runner that may prefer or include a file of this name; empty if there is none.
std::string_view runner_that_reads(std::string_view name) {
  if (is_one_of(name, {"GNUmakefile", "makefile"}) || name.ends_with(".mk")) return "make";
  return is_one_of(name, {"tox.ini", "tox.toml"}) ? "tox" : "";
}

/// As the actions do that run commands in a container or a virtual machine, or retry them.
bool takes_commands(const ci::Step& step) {
  return std::ranges::any_of(step.inputs, [](const ci::Variable& input) {
    return is_one_of(input.name, {"run", "runcmd", "cmd", "command", "commands"});
  });
}

/// Whether it runs code of this repository that is not read as shell.
bool runs_own_code(const Command& command) {
  const Repo& repo = repo_of(command);
  if (command.kind == Command::Kind::action) {
    const ci::Step& step = *command.context.step;
    return !is_composite(step) && (step.local_action || takes_commands(step));
  }
  if (!command.is_module()) return false;
  const std::string path =
      join_path(command.context.directory.path().value_or(""), before(command.program, "."));
  return repo.has_directory(path) || repo.find(path + ".py") != nullptr;
}

class Reacher {
 public:
  explicit Reacher(Reach& reach) : reach_(reach) {}

  void add_step(const ci::Step& step) {
    followed_.clear();
    for (const Command& command : step.commands) visit(command, 0);
    if (!step.commands.complete && !step.commands.items.empty()) reach_.entries.back().is_opaque = true;
  }

  void add_hook(const tasks::Hook& hook, const Command* caller, ci::Context context, std::size_t depth) {
    ci::spend(seamlint::repo_of(hook.node->span), sizeof(Command) + hook.arguments.size() * sizeof(Text));
    context.directory = ci::Directory::in_tree("");
    Command& command = reach_.storage.emplace_back(
        ci::named_command(Command::Kind::hook, Text::of(hook.id, hook.node->span), context));
    command.caller = caller;
    for (const tasks::HookArgument& argument : hook.arguments)
      command.arguments.push_back(Text::of(argument.text, argument.span));
    command.line = command.command_line();
    add_entry(command);
    if (const std::optional<Text> script = hook.script())
      adopt(ci::run_script(repo_of(command), *script, context), command, depth);
  }

 private:
  std::size_t add_entry(const Command& command) {
    reach_.positions[&command] = reach_.entries.size();
    reach_.entries.push_back({&command});
    return reach_.entries.size() - 1;
  }

  void visit(const Command& command, std::size_t depth) {
    const std::size_t position = add_entry(command);
    const bool is_read = !reach_.is_cut_short && follow(command, position, depth);
    reach_.entries[position].is_opaque |= !is_read;
    for (const std::string& name : written_file_names(command)) {
      written_.insert(name);
      rewritten_runners_.insert(runner_that_reads(name));
    }
  }

  /// False if the command may run more than what was added for it.
  bool follow(const Command& command, std::size_t position, std::size_t depth) {
    if (const std::optional<Text> word = script_word(command)) {
      const File* file = reach_.entries[position].script = find_script(command, *word);
      if (file != nullptr) return is_run_as_shell(*file, command) && follow_script(*file, command, depth);
      // What is sourced from a computed place sets up an environment.
      if (is_one_of(command.program, {"source", "."})) return true;
      if (word->value != command.word.value) return word->is_known();
    }
    if (std::optional<TaskRun> run = read_task_run(command)) {
      for (TaskCall& call : run->calls) {
        // The leg may have added the task, or made the file that a goal names.
        if (written_.contains(file_name(run->file->path())) || written_.contains(call.name.value) ||
            rewritten_runners_.contains(call.runner)) {
          call.definitions.complete = false;
          call.tox = nullptr;
        }
      }
      reach_.entries[position].calls = std::move(run->calls);
      return follow_tasks(*run, command, depth);
    }
    if (const auto hooks = hooks_run_by(command)) {
      if (is_new(command)) {
        for (const tasks::Hook* hook : *hooks) add_hook(*hook, &command, command.context, depth);
      }
      return hooks->complete;
    }
    return !command.program.empty() && !runs_own_code(command);
  }

  /// A step that comes to the same call twice, as any cycle does, reaches nothing new by it.
  bool is_new(const Command& command) {
    std::string key = command.context.directory.path().value_or(std::string(command.span().path()));
    for (const Text& word : command.words) key += '\0' + word.value;
    for (const std::string_view name : {"TOXENV", "TOX_ENV", "NOXSESSION", "SKIP"}) {
      if (const Text* value = command.context.variables.find(name)) key += '\0' + value->value;
    }
    return followed_.insert(std::move(key)).second;
  }

  bool follow_script(const File& file, const Command& caller, std::size_t depth) {
    if (!is_new(caller)) return true;
    ci::Context context = caller.context;
    return adopt(ci::run_script(file, context), caller, depth);
  }

  bool follow_tasks(const TaskRun& run, const Command& caller, std::size_t depth) {
    ci::spend(repo_of(caller), run.plan.size + run.plan.environments.size() * sizeof(Text));
    if (!is_new(caller)) return true;
    add_all(reach_.environments, run.plan.environments);
    ci::Context start = caller.context;
    start.variables = start.variables.with(run.variables);
    bool is_read = run.plan.is_complete;
    for (const tasks::Recipe& recipe : run.plan.recipes) {
      ci::Context context = start;
      context.directory = run.directory.enter(recipe.directory);
      context.tolerance.may_fail |= recipe.may_fail;
      is_read &= adopt(ci::run_script(repo_of(caller), recipe.script, context), caller, depth);
    }
    return is_read;
  }

  bool adopt(Partial<Command> commands, const Command& caller, std::size_t depth) {
    if (depth == ci::max_nesting) return false;
    if (reach_.entries.size() + commands.items.size() > max_reached_commands) {
      if (!std::exchange(reach_.is_cut_short, true)) {
        ci::notice_limit(reach_.entries.front().command->span(), max_reached_commands, "commands in one leg");
      }
      return false;
    }
    for (Command& command : commands.items) {
      command.caller = &caller;
      visit(reach_.storage.emplace_back(std::move(command)), depth + 1);
    }
    return commands.complete;
  }

  Reach& reach_;
  std::set<std::string> followed_;
  /// The names of the files that the commands so far write.
  std::set<std::string, std::less<>> written_;
  std::set<std::string_view> rewritten_runners_;
};

/// What all legs reach. They are followed together, as they share one budget.
struct Reaches {
  explicit Reaches(const Repo& repo) {
    try {
      fill(repo, false);
    } catch (const ci::OverBudget&) {
      for (const ci::Workflow* workflow : repo.get<ci::Model>().workflows)
        ci::OverBudget::notice(*workflow->file);
      by_leg.clear();
      fill(repo, true);
    }
  }

  void fill(const Repo& repo, bool is_cut_short) {
    std::vector<const ci::Leg*> legs = repo.get<ci::Model>().legs.items;
    legs.push_back(nullptr);
    for (const ci::Leg* leg : legs) by_leg[leg].is_cut_short = is_cut_short;
    parallel_for(legs.size(), [&](std::size_t index) {
      const ci::Leg* leg = legs[index];
      Reach& reach = by_leg.at(leg);
      Reacher reacher(reach);
      if (leg != nullptr) {
        for (const ci::Step& step : leg->steps) reacher.add_step(step);
      } else if (!is_cut_short) {
        for (const tasks::Hook* hook : hosted_hooks(repo)) reacher.add_hook(*hook, nullptr, {}, 0);
      }
      reach.is_complete = !reach.is_cut_short && (leg == nullptr || leg->is_complete);
    });
  }

  /// Null stands for pre-commit.ci.
  std::unordered_map<const ci::Leg*, Reach> by_leg;
};

/// The entries of commands that CI does not run, whose calls are not followed.
struct LoneEntries {
  explicit LoneEntries(const Repo& /*repo*/) {}

  OnceMap<const Command*, Reach::Entry> all;
};

Reach::Entry lone_entry(const Command& command) {
  Reach::Entry entry{&command};
  if (const std::optional<Text> word = script_word(command)) entry.script = find_script(command, *word);
  if (std::optional<TaskRun> run = read_task_run(command)) entry.calls = std::move(run->calls);
  entry.is_opaque = entry.script != nullptr ? !is_run_as_shell(*entry.script, command)
                                            : command.program.empty() || runs_own_code(command);
  return entry;
}

}  // namespace

const Reach& reach_of(const ci::Leg& leg) { return leg.repo().get<Reaches>().by_leg.at(&leg); }

const Reach& hosted_reach(const Repo& repo) { return repo.get<Reaches>().by_leg.at(nullptr); }

const Reach::Entry& entry_of(const Command& command) {
  if (command.leg() == nullptr && command.caller == nullptr && command.kind == Command::Kind::shell)
    return repo_of(command).get<LoneEntries>().all.get(&command, [&] { return lone_entry(command); });
  const Reach& reach = command.leg() != nullptr ? reach_of(*command.leg()) : hosted_reach(repo_of(command));
  return reach.entries[reach.positions.at(&command)];
}

}  // namespace seamlint::commands
