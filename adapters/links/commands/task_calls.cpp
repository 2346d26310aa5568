#include "adapters/links/commands/task_calls.h"

#include <algorithm>
#include <map>
#include <utility>

#include "adapters/core/formats/package_script.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/formats/words.h"
#include "adapters/core/repo/documents.h"
#include "adapters/sources/git/removals.h"
#include "adapters/sources/manifest/npm.h"
#include "adapters/sources/tasks/justfile.h"
#include "adapters/sources/tasks/makefile.h"
#include "adapters/sources/tasks/nox.h"
#include "adapters/sources/tasks/tox.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/strings_of.h"
#include "base/text.h"

namespace seamlint::commands {
namespace {

using Names = std::initializer_list<std::string_view>;

/// The arguments of tox or nox, whose options take all words up to the next option.
class GreedyOptions {
 public:
  explicit GreedyOptions(const std::vector<Text>& arguments) {
    const auto dashes =
        std::find_if(arguments.begin(), arguments.end(), [](const Text& word) { return word.value == "--"; });
    if (dashes != arguments.end()) passed_on.assign(dashes + 1, arguments.end());
    groups_.emplace_back();
    for (auto word = arguments.begin(); word != dashes; ++word) add(*word);
  }

  /// The words after each use of one of these options.
  std::vector<std::vector<Text>> uses(Names names) const {
    std::vector<std::vector<Text>> found;
    for (const Group& group : groups_) {
      if (is_one_of(group.name, names)) found.push_back(group.words);
    }
    return found;
  }

  std::vector<Text> first_words(Names names) const {
    std::vector<Text> found;
    for (const std::vector<Text>& words : uses(names))
      found.push_back(words.empty() ? Text::unknown_at() : words[0]);
    return found;
  }

  bool has(Names names) const { return !uses(names).empty(); }

  /// Whether a computed word stands where it may be an option that selects tasks.
  bool may_hide_options() const {
    return std::ranges::any_of(groups_, [](const Group& group) {
      const bool takes_value =
          is_one_of(group.name, {"--installpkg", "--workdir", "--result-json", "--discover", "--python"});
      const auto is_computed = [](const Text& word) { return word.value.starts_with(Text::unknown_mark); };
      return !takes_value && std::ranges::any_of(group.words, is_computed);
    });
  }

  std::vector<Text> passed_on;

 private:
  struct Group {
    std::string name;
    std::vector<Text> words;
  };

  void add(const Text& word) {
    const std::string_view text = word.value;
    if (!text.starts_with('-')) return groups_.back().words.push_back(word);
    // In `-vve py`, only the last letter can take a value; in `-epy`, the first does.
    const bool is_long = text.starts_with("--") || is_one_of(text, {"-db", "-fb", "-ts"});
    const std::size_t letter = is_long ? 0 : std::min(text.find_first_not_of("vqrRN", 1), text.size() - 1);
    const std::size_t end = letter == 0 ? std::min(text.find('='), text.size()) : letter + 1;
    groups_.push_back({letter == 0 ? std::string(text.substr(0, end)) : std::string{'-', text[letter]}});
    if (end < text.size()) groups_.back().words.push_back(word.substr(end + (text[end] == '=' ? 1 : 0)));
  }

  std::vector<Group> groups_;
};

bool any_unknown(const std::vector<Text>& words) {
  return std::ranges::any_of(words, [](const Text& word) { return !word.is_known(); });
}

/// The scripts of a `package.json` as tasks.
struct NpmTasks {
  explicit NpmTasks(const File& file) {
    for (const manifest::NpmScript& script :
         manifest::npm_package_in(file.repo(), parent_path(file.path()))->scripts) {
      all.push_back({"npm", script.name, script.span});
    }
  }

  std::vector<tasks::Task> all;
};

/// The scripts that earlier commits gave a `package.json`, by name.
struct FormerScripts {
  explicit FormerScripts(const File& file) {
    for (std::string& text : git::past_texts(file)) {
      const TextSource source(file.path(), std::move(text));
      const Document document = parse_json(source);
      for (const Node& script : document.root()["scripts"].entries())
        commands.emplace(script.key, script.text);
    }
  }

