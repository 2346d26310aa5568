#include "adapters/links/deploy/image/outputs.h"

#include <algorithm>
#include <array>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/packages.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Command;
using docker::image_path;
using shell::Text;

constexpr std::size_t max_java_modules = 1000;

/// Go reads `-ldflags x` and `--ldflags x` alike, and takes no option after the first package.
shell::CommandLine go_line(const Command& command) {
  std::vector<Text> words = command.arguments;
  const auto verb = std::ranges::find(words, command.subcommand(), &Text::value);
  words.erase(words.begin(), verb == words.end() ? verb : verb + 1);
  shell::CommandLine line;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!word->value.starts_with('-') || !line.operands.empty()) {
      if (word->value != unknown_text || word + 1 == words.end()) line.operands.push_back(*word);
      continue;
    }
    const std::string_view name =
        before(word->value.starts_with("--") ? std::string_view(word->value).substr(1) : word->value, "=");
    shell::Option& option = line.options.emplace_back(shell::Option{.name = std::string(name)});
    if (contains(word->value, "=")) {
      option.value = word->substr(word->value.find('=') + 1);
    } else if ((has_item(shell::valued_options("go"), name) || name == "-installsuffix") &&
               word + 1 != words.end()) {
      option.value = *++word;
    }
  }
  return line;
}

Outputs go_outputs(const Command& command, const Contents& contents) {
  const bool installs = command.subcommand() == "install";
  if (command.subcommand() != "build" && !installs) return std::nullopt;
  const shell::CommandLine line = go_line(command);
  const std::string directory = go_directory(command);
  const Text* output = line.value({"-o"});
  const manifest::GoModule* module = go_module_of(command);
  const auto stated_bin = command.variables.find("GOBIN");
  std::string folder = !installs    ? directory
                       : stated_bin ? image_path("", (*stated_bin)->value)
                                    : as_pattern("*bin*");
  if (output == nullptr && command.text.find(unknown_text[0]) != std::string::npos && !installs)
    return std::nullopt;

  std::vector<Write> writes;
  for (const Text& word : line.operands.empty() ? std::vector{Text::of(".")} : line.operands) {
    std::string path = image_path(directory, word.value);
    const auto manifest = contents.files().find_nearest(directory, "go.mod");
    if (module != nullptr && manifest && is_within(word.value, module->name)) {
      path = join_path(parent_path(manifest->path), relative_path(word.value, module->name));
    }
    const File* main = go_main_file(contents, path);
    if (main == nullptr && output == nullptr) return std::nullopt;
    // A package at the top of its module is named after the module, less its major version.
    std::string_view name = without_suffix(file_name(path), ".go");
    if (module != nullptr && manifest && path == parent_path(manifest->path)) {
      name = file_name(module->name);
      if (name.starts_with('v') && parse_integer(name.substr(1))) name = file_name(parent_path(module->name));
    }
    if (output != nullptr) folder = image_path(directory, output->value);
    const bool is_into_folder =
        output == nullptr || output->value.ends_with('/') || contents.is_folder(folder);
    if (installs && !stated_bin && command.variables.find("GOPATH").is_absent())
      writes.push_back({Write::Kind::file, join_path("go/bin", name), main});
    writes.push_back({Write::Kind::file,
                      is_into_folder ? join_path(folder, main != nullptr ? name : unknown_text) : folder,
                      main});
    if (!is_known(writes.back().path) && main == nullptr) writes.back().kind = Write::Kind::vague;
    if (word.value.ends_with(".go")) break;
  }
  return writes;
}

/// The name and the main file of each program of a package.
std::vector<std::pair<std::string, const File*>> cargo_binaries(const manifest::CargoManifest& package) {
  const Repo& repo = package.repo();
  const auto file_at = [&](std::string_view path) {
    return repo.find(resolve_path(package.directory, path).value_or(""));
  };
  std::vector<std::pair<std::string, const File*>> binaries;
  for (const Node& stated : (*package.root)["bin"].items()) {
    const File* file =
        file_at(stated["path"] ? stated["path"].text : fmt::format("src/bin/{}.rs", stated["name"].text));
    binaries.emplace_back(stated["name"].text, file != nullptr ? file : file_at("src/main.rs"));
  }
  if (const File* main = file_at("src/main.rs")) binaries.emplace_back(package.name, main);
  const std::string folder = join_path(package.directory, "src/bin");
  for (const File* file : repo.files_under(folder)) {
    const std::string_view name =
        without_suffix(without_suffix(relative_path(file->path(), folder), "/main.rs"), ".rs");
    if (!contains(name, "/")) binaries.emplace_back(name, file);
  }
  return binaries;
}

