#include "adapters/links/commands/paths.h"

#include <algorithm>
#include <unordered_set>

#include "adapters/core/formats/command_effects.h"
#include "adapters/core/formats/glob.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/written_path.h"
#include "adapters/links/commands/guards.h"
#include "adapters/sources/ci/github.h"
#include "adapters/sources/ci/limits.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::commands {
namespace {

constexpr std::size_t max_absent_paths = 500;
constexpr std::size_t max_path_entries = 100;

/// The files and directories of a tree, in lower case.
struct FoldedPaths {
  explicit FoldedPaths(const Repo& repo) {
    for (const File* file : repo.files()) {
      std::string_view path = file->path();
      while (!path.empty() && all.insert(to_lower(path)).second) path = parent_path(path);
    }
  }

  std::unordered_set<std::string> all;
};

/// The file systems of Windows and macOS do.
bool may_ignore_case(const ci::Leg& leg) {
  return std::ranges::any_of(leg.runner, [](const Text& label) {
    const std::string name = to_lower(label.value);
    return !label.is_known() || contains(name, "win") || contains(name, "mac");
  });
}

class PathCollector {
 public:
  PathCollector(const Repo& repo, std::vector<NeededPath>& paths) : repo_(repo), paths_(paths) {}

  void read_step(const ci::Step& step) {
    const NeededPath setting{.is_tolerated = bool(step.context.tolerance), .step = &step};
    if (step.working_directory) add(setting, "working directory", *step.working_directory, step.workspace);
    // The inputs of a local action mean what that action makes of them.
    if (step.local_action) {
      add_action(setting, *step.local_action);
    } else {
      add_version_file(setting, step.input("python-version-file"), step.input("python-version"));
      add_version_file(setting, step.input("node-version-file"), step.input("node-version"));
      add_version_file(setting, step.input("go-version-file"), step.input("go-version"));
      add_cache_key_file(setting, step.input("cache-dependency-path"));
    }
    for (const Command& command : step.commands) read_command(command);
  }

  void read_command(const Command& command) {
    if (command.kind != Command::Kind::shell) return;
    const ci::Step* step = command.context.step;
    if (!command.redirects.empty() && step != nullptr && contains(step->script, "GITHUB_PATH"))
      add_all(added_to_path_, command.arguments);
    guards_.note(command);
    const shell::Effects effects = shell::effects_of(command);
    if (effects.script && !is_on_search_path(command, effects.script->value))
      add_word(command, "script", *effects.script);
    if (is_one_of(command.program, {"cd", "pushd"}) && !command.line.operands.empty() &&
        !has_wildcard(command.line.operand(0)))
      add_word(command, "directory", command.line.operands.front());
    for (const Text& file : effects.reads) add_word(command, "requirements file", file);
    for (const Text& word : effects.opens) {
      // pytest names a test after its file.
      const Text path = word.substr(0, before(word.value, "::").size());
      if (path.value.find_first_of("./") != std::string::npos && !has_wildcard(path.value))
        add_word(command, "input", path);
    }
  }

 private:
  /// The file is not read if a version is given too.
  void add_version_file(const NeededPath& setting, const Text* file, const Text* version) {
    if (file == nullptr || (version != nullptr && !trim(version->value).empty())) return;
    add(setting, "version file", *file, setting.step->workspace);
  }

  /// One file of the list is enough, and the actions for Node and Python read it only if they cache.
  void add_cache_key_file(const NeededPath& setting, const Text* list) {
    const ci::Step& step = *setting.step;
    const Text* cache = step.input("cache");
    const bool is_off =
        cache != nullptr ? is_one_of(cache->value, {"", "false"}) : step.action != "actions/setup-go";
    if (list == nullptr || !list->is_known() || is_off || !step.action.starts_with("actions/setup-")) return;
    const std::vector<Text> lines = split_text(*list, "\n ");
    const auto may_match = [&](const Text& line) {
      const Fact<std::string> path = step.workspace.resolve(line.value);
      return !path || has_wildcard(*path) || repo_.exists(*path) != Truth::no;
    };
    if (!lines.empty() && std::ranges::none_of(lines, may_match))
      add(setting, "cache key file", lines.front(), step.workspace);
  }

  /// A shell also looks on `PATH` for a script whose name has no `/`.
  bool is_on_search_path(const Command& command, std::string_view name) const {
    if (contains(name, "/") || is_one_of(command.program, {"python", "node"})) return false;
    // These packages install a script to be sourced.
    if (is_one_of(name, {"virtualenvwrapper.sh", "gettext.sh"})) return true;
    const auto holds_it = [&](const Text& entry) {
      // The workspace may be spelled in any way.
      for (std::string_view folder = entry.value; !folder.empty(); folder = after(folder, "/")) {
        if (repo_.find(resolve_path(folder, name).value_or("")) != nullptr) return true;
      }
      return false;
    };
    const Text* variable = command.context.variables.find("PATH");
    return added_to_path_.size() > max_path_entries || std::ranges::any_of(added_to_path_, holds_it) ||
           (variable != nullptr && std::ranges::any_of(split_text(*variable, ":"), holds_it));
  }

