#include "adapters/links/project/pins.h"

#include <map>
#include <set>

#include "adapters/core/formats/command_line.h"
#include "adapters/core/repo/documents.h"
#include "adapters/sources/manifest/python/interpreter.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::project {
namespace {

/// A Read the Docs file. Its paths start at the root wherever it lies.
class DocsBuild {
 public:
  explicit DocsBuild(const File& file) : repo_(file.repo()), root_(yaml_of(file).root()) {
    for (const Node& step : root_["python"]["install"].items()) {
      // uv picks another Python if it has to.
      if (step["path"] && step["method"].text != "uv") add_project(step["path"].text);
      if (step["requirements"]) add_requirements(step["requirements"].text);
    }
    add_commands(root_["build"]["commands"]);
    for (const Node& job : root_["build"]["jobs"].entries()) add_commands(job);
  }

  const Node& python() const { return root_["build"]["tools"]["python"]; }
  /// The directories that it installs.
  const std::set<std::string>& installed() const { return installed_; }

 private:
  void add_project(std::string_view written) {
    if (auto directory = resolve_path("", before(written, "["))) installed_.insert(std::move(*directory));
  }

  void add_requirements(std::string_view written) {
    const auto path = resolve_path("", written);
    const File* file = path ? repo_.find(*path) : nullptr;
    if (file == nullptr) return;
    for (const std::string& location : file->get<manifest::RequirementsFile>().locations)
      add_project(location);
  }

  void add_commands(const Node& scripts) {
    for (const Node& script : scripts.items()) {
      if (!contains(script.text, "pip")) continue;
      for (const shell::Command& command : shell::parse_script(script.text).commands) {
        if (command.words.empty() || command.is_tolerated) continue;
        const shell::Invocation call = shell::peel_wrappers(shell::expand(command.words, {}));
        if (call.program == "cd") break;
        if (call.program == "pip") add_pip_install(call.command_line());
      }
    }
  }

  void add_pip_install(const shell::CommandLine& line) {
    if (line.operand(0) != "install" || line.has({"--ignore-requires-python"})) return;
    for (const shell::Text& file : line.values({"-r", "--requirement"})) add_requirements(file.value);
    for (const shell::Text& path : line.values({"-e", "--editable"})) add_project(path.value);
    for (const shell::Text& operand : line.operands) {
      if (operand.value.starts_with('.') || contains(operand.value, "/")) add_project(operand.value);
    }
  }

  const Repo& repo_;
  const Node& root_;
  std::set<std::string> installed_;
};

/// The `build.tools.python` settings that each directory is installed under.
struct DocsPythons {
  explicit DocsPythons(const Repo& repo) {
    for (const char* name :
         {".readthedocs.yaml", ".readthedocs.yml", "readthedocs.yaml", "readthedocs.yml"}) {
      for (const File* file : repo.files_named(name)) {
        if (file->is_linted()) add(*file);
      }
    }
  }

  void add(const File& file) {
    const DocsBuild build(file);
    // A file in a nested project may be a leftover from that project's own repository.
    const std::string_view home = parent_path(file.path());
    const manifest::PythonProject* owner = manifest::python_project_above(
        file.repo(), is_one_of(file_name(home), {"docs", "doc"}) ? parent_path(home) : home);
    for (const std::string& directory : build.installed()) {
      if (owner == nullptr || is_within(directory, owner->directory))
        by_directory.emplace(directory, &build.python());
    }
  }

  std::multimap<std::string, const Node*> by_directory;
};

std::string_view first_pinned_word(const File& file) {
  for (const std::string_view line : split_lines(file.text())) {
    if (const auto words = split_words(before(line, "#")); !words.empty()) return words.front();
  }
  return file.text().substr(0, 0);
}

}  // namespace

PythonPins::PythonPins(const manifest::PythonProject& project) {
  const auto add = [&](std::string_view source, std::string_view request, Span span) {
    if (auto versions = manifest::requested_python(request))
      all.push_back({source, std::move(*versions), span});
  };
  const Repo& repo = project.repo();
  if (const File* file = repo.find(join_path(project.directory, ".python-version"))) {
    const std::string_view word = first_pinned_word(*file);
    add(".python-version", word, file->span_of(word));
  }
  for (auto [found, end] = repo.get<DocsPythons>().by_directory.equal_range(project.directory); found != end;
       ++found) {
    add("Read the Docs", found->second->text, found->second->span);
  }
}

}  // namespace seamlint::project
