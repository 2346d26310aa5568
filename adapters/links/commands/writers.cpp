#include "adapters/links/commands/writers.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/written_path.h"
#include "adapters/links/commands/reach.h"
#include "adapters/links/commands/scripts.h"
#include "adapters/links/commands/signs.h"
#include "adapters/links/commands/word_set.h"
#include "adapters/links/commands/write_index.h"
#include "adapters/sources/tasks/makefile.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::commands {
namespace {

/// A few prove as much as thousands.
constexpr std::size_t max_listed_writers = 16;

void add_capped(std::vector<Sign>& signs, Sign sign) {
  if (signs.size() < max_listed_writers && !has_item(signs, sign.span, &Sign::span)) signs.push_back(sign);
}

/// Sorts a write by what it proves. `runs_first` says that it is seen to come before the path is used.
void weigh(const PlacedWrite& write, Bearing bearing, bool runs_first, Writers& found) {
  if (bearing == Bearing::writes) {
    add_capped(found.writers, {write.source, write.span, true});
  } else if (bearing == Bearing::given) {
    add_capped(runs_first ? found.writers : found.signs, {"opaque_program", write.span});
  } else if (bearing == Bearing::fits) {
    add_capped(runs_first ? found.writers : found.signs, {"unnamed_output", write.span});
  } else if (bearing == Bearing::near || runs_first) {
    add_capped(found.signs, {"unnamed_output", write.span});
  }
}

/// All that a leg writes. The position of a write is one more than that of its command in the reach.
struct LegWrites {
  explicit LegWrites(const ci::Leg& leg) {
    for (const ci::Job& job : leg.job->workflow->jobs) {
      if (&job == leg.job) continue;
      for (const Text& pattern : job.artifacts)
        index.add(shell::Write::Kind::folder, pattern, ci::Directory::in_tree(""), {.source = "artifact"});
    }
    std::size_t position = 0;
    for (const Reach::Entry& entry : reach_of(leg).entries) {
      index.add(*entry.command, {.position = ++position});
      if (entry.is_opaque) opaque.push_back(position - 1);
    }
  }

  WriteIndex index;
  /// Positions in the reach.
  std::vector<std::size_t> opaque;
};

/// How many commands of the reach run before a moment.
std::size_t commands_before(const Moment& moment) {
  const Reach& reach = reach_of(*moment.step->leg);
  if (moment.command != nullptr) return reach.positions.at(moment.command);
  const auto is_earlier = [&](const Reach::Entry& entry) {
    return entry.command->context.step->index < moment.step->index;
  };
  return std::ranges::partition_point(reach.entries, is_earlier) - reach.entries.begin();
}

/// The files that may hold what an opaque command does, from its directory.
std::vector<std::string> code_of(const Command& command) {
  if (command.program == "task") return {"Taskfile.yml", "Taskfile.yaml"};
  if (is_one_of(command.program, {"inv", "invoke"})) return {"tasks.py"};
  // After `python -m`, the program is a module.
  const std::string module = replace_all(command.program, ".", "/");
  return {module + ".py", module + "/__main__.py"};
}

/// Where code that a command runs, and that is not read, holds `name`.
Span code_that_names(const Reach::Entry& entry, std::string_view name) {
  if (entry.script != nullptr) return line_that_names(*entry.script, name);
  const Command& command = *entry.command;
  for (const std::string& written : code_of(command)) {
    const Fact<std::string> path = command.context.directory.resolve(written);
    if (const File* file = path ? repo_of(command).find(*path) : nullptr) return line_that_names(*file, name);
  }
  // A script in another language has no words of its own.
  return command.caller == nullptr && contains(command.context.step->script, name) ? command.span() : Span();
}

bool is_unreadable_shell(const File& file) { return is_shell_script(file) && !file.is_readable(); }

struct FileWrites {
  explicit FileWrites(const File& file) {
    for (const Script& script : scripts_in(file)) {
      for (const Command& command : script.commands) index.add(command);
    }
    if (script_kind_of(file) != Script::Kind::make) return;
    const tasks::Makefile& makefile = tasks::makefile_of(file, parent_path(file.path()));
    std::set<std::string_view> phony;
    for (const tasks::MakeTarget& target : makefile.targets) {
      if (target.rule == nullptr) phony.insert(target.task.name);
    }
    for (const tasks::MakeTarget& target : makefile.targets) {
      if (phony.contains(target.task.name) || target.rule->recipe.empty()) continue;
      index.add(shell::Write::Kind::empty_folder,
                Text::of(replace_all(target.task.name, "%", unknown_text), target.task.span),
                ci::Directory::in_tree(makefile.directory), {.source = "make_rule"});
    }
  }

