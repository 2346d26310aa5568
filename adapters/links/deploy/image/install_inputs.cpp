#include <algorithm>
#include <array>

#include "adapters/core/formats/command_effects.h"
#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/unknown_text.h"
#include "adapters/core/repo/documents.h"
#include "adapters/core/repo/roles.h"
#include "adapters/links/deploy/image/follower.h"
#include "adapters/links/deploy/image/needs.h"
#include "adapters/links/deploy/image/outputs.h"
#include "adapters/links/deploy/packages.h"
#include "adapters/links/imports/imports.h"
#include "adapters/links/imports/python_reads.h"
#include "adapters/sources/manifest/package/go_directives.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

using docker::image_path;
using manifest::Dependency;
using manifest::Manifest;

constexpr std::size_t max_install_inputs = 2000;

class InstallInputs {
 public:
  explicit InstallInputs(const Run& run)
      : run_(run), command_(run.command), contents_(run.moment.contents()) {}

  std::vector<Need> read() {
    const std::string verb = command_.subcommand();
    if (command_.program == "go" && is_one_of(verb, {"mod", "build"})) read_go();
    if (command_.program == "cargo" && is_one_of(verb, {"build", "fetch"})) read_cargo();
    if (command_.program == "cargo" && is_one_of(verb, {"build", "install"})) read_embedded_files();
    if (command_.program == "uv" && verb == "sync") read_uv();
    if (command_.program == "pnpm" && is_one_of(verb, {"install", "i"})) read_pnpm();
    if (is_one_of(command_.program, {"mvn", "mvnw"})) read_maven();
    if (is_one_of(verb, {"ci", "install", "i"}) || (command_.program == "yarn" && verb.empty())) read_npm();
    if (pip_install_line(command_)) read_requirements();
    for (const Install& install : installs_of(command_)) read_python_metadata(install);
    return std::move(needs_);
  }

 private:
  /// A tracked file at its place in the image.
  struct Placed {
    const File* file = nullptr;
    std::string path;
  };

  Placed placed(std::string path) const { return {contents_.find(path), std::move(path)}; }

  /// Adds the file that `written` names from the directory of `user`, if it is tracked. Gives it if it is new
  /// and in the image.
  Placed need(const Placed& user, std::string_view written, bool is_required = true) {
    const auto path = resolve_path(parent_path(user.file->path()), written);
    const File* source = path ? user.file->repo().find(*path) : nullptr;
    if (source == nullptr || needs_.size() >= max_install_inputs || has_item(needs_, source, &Need::source))
      return {};
    const std::string place = image_path(parent_path(user.path), written);
    needs_.push_back({&run_, "input", command_.span, source->path(), contents_.has(place), source,
                      is_required, contents_.find(place) != nullptr});
    return placed(place);
  }

  Placed manifest_named(std::string_view name, std::initializer_list<std::string_view> options) const {
    const shell::CommandLine line = command_.command_line();
    return line.has(options) ? Placed() : placed(join_path(command_.directory, name));
  }

  void read_npm() {
    const std::optional<PlacedPackage> package = package_of(run_);
    if (!package) return;
    const Placed root{package->package->file, join_path(package->directory, "package.json")};
    const bool is_frozen =
        contains(command_.text, " --frozen-lockfile") && !contains(command_.text, "lockfile=false");
    const manifest::PackageWorkspace* workspace = manifest::workspace_of(*package->package);
    if (workspace != nullptr && workspace->root != package->package) return;
    if (command_.program == "npm" && command_.subcommand() == "ci" &&
        contents_.has(join_path(package->directory, "npm-shrinkwrap.json")) != Truth::yes) {
      need(root, "package-lock.json");
    }
    if (command_.program == "pnpm" && is_frozen) need(root, "pnpm-lock.yaml");
    if (command_.program == "yarn") read_yarn_settings(root);
    if (workspace == nullptr || !is_one_of(command_.program, {"bun", "yarn", "pnpm"})) return;

    const auto path_of = [&](const Manifest& member) {
      return relative_path(member.file->path(), workspace->directory);
    };
    std::vector<const Manifest*> members = workspace->members;
    members.push_back(workspace->root);
    for (const Manifest* member : members) {
      if (contents_.find(join_path(package->directory, path_of(*member))) != member->file) continue;
      if (command_.program == "pnpm" && member != workspace->root) need(root, "pnpm-workspace.yaml", false);
      for (const Dependency& dependency : manifest::dependencies_of(*member).all) {
        const bool is_asked =
            dependency.text.starts_with("workspace:") && dependency.kind != Dependency::Kind::peer;
        const Manifest* sibling = is_asked ? manifest::sibling_of(dependency) : nullptr;
        if (sibling != nullptr && is_within(sibling->directory, workspace->directory))
          need(root, path_of(*sibling), command_.program != "pnpm");
      }
    }
  }

