#include <algorithm>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/commands/scripts.h"
#include "adapters/links/helm/release_builder.h"
#include "base/path.h"

// The releases that `helm install`, `upgrade` and `template` state.
namespace seamlint::helm {
namespace {

/// The chart that a word names. `directory` becomes the one that the command then runs in.
const Chart* chart_named(const Repo& repo, const shell::Text& word, ci::Directory& directory) {
  const std::vector<std::string> starts = directory.candidates();
  for (const std::string& start : starts) {
    const Fact<std::string> path = ci::Directory::in_tree(start).resolve(word.value);
    if (const Chart* chart = path ? repo.get<Charts>().at(*path) : nullptr) {
      directory = ci::Directory::in_tree(start);
      return chart;
    }
  }
  const Fact<std::string> path = directory.enter(word).path();
  return path ? repo.get<Charts>().at(*path) : nullptr;
}

void note_missing_chart(const Repo& repo, const ci::Command& command, const shell::Text& word,
                        Statements& found) {
  const std::vector<std::string> paths = command.context.directory.enter(word).candidates();
  if (paths.empty() || word.value.ends_with(".tgz") || contains(word.value, "://") || !word.origin()) return;
  if (std::ranges::any_of(paths, [&](const std::string& path) { return repo.exists(path) != Truth::no; }))
    return;
  const bool is_local = word.value.starts_with('.');
  for (const std::string& path : paths) {
    if (is_local || (contains(word.value, "/") && repo.has_directory(parent_path(path))))
      found.paths.push_back({{word.origin(), word.value, path},
                             "chart",
                             is_local && paths.size() == 1,
                             command.context.tolerance.may_fail});
  }
}

void add_option(const shell::Option& option, const ci::Directory& directory, bool is_conditional,
                ReleaseBuilder& builder) {
  const std::string& name = option.name;
  Release& release = builder.release;
  release.skips_schema = release.skips_schema || name == "--skip-schema-validation";
  release.is_patched = release.is_patched || name == "--post-renderer";
  if (!is_known(name) || name.ends_with("reuse-values")) release.has_unread_layer = true;
  if (!option.value) return;
  if (name.starts_with("--set"))
    builder.add_assignments(*option.value, name == "--set"          ? Typing::by_spelling
                                           : name == "--set-string" ? Typing::string
                                                                    : Typing::unknown);
  if (name != "-f" && name != "--values") return;
  for (const shell::Text& file : commands::split_text(*option.value, ",")) {
    const auto [start, rest] = directory.start_of(file);
    if (const Fact<std::string> path = start.path()) {
      builder.add_file(rest == file.value ? file : shell::Text::of(rest, file.written), *path,
                       is_conditional);
    } else {
      release.has_unread_layer = true;
    }
  }
}

void read_command(const Repo& repo, const ci::Command& command, Statements& found) {
  if (command.kind != ci::Command::Kind::shell || command.program != "helm") return;
  const shell::CommandLine& line = command.line;
  const bool has_plugin = is_one_of(line.operand(0), {"secrets", "diff"});
  const std::string_view verb = line.operand(has_plugin ? 1 : 0);
  if (!is_one_of(verb, {"install", "upgrade", "template"})) return;
  const std::span<const shell::Text> operands = std::span(line.operands).subspan(has_plugin ? 2 : 1);
  ci::Directory directory = command.context.directory;
  const Chart* chart = nullptr;
  // A computed word may be the name, or further flags.
  std::size_t position = operands.size();
  while (position > 0 && chart == nullptr) {
    if (--position == 0 && operands.size() > 1 && operands[1].is_known()) break;
    chart = chart_named(repo, operands[position], directory);
  }
  if (chart == nullptr) {
    if (operands.size() == 2 && !line.has({"--repo"})) note_missing_chart(repo, command, operands[1], found);
    return;
  }
  ReleaseBuilder builder(Release::Kind::command, *chart, command.span(), found);
  const shell::Text* namespace_name = line.value({"-n", "--namespace"});
  builder.set_names(position == 1 ? operands[0].value : "",
                    namespace_name != nullptr ? namespace_name->value : "");
  builder.release.may_fail = command.context.tolerance.may_fail;
  builder.release.is_trial = verb == "template" && line.has({"--validate"});
  // An upgrade with no values keeps those of the last one.
  const bool reuses_values =
      verb == "upgrade" && !line.has({"--install", "-i", "--reset-values", "-f", "--values", "--set"});
  builder.release.has_unread_layer =
      has_plugin || reuses_values || position > 1 || position + 1 < operands.size();
  for (const shell::Option& option : line.options)
    add_option(option, directory, command.context.is_conditional, builder);
  std::move(builder).finish();
}

}  // namespace

void find_commands(const Repo& repo, Statements& found) {
  for (const ci::Leg* leg : repo.get<ci::Model>().legs) {
    for (const ci::Step& step : leg->steps) {
      for (const ci::Command& command : step.commands) read_command(repo, command, found);
    }
  }
  for (const File* file : commands::script_files(repo)) {
    if (!contains(to_lower(file->text_if_readable().value_or("")), "helm")) continue;
    for (const commands::Script& script : commands::scripts_in(*file)) {
      for (const ci::Command& command : script.commands) read_command(repo, command, found);
    }
  }
}

}  // namespace seamlint::helm
