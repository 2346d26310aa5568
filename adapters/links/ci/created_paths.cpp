#include <algorithm>

#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/written_path.h"
#include "adapters/links/ci/paths.h"
#include "adapters/links/ci/reach.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::ci_links {
namespace {

bool unpacks_files(const Command& command) {
  const std::string program = to_lower(command.program);
  if (command.kind == Command::Kind::action)
    return contains(program, "download") || contains(program, "unzip");
  const std::string_view first = command.arguments.empty() ? std::string_view() : command.arguments[0].value;
  if (is_one_of(program, {"tar", "bsdtar"})) {
    return command.line.has({"-x", "--extract"}) || (!first.starts_with("--") && contains(first, "x"));
  }
  if (is_one_of(program, {"gh", "glab"})) return is_one_of(command.line.operand(1), {"download", "artifact"});
  if (is_one_of(program, {"7z", "7za", "jar", "unrar"})) return first.starts_with('x') || first == "e";
  if (is_one_of(program, {"aws", "gsutil", "gcloud", "azcopy"})) {
    const auto is_address = [](const Text& word) { return contains(word.value, "://"); };
    const std::vector<Text>& operands = command.line.operands;
    return std::ranges::any_of(operands, is_address) && !is_address(operands.back());
  }
  if (program == "git") return is_one_of(command.subcommand(), {"subtree", "stash"});
  return is_one_of(program,
                   {"patch", "unzip", "gunzip", "unxz", "cpio", "expand-archive", "zipfile", "tarfile"});
}

/// Whether it lays out a project from a template, or fetches the sources that a manifest lists.
bool lays_out_files(const Command& command) {
  return is_one_of(command.program, {"cookiecutter", "copier", "cruft", "gclient", "west"}) ||
         is_one_of(command.subcommand(), {"startproject", "create-project"});
}

/// The body of a here-document, or a script in another language, has no words of its own.
bool has_text_outside_words(const ci::Step& step) {
  if (contains(step.script, "<<") || !step.commands.complete) return true;
  if (step.commands.items.size() != 1) return false;
  const Reach::Entry& only = entry_of(step.commands.items[0]);
  return only.is_opaque && only.script == nullptr;
}

/// The files from which a command would make `path` without being told its name.
std::vector<std::string> sources_of(std::string_view path, std::string_view program) {
  const std::string stem(without_suffix(path, extension(path)));
  if (is_one_of(program, {"tsc", "tsup", "swc", "babel"})) return {stem + ".ts", stem + ".mts"};
  if (is_one_of(program, {"jupyter", "nbconvert", "jupytext"})) return {stem + ".ipynb", stem + ".md"};
  if (is_one_of(program, {"pip-compile", "piptools"})) {
    if (file_name(path) != "requirements.txt") return {stem + ".in"};
    return {stem + ".in", join_path(parent_path(path), "pyproject.toml")};
  }
  if (is_one_of(program, {"configure", "autogen.sh", "cmake", "meson"})) return {fmt::format("{}.in", path)};
  if (stem != path) return {};
  if (is_one_of(program, {"make", "gmake", "ninja"})) return {stem + ".c", stem + ".cc", stem + ".cpp"};
  if (program == "go") return {stem + ".go", join_path(parent_path(path), "main.go")};
  return {};
}

/// The files that may hold what an opaque command does, from its directory.
std::vector<std::string> code_of(const Command& command) {
  if (command.program == "just") return {"justfile", "Justfile", ".justfile"};
  if (command.program == "task") return {"Taskfile.yml", "Taskfile.yaml"};
  if (is_one_of(command.program, {"inv", "invoke"})) return {"tasks.py"};
  // After `python -m`, the program is a module.
  const std::string module = replace_all(command.program, ".", "/");
  return {module + ".py", module + "/__main__.py"};
}

/// Looks for what may create one absent path.
class CreatorSearch {
 public:
  explicit CreatorSearch(const NeededPath& needed)
      : needed_(needed), repo_(needed.step->leg->repo()), absent_(first_absent_part(repo_, needed.path)) {}

  bool in_artifacts() const {
    const ci::Leg& leg = *needed_.step->leg;
    for (const ci::Job& job : leg.job->workflow->jobs) {
      const auto covers = [&](const Text& pattern) { return is_covered_by(pattern); };
      if (&job != leg.job && std::ranges::any_of(job.artifacts, covers)) return true;
    }
    return leg.has_outside_artifacts;
  }

  bool in_steps() const {
    for (const ci::Step& step : needed_.step->leg->steps) {
      if (names_it(step.condition, step.workspace)) return true;
      if (&step == needed_.step) break;
      const auto is_named = [&](const ci::Variable& input) {
        return names_it(input.value.value, step.workspace);
      };
      if (!is_own_action(step) && std::ranges::any_of(step.inputs, is_named)) return true;
      // An action of another repository may put a copy of itself in the workspace.
      if (!step.local_action && file_name(step.action) == file_name(absent_) && absent_ != needed_.path)
        return true;
      if (has_text_outside_words(step) && names_it(step.script, step.context.directory)) return true;
    }
    return false;
  }

  bool in_commands() const {
    const Reach& reach = reach_of(*needed_.step->leg);
    for (const Reach::Entry& entry : reach.entries) {
      const Command& command = *entry.command;
      const bool is_own_step = command.context.step->index >= needed_.step->index;
      if (needed_.command != nullptr ? &command == needed_.command : is_own_step) break;
      if (unpacks_files(command) || lays_out_files(command)) return true;
      if (names_it(command) || compiles_it(command) || runs_its_writer(entry)) return true;
    }
    return reach.is_cut_short;
  }

