#include "adapters/links/deploy/packages.h"

#include <algorithm>

#include "adapters/sources/manifest/python/uv_workspace.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::Command;
using docker::ImageFile;
using docker::ImageFiles;

/// The command's directory, after the last of these options.
std::string aimed_directory(const Command& command, const shell::CommandLine& line,
                            std::initializer_list<std::string_view> options) {
  const shell::Text* value = line.value(options);
  return value != nullptr ? docker::image_path(command.directory, value->value) : command.directory;
}

/// The manifest that `read` finds beside the source of `file`, which must have kept its name in the image.
template <class Read>
auto manifest_of(const std::optional<ImageFile>& file, Read read) {
  const bool is_same = file && file_name(file->path) == file_name(file->source->path());
  return is_same ? read(file->source->repo(), parent_path(file->source->path())) : nullptr;
}

std::optional<Install> install_at(const Command& command, const std::string& directory) {
  const ImageFiles files = ImageFiles::of(command);
  for (const char* name : python_manifest_names) {
    const auto* project = manifest_of(files.find(join_path(directory, name)), manifest::python_project_in);
    if (project != nullptr) return Install{project, &command, directory};
  }
  return std::nullopt;
}

std::vector<Install> pip_installs(const Command& command, const shell::CommandLine& line) {
  std::vector<shell::Text> targets = line.values({"-e", "--editable"});
  for (const shell::Text& operand : line.operands) {
    // Any other operand is the name of a distribution.
    if (operand.value.starts_with('.') || contains(operand.value, "/") || !operand.is_known()) {
      targets.push_back(operand);
    }
  }
  std::vector<Install> installs;
  const std::string start = aimed_directory(command, line, {"--directory"});
  for (const shell::Text& target : targets) {
    const auto install = install_at(command, docker::image_path(start, before(target.value, "[")));
    if (install) installs.push_back(*install);
  }
  return installs;
}

/// The project at `found`, or the members of its workspace that the options pick.
std::vector<Install> uv_installs(const Install& found, const shell::CommandLine& line) {
  const std::vector<shell::Text> names = line.values({"--package"});
  if (names.empty() && !line.has({"--all-packages"})) return {found};
  std::vector<Install> installs;
  for (const auto* member : manifest::workspace_root(*found.project).get<manifest::UvWorkspace>().members) {
    const auto names_member = [&](const shell::Text& name) {
      return manifest::normalize_name(name.value) == manifest::normalize_name(member->name);
    };
    if (!names.empty() && std::ranges::none_of(names, names_member)) continue;
    const bool is_below = is_within(member->directory, found.project->directory);
    const auto below =
        is_below ? relative_path(member->directory, found.project->directory) : std::string_view();
    installs.push_back({member, found.command, join_path(found.directory, below)});
  }
  return installs;
}

/// uv and Poetry look for `pyproject.toml` from `directory` upwards.
std::vector<Install> tool_installs(const Command& command, const shell::CommandLine& line,
                                   std::string directory) {
  if (const shell::Text* project = line.value({"--project", "-P"})) {
    directory = docker::image_path(directory, project->value);
  }
  const auto file = ImageFiles::of(command).find_nearest(directory, "pyproject.toml");
  const auto found = install_at(command, file ? std::string(parent_path(file->path)) : directory);
  return found ? uv_installs(*found, line) : std::vector<Install>();
}

/// Whether a command without `-p` at the root of a workspace compiles this member.
bool is_default_member(const manifest::CargoManifest& root, const manifest::CargoManifest& member) {
  const Node& listed = (*root.root)["workspace"]["default-members"];
  if (!listed) return !root.is_package || &root == &member;
  return std::ranges::any_of(listed.items(), [&](const Node& pattern) {
    const auto path = resolve_path(root.directory, pattern.text);
    return path && Glob(*path, GlobDialect::workspace).matches(member.directory);
  });
}

}  // namespace