Outputs cargo_outputs(const Command& command, const Contents& contents) {
  const std::vector<const manifest::CargoManifest*> packages = cargo_packages_of(command);
  if (packages.empty()) return std::nullopt;
  const shell::CommandLine line = command.command_line();
  const std::string_view root = manifest::workspace_root(*packages.front()).directory;
  std::string target = as_pattern("*/target");
  for (std::string_view folder = command.directory; !is_known(target); folder = parent_path(folder)) {
    const File* manifest = contents.find(join_path(folder, "Cargo.toml"));
    if (manifest != nullptr && parent_path(manifest->path()) == root) target = join_path(folder, "target");
    if (folder.empty()) break;
  }
  const bool is_configured =
      !command.variables.find("CARGO_TARGET_DIR").is_absent() || line.has({"--target-dir", "--config"}) ||
      !command.variables.find("CARGO_BUILD_TARGET").is_absent() || !is_known(command.text) ||
      contents.files().holds(join_path(parent_path(target), ".cargo"));
  const Text* profile = line.value({"--profile"});
  const Text* platform = line.value({"--target"});
  std::string folder = join_path(join_path(target, platform != nullptr ? platform->value : ""),
                                 profile != nullptr && profile->value != "dev" ? profile->value
                                 : line.has({"--release", "-r"})               ? "release"
                                                                               : "debug");
  if (is_configured || command.subcommand() == "install") folder = unknown_text;

  std::vector<Write> writes;
  for (const char* rest : {"deps", "build", "examples", "lib*", "*.*"}) {
    if (is_known(folder)) writes.push_back({Write::Kind::vague, join_path(folder, as_pattern(rest))});
  }
  if (!is_known(folder)) writes.push_back({Write::Kind::vague, target});
  for (const manifest::CargoManifest* package : packages) {
    for (const auto& [name, main] : cargo_binaries(*package))
      writes.push_back({Write::Kind::file, join_path(folder, name), main});
  }
  return writes;
}

Outputs java_outputs(const Command& command, const Contents& contents) {
  const std::vector<PlacedProject> projects = java_projects_of(command, contents);
  if (projects.empty()) return std::nullopt;
  const bool is_overridden =
      !is_known(command.text) || std::ranges::any_of(command.arguments, [](const Text& word) {
        const std::string lower = to_lower(word.value);
        return contains(lower, "version") || contains(lower, "revision") || contains(lower, "name=") ||
               contains(lower, "copy");
      });
  std::vector<Write> writes;
  for (const auto& [project, directory] : projects) {
    writes.push_back({Write::Kind::vague, join_path(directory, before(project->archive_folder(), "/"))});
    const std::string any_jar =
        join_path(join_path(directory, project->archive_folder()), as_pattern("*.jar"));
    if (project->archive.is_absent()) continue;
    if (!project->archive || project->has_other_archives || is_overridden) {
      writes.push_back({Write::Kind::open, any_jar, project->file});
    } else {
      writes.push_back({Write::Kind::listed, any_jar});
    }
    if (!project->archive) continue;
    const std::string archive = join_path(directory, *project->archive);
    writes.push_back({Write::Kind::open, fmt::format("{}-{}", without_suffix(archive, extension(archive)),
                                                     as_pattern("*.jar"))});
    writes.push_back({Write::Kind::file, archive, project->file});
  }
  return writes;
}

}  // namespace

Outputs outputs_of(const Command& command, const Contents& contents) {
  if (command.program == "go") return go_outputs(command, contents);
  if (command.program == "cargo") return cargo_outputs(command, contents);
  if (is_one_of(command.program, {"tsc", "tsup", "tsup-node", "tsdown", "esbuild"}))
    return script_outputs(command, contents);
  return java_outputs(command, contents);
}

std::string go_directory(const Command& command) {
  const shell::CommandLine line = command.command_line();
  const Text* aimed = line.value({"-C"});
  return image_path(command.directory, aimed != nullptr ? aimed->value : ".");
}

std::vector<Text> go_package_words(const Command& command) {
  if (command.program != "go" || !is_one_of(command.subcommand(), {"build", "install", "run"})) return {};
  std::vector<Text> words = go_line(command).operands;
  if (command.subcommand() == "run" && !words.empty()) words.resize(1);
  std::erase_if(words, [](const Text& word) {
    return !(word.value.starts_with("./") || word.value.ends_with(".go")) || contains(word.value, "...");
  });
  return words;
}

const File* go_main_file(const Contents& contents, std::string_view path) {
  if (!is_known(path)) return nullptr;
  if (path.ends_with(".go")) return contents.find(path);
  if (const File* usual = contents.find(join_path(path, "main.go"))) return usual;
  for (const docker::ImageFile& file : contents.list(path)) {
    const bool is_own = parent_path(file.path) == path && file.path.ends_with(".go");
    if (is_own && contains(file.source->text(), "\nfunc main(") &&
        !contains(file.source->text(), "build ignore"))
      return file.source;
  }
  return nullptr;
}

std::vector<PlacedProject> java_projects_of(const Command& command, const Contents& contents) {
  const bool is_maven = is_one_of(command.program, {"mvn", "mvnw"});
  if (!is_maven && !is_one_of(command.program, {"gradle", "gradlew"})) return {};
  std::string start = command.directory;
  for (std::size_t index = 0; index + 1 < command.arguments.size(); ++index) {
    if (!is_one_of(command.arguments[index].value, {"-f", "--file", "-p", "--project-dir"})) continue;
    start = image_path(start, without_suffix(command.arguments[index + 1].value, "pom.xml"));
  }
  std::vector<PlacedProject> found;
  for (std::vector<std::string> pending{start}; !pending.empty() && found.size() < max_java_modules;) {
    const std::string directory = std::move(pending.back());
    pending.pop_back();
    const File* file = nullptr;
    for (const char* name : {"build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"}) {
      if (file == nullptr) file = contents.find(join_path(directory, is_maven ? "pom.xml" : name));
    }
    const auto read = is_maven ? java::maven_project_in : java::gradle_project_in;
    const java::Project* project = file != nullptr ? read(file->repo(), parent_path(file->path())) : nullptr;
    if (project == nullptr || has_item(found, project, &PlacedProject::project)) continue;
    found.push_back({project, directory});
    for (const std::string& module : project->modules) pending.push_back(image_path(directory, module));
  }
  return found;
}

}  // namespace seamlint::deploy
