#include "adapters/links/commands/bindings.h"

#include <algorithm>

#include "adapters/core/repo/written_path.h"
#include "adapters/links/commands/absence.h"
#include "adapters/links/commands/paths.h"
#include "adapters/links/commands/scripts.h"
#include "adapters/links/commands/write_index.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"
#include "base/unless_empty.h"

namespace seamlint::commands {
namespace {

using engine::Arguments;
using engine::Neighbors;

void add_scripts(const Repo& repo, const Arguments& arguments, Neighbors& out) {
  const engine::Value kinds = arguments["kinds"];
  std::vector<const File*> files;
  for (const File* file : script_files(repo)) {
    const auto is_its_kind = [&](const engine::Value& kind) {
      return kind.as_string() == name_of(script_kind_of(*file));
    };
    if (kinds.is_null() || std::ranges::any_of(kinds.as_list(), is_its_kind)) files.push_back(file);
  }
  parallel_for(files.size(), [&](std::size_t index) { scripts_in(*files[index]); });
  for (const File* file : files) {
    if (!out.add(scripts_in(*file))) return;
  }
}

/// The words of its writes that are not merely given to an opaque program.
std::vector<Text> written_words(const Command& command) {
  std::vector<Text> words;
  for (shell::Write& write : commands::effects_of(command).writes) {
    if (write.kind != shell::Write::Kind::given) words.push_back(std::move(write.path));
  }
  return words;
}

bool varies_by_leg(const Command& command) {
  const ci::Step* step = command.context.step;
  if (step == nullptr) return false;
  const auto is_supplied = [](const Text& word) { return ci::supplied_piece(word).has_lines(); };
  const auto enters_supplied_folder = [&](const Command& other) {
    return is_one_of(other.program, {"cd", "pushd"}) && std::ranges::any_of(other.words, is_supplied);
  };
  return std::ranges::any_of(command.words, is_supplied) ||
         std::ranges::any_of(step->commands, enters_supplied_folder) ||
         (step->working_directory && is_supplied(*step->working_directory));
}

void bind_scripts(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("script", add_scripts);
  bindings.type<Script>("Script")
      .located(&Script::span)
      .property("kind", &Script::kind)
      .property("name", &Script::name)
      .edge("source", [](const Script& script) { return &file_of(script.span); })
      .edge("command", &Script::commands)
      .edge("needed_path", [](const Script& script) { return paths_needed_by(script.commands.items); });
  bindings.extend<Command>()
      .property("is_certain", &Command::is_certain)
      .property("may_fail", [](const Command& command) { return command.context.tolerance.may_fail; })
      .property("varies_by_leg", varies_by_leg)
      .property("ecosystem",
                [](const Command& command) { return unless_empty(commands::effects_of(command).ecosystem); })
      .edge("package", [](const Command& command) { return commands::effects_of(command).packages; })
      .edge("output", [](const Command& command) {
        return Partial<Text>{written_words(command), commands::effects_of(command).is_listed};
      });
}

void bind_needed_paths(engine::Bindings& bindings) {
  bindings.extend<ci::Leg>().edge(
      "needed_path", [](const ci::Leg& leg) -> const auto& { return leg.get<NeededPaths>().all; });
  bindings.type<NeededPath>("CiPath")
      .located(&NeededPath::span)
      .property("role", &NeededPath::role)
      .property("text", [](const NeededPath& needed) -> const auto& { return needed.text.value; })
      .property("path", &NeededPath::path)
      .property("exists", &NeededPath::exists)
      .property("base_exists", &NeededPath::base_exists)
      .property("parent_exists",
                [](const NeededPath& needed) { return needed.repo->has_directory(parent_path(needed.path)); })
      .property("is_tolerated", &NeededPath::is_tolerated)
      .property("is_guarded", &NeededPath::is_guarded)
      .property("may_be_created",
                [](const NeededPath& needed) {
                  return needed.exists == Truth::no && needed.absence()->may_be_made();
                })
      .edge("absence", &NeededPath::absence)
      .edge("command", &NeededPath::command)
      .edge("step", &NeededPath::step);
}

void bind_absences(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("absence", [](const Repo& repo, const Arguments& arguments) -> Fact<Absence> {
    const std::optional<std::string> path = resolve_path("", arguments["path"].as_string());
    return path ? absence_of(repo, *path) : unknown;
  });
  bindings.extend<WrittenPath>().edge("absence", [](const WrittenPath& written) -> Fact<Absence> {
    return written.path ? absence_of(seamlint::repo_of(written.span), *written.path) : unknown;
  });
  bindings.type<Absence>("Absence")
      .property("path", &Absence::path)
      .property("history",
                [](const Absence& absence) -> std::optional<std::string> {
                  const Fact<const git::Removal*> removal = absence.removal();
                  return removal ? std::optional((*removal)->description()) : std::nullopt;
                })
      .edge("writer", &Absence::writers)
      .edge("sign", &Absence::signs)
      .edge("removal", &Absence::removal);
  bindings.type<Sign>("PathSign")
      .located(&Sign::span)
      .property("kind", &Sign::kind)
      .property("description", &Sign::description)
      .property("makes_it", &Sign::makes_it);
  bindings.type<git::Removal>("PathRemoval")
      .property("moved_to", &git::Removal::moved_to)
      .edge("commit", &git::Removal::commit);
}

}  // namespace

void bind_commands(engine::Bindings& bindings) {
  bind_scripts(bindings);
  bind_needed_paths(bindings);
  bind_absences(bindings);
}

}  // namespace seamlint::commands