 private:
  /// The inputs of the action in which the path is used only pass it on, and a checkout of this tree adds
  /// nothing to the tree.
  bool is_own_action(const ci::Step& step) const {
    if (step.action == "actions/checkout" && step.input("repository") == nullptr) return true;
    const ci::Step* user = needed_.step->parent;
    while (user != nullptr && user != &step) user = user->parent;
    return user != nullptr;
  }

  bool compiles_it(const Command& command) const {
    return std::ranges::any_of(sources_of(needed_.path, command.program),
                               [&](const std::string& source) { return repo_.find(source) != nullptr; });
  }

  /// Code that is not followed may write any file that it names.
  bool runs_its_writer(const Reach::Entry& entry) const {
    if (entry.script != nullptr)
      return entry.is_opaque && quotes_it(entry.script->text_if_readable().value_or(""));
    const ci::Directory& directory = entry.command->context.directory;
    return std::ranges::any_of(code_of(*entry.command), [&](const std::string& name) {
      const Fact<std::string> path = directory.resolve(name);
      const File* file = path ? repo_.find(*path) : nullptr;
      return file != nullptr && names_it(file->text_if_readable().value_or(""), directory);
    });
  }

  /// Whether a string ends with its file name.
  bool quotes_it(std::string_view text) const {
    const std::string_view name = file_name(needed_.path);
    return std::ranges::any_of(std::string_view("\"'`"), [&](char quote) {
      return contains(text, fmt::format("{0}{1}{0}", quote, name)) ||
             contains(text, fmt::format("/{}{}", name, quote));
    });
  }

  bool is_covered_by(const Text& pattern) const {
    // A variable at the start is mostly the project's directory.
    const std::string_view written = without_prefix(pattern.value, std::string{Text::unknown_mark, '/'});
    const std::string cleaned = resolve_path("", written).value_or("/");
    if (!pattern.is_known() && tasks::may_match(cleaned + Text::unknown_mark, needed_.path)) return true;
    return cleaned.empty() || is_within(cleaned, absent_) || Glob(cleaned).covers(needed_.path);
  }

  bool names_it(const Command& command) const {
    if (command.kind != Command::Kind::shell || command.program == "chmod") return false;
    const ci::Directory& directory = command.context.directory;
    const std::optional<Text> script = script_word(command);
    const std::vector<Text> read = command.line.values({"-r", "--requirement"});
    for (const std::vector<Text>* words : {&command.words, &command.redirects}) {
      for (const Text& word : *words) {
        // Running one file of an absent directory does not make its neighbours.
        const auto is_same = [&](const Text& other) { return other.value == word.value; };
        const bool is_only_read = (script && is_same(*script)) || std::ranges::any_of(read, is_same);
        if (is_only_read ? directory.resolve(word.value) == Fact<std::string>(needed_.path)
                         : names_it(word.value, directory))
          return true;
      }
    }
    return is_one_of(command.program, {"cp", "mv", "ln", "rsync", "scp", "install", "docker"}) &&
           copies_it(command);
  }

  /// Whether a copy into the directory above may bring it.
  bool copies_it(const Command& command) const {
    const std::vector<Text>& operands = command.line.operands;
    if (operands.size() < 2 || (command.program == "docker" && command.subcommand() != "cp")) return false;
    const Fact<std::string> target = command.context.directory.resolve(operands.back().value);
    if (target && !is_within(absent_, *target)) return false;
    const std::string_view entry = target ? before(relative_path(absent_, *target), "/") : file_name(absent_);
    return std::any_of(operands.begin(), operands.end() - 1, [&](const Text& source) {
      const std::string_view name = file_name(source.value);
      const bool is_open = !source.is_known() || name.empty() || name == "." || has_wildcard(name);
      return name == entry || (target && is_open);
    });
  }

  bool names_it(std::string_view text, const ci::Directory& directory) const {
    const std::string_view name = file_name(absent_);
    if (!contains(text, name)) return false;
    for (const Text& token : split_text(Text::of(text), " \t\n\"'`=,;:()[]{}<>|&?")) {
      if (is_path_to_it(token.value, directory)) return true;
    }
    return false;
  }

  bool is_path_to_it(std::string_view token, const ci::Directory& directory) const {
    if (token.size() > 2 && token[0] == '-' && token[1] != '-') token.remove_prefix(2);
    token = without_suffix(without_suffix(token, "/"), ".git");
    // The last part of an address is what a download or a clone is called.
    const Fact<std::string> path = directory.resolve(token);
    if (!path || contains(before(token, "/"), "@"))
      return contains(fmt::format("/{}/", token), fmt::format("/{}/", file_name(absent_)));
    const bool is_repository =
        !repo_.has_directory(parent_path(*path)) && file_name(*path) == file_name(absent_);
    return is_within(*path, absent_) || is_repository;
  }

  const NeededPath& needed_;
  const Repo& repo_;
  std::string_view absent_;
};

}  // namespace

bool may_be_created(const NeededPath& needed) {
  const CreatorSearch search(needed);
  return search.in_artifacts() || search.in_steps() || search.in_commands();
}

}  // namespace seamlint::ci_links