  std::map<std::string, std::string> commands;
};

class TaskReader {
 public:
  explicit TaskReader(const Command& command)
      : command_(command),
        repo_(repo_of(command)),
        directory_(command.context.directory.path().value_or("")) {
    run_.directory = command.context.directory;
  }

  TaskRun finish() {
    if (!command_.context.directory.path()) run_.calls.clear();
    return std::move(run_);
  }

  void read_make() {
    const std::vector<Text> files = command_.line.values({"-f", "--file", "--makefile"});
    const File* file = files.empty() ? tasks::default_makefile(repo_, directory_) : find(files[0].value);
    if (file == nullptr || command_.line.has({"--version", "-v", "--help", "-h"})) return;
    run_.file = file;
    const bool has_more_rules = files.size() > 1 || command_.line.has({"--eval", "-E"}) ||
                                command_.context.variables.find("MAKEFILES") != nullptr;
    const tasks::Makefile& makefile = tasks::makefile_of(*file, directory_);
    const tasks::MakeVariables set_outside = variables_set_outside(makefile);
    std::vector<std::string> goals;
    tasks::MakeVariables overrides;
    for (const Text& word : command_.line.operands) {
      const std::size_t equals = word.value.find('=');
      if (equals != std::string::npos) {
        overrides[word.value.substr(0, equals)] = word.value.substr(equals + 1);
        run_.variables.push_back({word.value.substr(0, equals), word.substr(equals + 1)});
      } else if (word.value.find_first_not_of("0123456789.") != std::string::npos) {
        // A number is the optional value of `-j` or `-l`.
        goals.push_back(word.value);
        if (!word.is_known() || has_more_rules) continue;
        run_.calls.push_back(
            {"make", word, makefile.definitions(word.value, set_outside), makefile.is_file(word.value)});
      }
    }
    run_.plan = makefile.plan(goals, overrides);
    run_.plan.is_complete &= !has_more_rules;
  }

  /// Those of the Makefile that the command or its environment may set, each as unknown.
  tasks::MakeVariables variables_set_outside(const tasks::Makefile& makefile) const {
    const auto may_assign_any = [](const Text& word) { return !is_known(before(word.value, "=")); };
    const bool sets_any = std::ranges::any_of(command_.line.operands, may_assign_any);
    tasks::MakeVariables set;
    for (const auto& [name, value] : makefile.variables) {
      if (sets_any || command_.context.variables.find(name) != nullptr) set[name] = unknown_text;
    }
    for (const Text& word : command_.line.operands) {
      if (contains(word.value, "=")) set[std::string(before(word.value, "="))] = unknown_text;
    }
    return set;
  }

  void read_tox() {
    const GreedyOptions options(command_.arguments);
    const tasks::ToxConfig* config = tox_config(options.first_words({"-c", "--conf"}));
    if (config == nullptr) return;
    run_beside(*config->file);
    tasks::ToxSelection selection{.arguments = options.passed_on};
    selection.names = tox_names(options.first_words({"-e", "--env"}));
    for (const Text& name : selection.names) {
      if (!name.is_known() || options.has({"-x", "--override"})) continue;
      TaskCall& call = run_.calls.emplace_back(TaskCall{"tox", name, {.complete = config->is_complete}});
      call.tox = config;
      for (const tasks::Task& task : config->environments) {
        if (task.name == name.value) call.definitions.items.push_back(&task);
      }
    }
    for (const std::vector<Text>& factors : options.uses({"-f"})) {
      selection.is_unknown |= any_unknown(factors);
      selection.conditions.emplace_back();
      for (const Text& factor : factors)
        selection.conditions.back() += (&factor == factors.data() ? "" : "-") + factor.value;
    }
    const Text* variable = command_.context.variables.find("TOX_ENV");
    if (variable == nullptr) variable = command_.context.variables.find("TOXENV");
    if (variable != nullptr && selection.names.empty() && selection.conditions.empty())
      selection.names = tox_names({*variable});
    selection.is_unknown |= any_unknown(selection.names) || options.has({"-m"}) || options.may_hide_options();
    const bool only_reads =
        options.has({"--notest", "-n", "--version", "-l", "-a", "--listenvs", "--showconfig"}) ||
        is_one_of(command_.subcommand(), {"list", "l", "config", "c", "devenv", "d"});
    if (!only_reads) run_.plan = config->plan(selection);
  }