  void read_yarn_settings(const Placed& root) {
    const Placed settings = need(root, ".yarnrc.yml", false);
    if (settings.file != nullptr) need(settings, yaml_of(*settings.file).root()["yarnPath"].text);
  }

  void read_pnpm() {
    Placed root = manifest_named("package.json", {"-C", "--dir", "-g", "--global"});
    if (root.file == nullptr) return;
    // In a member, pnpm installs for the whole workspace.
    const std::optional<docker::ImageFile> top =
        docker::ImageFiles::of(command_).find_nearest(command_.directory, "pnpm-workspace.yaml");
    if (top && !contains(command_.text, "--ignore-workspace"))
      root = placed(join_path(parent_path(top->path), "package.json"));
    if (root.file == nullptr) return;
    for (const Node& patch : json_of(*root.file).root()["pnpm"]["patchedDependencies"].entries())
      need(root, patch.text);
    const Placed settings = contains(root.file->text(), "\"catalog:")
                                ? need(root, "pnpm-workspace.yaml")
                                : placed(join_path(parent_path(root.path), "pnpm-workspace.yaml"));
    if (settings.file == nullptr) return;
    for (const Node& patch : yaml_of(*settings.file).root()["patchedDependencies"].entries())
      need(settings, patch.text);
  }

  void read_setup_script(const manifest::PythonProject& project, const Placed& script) {
    if (script.file == nullptr) return;
    for (const imports::PythonRead& read : imports::files_read_by(project, *script.file)) {
      if (!read.is_guarded && is_within(read.file->path(), project.directory))
        need(script, relative_path(read.file->path(), project.directory), false);
    }
  }

  void read_path_dependencies(const manifest::PythonProject& project, const Placed& root) {
    if (contains(command_.text, "--no-install-local") || contains(command_.text, "--no-directory")) return;
    for (const manifest::NamedPath& named : project.named_paths) {
      if (named.role == "path dependency") need(root, named.text + "/pyproject.toml", false);
    }
  }

  /// The files that a backend opens to describe the project. Setuptools only warns without them.
  void read_python_metadata(const Install& install) {
    static const Regex strict_backend("^(hatchling|flit_core|poetry|pdm|uv_build)");
    static const Regex without_project(
        "--no-(root|install-(project|workspace|local|package))|--only-|--package");
    const manifest::PythonProject& project = *install.project;
    if (pip_install_line(command_))
      read_setup_script(project, placed(join_path(install.directory, "setup.py")));
    const Placed root = placed(join_path(install.directory, "pyproject.toml"));
    if (root.file == nullptr) return;
    // pip reads no table of another tool.
    if (!pip_install_line(command_)) read_path_dependencies(project, root);
    if (without_project.is_found_in(command_.text) ||
        !strict_backend.is_found_in((*project.pyproject)["build-system"]["build-backend"].text) ||
        project.tool("uv")["package"] || project.tool("poetry")["package-mode"])
      return;
    // Before its second version, Poetry only warns.
    const bool is_required = command_.program != "poetry";
    for (const manifest::NamedPath& named : project.named_paths) {
      if (is_one_of(named.role, {"readme", "version file"})) need(root, named.text, is_required);
    }
  }

  void read_uv() {
    const Placed root = manifest_named("pyproject.toml", {"--project", "--directory"});
    if (root.file == nullptr) return;
    if (command_.command_line().has({"--locked", "--frozen"})) need(root, "uv.lock");
    // To see whether the lock is current, uv reads the manifest of each member.
    const manifest::PythonProject* project =
        manifest::python_project_in(root.file->repo(), parent_path(root.file->path()));
    if (project != nullptr && command_.command_line().has({"--locked"}))
      read_path_dependencies(*project, root);
    const manifest::PackageWorkspace* workspace =
        project != nullptr ? manifest::workspace_of(*project) : nullptr;
    if (workspace == nullptr || workspace->directory != project->directory ||
        !command_.command_line().has({"--locked"}))
      return;
    for (const Manifest* member : workspace->members)
      need(root, relative_path(member->file->path(), workspace->directory), false);
  }