  void add_word(const Command& command, std::string_view role, const Text& word) {
    // A shell drops the backslashes that PowerShell and cmd read as separators. A string with escapes is the
    // place of each of its words, so its backslashes may belong to another.
    const std::string_view written = word.written.text();
    if ((contains(written, "\\") && !contains(written, word.value)) || word.value == "-") return;
    // `ci/$OS/build.sh` needs the folder `ci`, whatever the rest is.
    const std::size_t known = word.is_known() ? 0 : parent_path(before(word.value, unknown_text)).size();
    if (known > 0) return add_word(command, "input", word.substr(0, known));
    // `uv --project` finds a project elsewhere, and yet stays in the shell's directory.
    const Fact<std::string> from_shell = command.shell_directory.resolve(word.value);
    const bool is_near_shell = from_shell && repo_.find(*from_shell) != nullptr;
    const NeededPath path{
        .is_tolerated = bool(command.context.tolerance), .step = command.context.step, .command = &command};
    NeededPath* added =
        add(path, role, word, is_near_shell ? command.shell_directory : command.context.directory);
    if (added == nullptr || added->exists != Truth::no) return;
    // Node and the shells of Windows try suffixes of their own.
    const bool is_node = is_one_of(command.program, {"node", "tsx", "ts-node"});
    const std::string_view suffixes = command.program == "node" ? ".js"
                                      : is_node                 ? ".js .ts .tsx"
                                                                : ".ps1 .bat .cmd";
    const auto exists_with = [&](std::string_view suffix) {
      return repo_.find(added->path + std::string(suffix)) != nullptr;
    };
    added->exists = truth(std::ranges::any_of(split_words(suffixes), exists_with));
  }

  void add_action(const NeededPath& setting, const ci::LocalAction& action) {
    NeededPath* added = add(setting, "action", action.path, action.base);
    if (added == nullptr || added->exists != Truth::yes || repo_.is_in_submodule(added->path)) return;
    added->exists = ci::action_file(repo_, added->path) != nullptr ? Truth::yes : Truth::no;
    added->exists = either(added->exists, repo_.exists(join_path(added->path, "action.yml")));
    for (const std::string_view name : {"Dockerfile", "dockerfile"}) {
      if (repo_.find(join_path(added->path, name)) != nullptr) added->exists = Truth::yes;
    }
  }

  NeededPath* add(NeededPath needed, std::string_view role, const Text& text, const ci::Directory& base) {
    const std::vector<std::string> candidates = base.enter(text).candidates();
    if (candidates.empty() || text.value.empty()) return nullptr;
    needed.repo = &repo_;
    needed.role = role;
    needed.text = text;
    needed.path = *std::ranges::max_element(candidates, {},
                                            [&](const std::string& path) { return repo_.exists(path); });
    needed.exists = repo_.exists(needed.path);
    if (needed.exists == Truth::no && (needed.step == nullptr || may_ignore_case(*needed.step->leg)) &&
        repo_.get<FoldedPaths>().all.contains(to_lower(needed.path))) {
      needed.exists = Truth::unknown;
    }
    if (needed.exists == Truth::no && needed.step != nullptr && ++absent_count_ > max_absent_paths) {
      ci::notice_limit(needed.step->leg->job->span, max_absent_paths, "absent paths in one leg");
      return nullptr;
    }
    needed.is_guarded = needed.exists == Truth::no && guards_.cover(repo_, needed.path, needed.step);
    needed.is_tolerated |= needed.is_guarded;
    needed.base_exists = !base.path() || repo_.has_directory(*base.path());
    const std::string_view absent = file_name(first_absent_part(repo_, needed.path));
    const std::size_t offset = ("/" + text.value + "/").find(fmt::format("/{}/", absent));
    needed.span = ci::supplier_of(
        offset == std::string::npos || absent.empty() ? text : text.substr(offset, absent.size()));
    return &paths_.emplace_back(std::move(needed));
  }

  const Repo& repo_;
  std::vector<NeededPath>& paths_;
  std::vector<Text> added_to_path_;
  Guards guards_;
  std::size_t absent_count_ = 0;
};

}  // namespace

Fact<Absence> NeededPath::absence() const {
  if (exists == Truth::yes) return std::nullopt;
  if (exists == Truth::unknown) return why_unknown(*repo, path);
  // An action's folder may be there without the file that makes it one.
  Absence found{repo, role == "action" && repo->has_directory(path) ? join_path(path, "action.yml") : path};
  if (step != nullptr) found.moments.push_back({step, command});
  return found;
}

std::vector<NeededPath> paths_needed_by(std::span<const Command> commands) {
  std::vector<NeededPath> paths;
  if (commands.empty()) return paths;
  PathCollector collector(repo_of(commands.front()), paths);
  for (const Command& command : commands) collector.read_command(command);
  return paths;
}

NeededPaths::NeededPaths(const ci::Leg& leg) {
  PathCollector collector(leg.repo(), all);
  for (const ci::Step& step : leg.steps) collector.read_step(step);
}

}  // namespace seamlint::commands