  void read_nox() {
    const GreedyOptions options(command_.arguments);
    const std::vector<Text> files = options.first_words({"-f", "--noxfile"});
    const File* file = find(files.empty() ? "noxfile.py" : files.back().value);
    if (file == nullptr) return;
    const auto& noxfile = file->get<tasks::Noxfile>();
    run_beside(*file);
    std::vector<Text> names;
    for (const std::vector<Text>& words : options.uses({"-s", "-e", "--session", "--sessions"})) {
      add_all(names, words);
    }
    for (const Text& name : names) {
      if (name.is_known()) run_.calls.push_back({"nox", name, noxfile.definitions(name.value)});
    }
    const Text* variable = command_.context.variables.find("NOXSESSION");
    if (variable != nullptr && names.empty()) names = split_text(*variable, ",");
    tasks::NoxSelection selection{
        .is_unknown = any_unknown(names) || options.has({"-t", "--tags", "-k", "--keywords"}) ||
                      options.may_hide_options(),
        .names_python =
            options.has({"-p", "-P", "--python", "--pythons", "--force-python", "--force-pythons"})};
    selection.names = strings_of(names, &Text::value);
    const bool only_reads = options.has({"-l", "--list", "--list-sessions", "--version", "--install-only"});
    run_.plan = only_reads ? tasks::Plan() : noxfile.plan(selection);
  }

  void read_just() {
    const Text* named = command_.line.value({"-f", "--justfile"});
    const File* file = named != nullptr ? find(named->value) : tasks::justfile_above(repo_, directory_);
    const std::string_view name = command_.line.operand(0);
    const auto is_plain = [](const shell::Option& option) {
      return is_one_of(option.name, {"-f", "--justfile", "-v", "--verbose", "-q", "--yes", "--unstable"});
    };
    if (file == nullptr || !std::ranges::all_of(command_.line.options, is_plain) || !is_known(name) ||
        name.find_first_of("/:=") != std::string_view::npos)
      return;
    const auto& justfile = file->get<tasks::Justfile>();
    if (justfile.modules.contains(name)) return;
    run_beside(*file);
    const tasks::JustRecipe* recipe = justfile.find(name);
    if (recipe != nullptr || name.empty()) run_.plan = justfile.plan(recipe);
    // Further words are the recipe's arguments, or more recipes.
    run_.plan.is_complete &=
        command_.line.operands.size() <= 1 || (recipe != nullptr && !recipe->parameters.empty());
    if (name.empty()) return;
    TaskCall& call = run_.calls.emplace_back(
        TaskCall{"just", command_.line.operands[0], {.complete = justfile.is_complete}});
    if (recipe != nullptr) call.definitions.items.push_back(&recipe->task);
  }

  void read_package_script(const shell::PackageScript& script) {
    const Text& word = script.name;
    const manifest::NpmPackage* package =
        script.member ? member_package(*script.member) : manifest::npm_package_in(repo_, directory_);
    if (package == nullptr || !word.is_known()) return;
    run_beside(*package->file);
    TaskCall call{"npm", word, {}};
    for (const tasks::Task& task : package->file->get<NpmTasks>().all) {
      if (task.name == word.value) call.definitions.items.push_back(&task);
    }
    run_.plan.is_complete = !call.definitions.items.empty() || !script.may_be_program;
    if (call.definitions.items.empty()) call.definitions.complete = !has_other_meaning(script, *package);
    if (!is_npm_configured()) run_.calls.push_back(std::move(call));
    for (const std::string_view prefix : {"pre", "", "post"}) {
      const Node& text = json_of(*package->file).root()["scripts"][std::string(prefix) + word.value];
      if (text) run_.plan.recipes.push_back({ci::literal_text(text)});
    }
  }