  void read_go() {
    const Placed root = manifest_named("go.mod", {"-C", "-modfile"});
    // `go mod edit` may drop a replacement, and `go build` reads only those that its packages use.
    const auto edits = [](const Run& run) { return contains(run.command.text, "mod edit"); };
    if (root.file == nullptr || !contains(command_.text, "mod download") ||
        std::ranges::any_of(run_.moment.trace->runs, edits))
      return;
    const std::vector<manifest::GoDirective> directives = manifest::go_directives(*root.file);
    for (const manifest::GoDirective& replace : directives) {
      const auto requires_it = [&](const manifest::GoDirective& other) {
        return other.verb == "require" && other.words.front() == replace.words.front();
      };
      if (replace.verb == "replace" && replace.words.back().starts_with('.') &&
          std::ranges::any_of(directives, requires_it)) {
        need(root, fmt::format("{}/go.mod", replace.words.back()));
      }
    }
  }

  void read_cargo() {
    const Placed root = manifest_named("Cargo.toml", {"--manifest-path"});
    const auto* workspace =
        root.file != nullptr ? manifest::cargo_manifest_in(root.file->repo(), parent_path(root.file->path()))
                             : nullptr;
    if (workspace == nullptr || workspace->file != root.file) return;
    for (const Node& member : (*workspace->root)["workspace"]["members"].items())
      need(root, member.text + "/Cargo.toml");
    for (const Node& dependency : (*workspace->root)["dependencies"].entries()) {
      if (dependency["path"]) need(root, dependency["path"].text + "/Cargo.toml");
    }
  }

  /// What `include_str!` and its like name in the crates that are compiled. A `cfg` may leave one out.
  void read_embedded_files() {
    const Placed root = manifest_named("Cargo.toml", {"--manifest-path"});
    if (root.file == nullptr) return;
    const std::string_view home = parent_path(root.file->path());
    std::vector<const Manifest*> crates;
    add_all(crates, cargo_packages_of(command_));
    for (std::size_t next = 0; next < crates.size(); ++next) {
      for (const Dependency& dependency : manifest::dependencies_of(*crates[next]).all) {
        const Manifest* sibling =
            dependency.kind == Dependency::Kind::runtime ? manifest::sibling_of(dependency) : nullptr;
        if (sibling != nullptr) add_once(crates, sibling);
      }
      for (const imports::Import* one : imports::imports_in(*crates[next])) {
        const File& source = file_of(one->span);
        if (one->form != imports::Form::embed || one->is_guarded || role_of(source) != Role::product ||
            !is_within(source.path(), home))
          continue;
        const Placed user = placed(image_path(parent_path(root.path), relative_path(source.path(), home)));
        if (user.file == &source) need(user, one->specifier, false);
      }
    }
  }

  void read_maven() {
    if (contains(command_.text, " -N") || contains(command_.text, "--non-recursive")) return;
    for (const auto& [project, directory] : java_projects_of(command_, contents_)) {
      for (const std::string& module : project->modules)
        need({project->file, join_path(directory, "pom.xml")}, module + "/pom.xml");
    }
  }

  const File* file_in_context(std::string_view written) const {
    const docker::Build& build = contents_.build();
    const auto path = build.context.path ? resolve_path(*build.context.path, written) : std::nullopt;
    return path ? build.repo->find(*path) : nullptr;
  }

  void read_requirements() {
    std::vector<Placed> pending;
    for (const shell::Text& word : shell::effects_of(command_).reads) {
      const Placed list = placed(image_path(command_.directory, word.value));
      if (const File* source = list.file == nullptr ? file_in_context(word.value) : nullptr)
        needs_.push_back({&run_, "input", command_.span, source->path(), contents_.has(list.path), source});
      pending.push_back(list);
    }
    while (!pending.empty()) {
      const Placed list = std::move(pending.back());
      pending.pop_back();
      for (const std::string_view line : split_lines(list.file != nullptr ? list.file->text() : "")) {
        const std::vector<std::string_view> words = split_words(line);
        if (words.size() > 1 && is_one_of(words[0], {"-r", "--requirement", "-c", "--constraint"})) {
          pending.push_back(need(list, words[1]));
        }
      }
    }
  }

  const Run& run_;
  const docker::Command& command_;
  Contents contents_;
  std::vector<Need> needs_;
};

}  // namespace

std::vector<Need> install_inputs_of(const Run& run) {
  // An earlier command may have changed what a manifest asks for.
  const auto edits_manifest = [&](const Run& other) {
    return &other != &run && other.moment.write_count <= run.moment.write_count &&
           is_one_of(other.command.program, {"sed", "jq", "perl", "awk", "grep"}) &&
           std::ranges::any_of(std::array{".json", ".toml", ".xml", ".txt", "go.mod"},
                               [&](const char* name) { return contains(other.command.text, name); });
  };
  std::vector<Need> needs = InstallInputs(run).read();
  if (needs.empty() || std::ranges::none_of(run.moment.trace->runs, edits_manifest)) return needs;
  for (Need& need : needs) need.is_met = either(need.is_met, Truth::unknown);
  return needs;
}

}  // namespace seamlint::deploy