  WriteIndex index;
};

/// What the steps of CI write, without the scripts that they call.
struct StepWrites {
  explicit StepWrites(const Repo& repo) {
    std::unordered_set<std::string> seen;
    for (const ci::Leg* leg : repo.get<ci::Model>().legs) {
      for (const ci::Step& step : leg->steps) {
        files.insert(step.span.source);
        for (const Command& command : step.commands) {
          if (seen.insert(fingerprint_of(command)).second) index.add(command);
        }
      }
    }
  }

  /// Equal for the legs of a matrix in which it is the same.
  static std::string fingerprint_of(const Command& command) {
    std::string text = fmt::format("{}:{} {}", command.span().path(), command.span().begin,
                                   command.context.directory.path().value_or("?"));
    for (const std::vector<Text>* words : {&command.words, &command.redirects}) {
      for (const Text& word : *words) text += '\0' + word.value;
    }
    for (const ci::Variable& input : command.context.step->inputs) text += '\0' + input.value.value;
    return text;
  }

  WriteIndex index;
  std::unordered_set<const Source*> files;
};

/// The script files that hold each word, so that only a few need to be parsed for a path.
struct ScriptsByWord {
  explicit ScriptsByWord(const Repo& repo) {
    for (const File* file : script_files(repo)) {
      if (script_kind_of(*file) != Script::Kind::shell) task_files[parent_path(file->path())].push_back(file);
      if (!file->text_if_readable() && file->may_be_text()) unread.push_back(file);
      WordSet::for_each_word(file->text_if_readable().value_or(""), [&](std::string_view word) {
        std::vector<const File*>& files = holders[word];
        if (files.empty() || files.back() != file) files.push_back(file);
      });
    }
  }

  /// Those that name it or its first absent folder, and the task files above it, whose variables may.
  std::vector<const File*> candidates(const Repo& repo, std::string_view path) const {
    std::vector<const File*> files = unread;
    const auto add_from = [&](const auto& map, std::string_view key) {
      if (const auto found = map.find(key); found != map.end()) add_all(files, found->second);
    };
    const std::string_view absent = first_absent_part(repo, path);
    for (const std::string_view part : {path, absent, parent_path(path)}) add_from(holders, file_name(part));
    for (std::string_view folder = absent; !folder.empty();)
      add_from(task_files, folder = parent_path(folder));
    std::ranges::sort(files, {}, &File::path);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
  }

  std::unordered_map<std::string_view, std::vector<const File*>> holders;
  std::unordered_map<std::string_view, std::vector<const File*>> task_files;
  /// These may hold any word.
  std::vector<const File*> unread;
};

struct WritersByPath {
  explicit WritersByPath(const Repo& /*repo*/) {}

  OnceMap<std::string, Writers> all;
};

}  // namespace

Writers writers_before(const Moment& moment, std::string_view path) {
  const ci::Leg& leg = *moment.step->leg;
  const Reach& reach = reach_of(leg);
  const auto& writes = leg.get<LegWrites>();
  const std::size_t count = commands_before(moment);
  Writers found{.is_complete = !reach.is_cut_short};
  writes.index.find(leg.repo(), path, [&](const PlacedWrite& write, Bearing bearing) {
    if (write.position <= count) weigh(write, bearing, true, found);
  });
  for (const std::size_t position : writes.opaque) {
    if (position >= count) break;
    if (const File* script = reach.entries[position].script;
        script != nullptr && is_unreadable_shell(*script))
      add_capped(found.writers, {"opaque_program", script->whole()});
    if (const Span place = code_that_names(reach.entries[position], file_name(path)))
      add_capped(found.signs, {"code", place});
  }
  if (leg.has_outside_artifacts) found.signs.push_back({"artifact", leg.job->span});
  if (leg.may_have_outside_setup && contains(path, "/") && !leg.repo().has_directory(before(path, "/")))
    found.signs.push_back({"outside_setup", leg.job->span});
  return found;
}

const Writers& writers_anywhere(const Repo& repo, std::string_view path) {
  return repo.get<WritersByPath>().all.get(std::string(path), [&] {
    Writers found;
    const auto visit = [&](const PlacedWrite& write, Bearing bearing) {
      weigh(write, bearing, false, found);
    };
    repo.get<StepWrites>().index.find(repo, path, visit);
    for (const File* file : repo.get<ScriptsByWord>().candidates(repo, path)) {
      file->get<FileWrites>().index.find(repo, path, visit);
      if (!file->is_readable()) add_capped(found.writers, {"opaque_program", file->whole()});
    }
    return found;
  });
}

bool is_ci_file(const File& file) { return file.repo().get<StepWrites>().files.contains(&file); }

}  // namespace seamlint::commands