 private:
  const File* find(std::string_view written) const {
    const std::optional<std::string> path = resolve_path(directory_, written);
    return path ? repo_.find(*path) : nullptr;
  }

  /// By its name or its folder. Null unless there is just one.
  const manifest::NpmPackage* member_package(const Text& member) const {
    const manifest::NpmPackage* found = nullptr;
    for (const manifest::NpmPackage* package : manifest::npm_packages(repo_)) {
      if (package->name != member.value && package->directory != resolve_path(directory_, member.value))
        continue;
      if (std::exchange(found, package) != nullptr) return nullptr;
    }
    return found;
  }

  /// Whether the manager may run something for a name that is no script of the package.
  bool has_other_meaning(const shell::PackageScript& script, const manifest::NpmPackage& package) const {
    const std::string& name = script.name.value;
    if (is_one_of(name, {"env", "restart"}) || (name == "start" && find("server.js") != nullptr)) return true;
    const auto defines_it = [&](const manifest::NpmPackage* other) {
      return has_item(other->scripts, name, &manifest::NpmScript::name);
    };
    // Yarn finds a script with a colon in any member of the workspace.
    if (command_.program == "yarn" && contains(name, ":") && !repo_.files_named(".yarnrc.yml").empty())
      return std::ranges::any_of(manifest::npm_packages(repo_), defines_it);
    if (!script.may_be_program) return false;
    // Which programs the dependencies bring is not written anywhere, but a former script was none of them.
    const FormerScripts& former = package.file->get<FormerScripts>();
    const auto command = former.commands.find(name);
    return command == former.commands.end() || has_word(before(command->second, " "), name);
  }

  void run_beside(const File& file) {
    run_.file = &file;
    if (run_.directory.path()) run_.directory = ci::Directory::in_tree(parent_path(file.path()));
  }

  /// Whether settings outside the command line may send npm to workspaces, or let a script be absent.
  bool is_npm_configured() const {
    const File* settings = find(".npmrc");
    return std::ranges::any_of(Names{"if-present", "workspace", "workspaces"}, [&](std::string_view key) {
      const std::string name = "npm_config_" + replace_all(key, "-", "_");
      const ci::Environment& variables = command_.context.variables;
      return variables.find(name) != nullptr || variables.find(to_upper(name)) != nullptr ||
             (settings != nullptr &&
              contains(fmt::format("\n{}", settings->text()), fmt::format("\n{}", key)));
    });
  }

  const tasks::ToxConfig* tox_config(const std::vector<Text>& paths) const {
    if (paths.empty()) return tasks::tox_config_for(repo_, directory_);
    if (const File* file = find(paths.back().value)) return &file->get<tasks::ToxConfig>();
    const std::optional<std::string> directory = resolve_path(directory_, paths.back().value);
    return directory && repo_.has_directory(*directory) ? tasks::tox_config_for(repo_, *directory) : nullptr;
  }

  static std::vector<Text> tox_names(const std::vector<Text>& lists) {
    const auto has_braces = [](const Text& list) { return contains(list.value, "{"); };
    return std::ranges::any_of(lists, has_braces) ? std::vector{Text::unknown_at()}
                                                  : split_texts(lists, ", \n");
  }

  const Command& command_;
  const Repo& repo_;
  std::string directory_;
  TaskRun run_;
};

}  // namespace

std::optional<TaskRun> read_task_run(const Command& command) {
  const std::string& program = command.program;
  if (command.kind != Command::Kind::shell) return std::nullopt;
  const std::optional<shell::PackageScript> script = shell::package_script_of(command);
  if (!script && !is_one_of(program, {"make", "gmake", "just", "tox", "nox"})) return std::nullopt;
  TaskReader reader(command);
  if (script) {
    reader.read_package_script(*script);
  } else if (program == "just") {
    reader.read_just();
  } else if (program == "tox") {
    reader.read_tox();
  } else if (program == "nox") {
    reader.read_nox();
  } else {
    reader.read_make();
  }
  return reader.finish();
}

}  // namespace seamlint::commands