const manifest::NpmPackage* npm_package_of(const Command& command) {
  if (!is_one_of(command.program, {"npm", "pnpm", "yarn"})) return nullptr;
  const std::string directory =
      aimed_directory(command, command.command_line(), {"--prefix", "--cwd", "--dir", "-C"});
  return manifest_of(ImageFiles::of(command).find(join_path(directory, "package.json")),
                     manifest::npm_package_in);
}

const manifest::GoModule* go_module_of(const Command& command) {
  if (!is_one_of(command.program, {"go", "make"})) return nullptr;
  // `go install tool@version` ignores the module around it.
  if (command.program == "go" && command.subcommand() == "install" && contains(command.text, "@")) {
    return nullptr;
  }
  const std::string directory = aimed_directory(command, command.command_line(), {"-C", "--directory"});
  return manifest_of(ImageFiles::of(command).find_nearest(directory, "go.mod"), manifest::go_module_in);
}

std::vector<const manifest::CargoManifest*> cargo_packages_of(const Command& command) {
  if (command.program != "cargo") return {};
  const shell::CommandLine line = command.command_line();
  const std::string subcommand = command.subcommand();
  if (subcommand != "build" && (subcommand != "install" || !line.has({"--path"}))) return {};
  std::string directory = aimed_directory(command, line, {"--path", "--manifest-path"});
  if (line.has({"--manifest-path"})) directory = std::string(parent_path(directory));
  const auto* start =
      manifest_of(ImageFiles::of(command).find_nearest(directory, "Cargo.toml"), manifest::cargo_manifest_in);
  if (start == nullptr) return {};

  const std::vector<shell::Text> picked = line.values({"-p", "--package"});
  const std::vector<shell::Text> excluded = line.values({"--exclude"});
  const bool takes_all = line.has({"--workspace", "--all"});
  if (picked.empty() && !takes_all && (!start->is_workspace || subcommand == "install")) return {start};
  // Which member holds a named binary is not known here.
  if (picked.empty() && !start->is_package && line.has({"--bin"})) return {};
  std::vector<const manifest::CargoManifest*> packages =
      manifest::workspace_members(manifest::workspace_root(*start));
  std::erase_if(packages, [&](const manifest::CargoManifest* member) {
    const auto names_it = [&](const shell::Text& spec) { return before(spec.value, "@") == member->name; };
    if (takes_all) return std::ranges::any_of(excluded, names_it);
    return picked.empty() ? !is_default_member(*start, *member) : std::ranges::none_of(picked, names_it);
  });
  return packages;
}

std::optional<shell::CommandLine> pip_install_line(const Command& command) {
  if (!is_one_of(command.program, {"pip", "uv"})) return std::nullopt;
  shell::CommandLine line = command.command_line();
  const std::size_t at = command.program == "uv" ? 1 : 0;
  if ((at == 1 && line.operand(0) != "pip") || !is_one_of(line.operand(at), {"install", "wheel"})) {
    return std::nullopt;
  }
  line.operands.erase(line.operands.begin(), line.operands.begin() + at + 1);
  return line;
}

std::vector<Install> installs_of(const Command& command) {
  if (const auto line = pip_install_line(command)) return pip_installs(command, *line);
  if (const shell::Wrapper* run = command.wrapper("uv run"); run != nullptr && command.step == nullptr) {
    return tool_installs(command, run->line, command.directory);
  }
  if (!is_one_of(command.program, {"build", "poetry", "uv"})) return {};
  const shell::CommandLine line = command.command_line();
  if (command.program == "build") {
    const auto install = install_at(command, docker::image_path(command.directory, line.operand(0)));
    return install && command.is_module() ? std::vector{*install} : std::vector<Install>();
  }
  if (!is_one_of(line.operand(0), {"build", "install", "sync"})) return {};
  const std::string directory =
      aimed_directory(command, line, {"--directory", command.program == "poetry" ? "-C" : ""});
  return tool_installs(command, line, docker::image_path(directory, line.operand(1)));
}

}  // namespace seamlint::deploy
