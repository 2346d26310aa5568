#include "adapters/links/deploy/module_search.h"

#include <algorithm>
#include <utility>

#include "adapters/core/formats/unknown_text.h"
#include "adapters/links/deploy/image/system.h"
#include "adapters/links/deploy/shipping.h"
#include "adapters/sources/manifest/python/layout.h"
#include "adapters/sources/python/resolve.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {

ModuleSearch::ModuleSearch(const Process& process, const docker::Command& command, Moment moment,
                           const std::vector<std::string>& directories)
    : process_(process), contents_(moment.contents()), files_(docker::ImageFiles::of(process.stage())) {
  for (const std::string& directory : directories) add_root(files_, directory);
  add_python_path(command);
  for (const docker::Placement* placement : files().placements()) {
    for (const std::string_view name : {"/site-packages", "/dist-packages"}) {
      if (placement->context == nullptr || !contains(placement->destination, name)) continue;
      add_root(files_, fmt::format("{}{}", before(placement->destination, name), name));
    }
  }
  for (const Install& install : installs_of(*process.build)) add_install(install);
  for (const Install& install : installs_of(command)) add_install(install);
}

void ModuleSearch::add_python_path(const docker::Command& command) {
  // Only a setting that can be seen counts, or any `envFrom` would hide every module.
  for (const docker::Variable* variable : command.variables.all()) {
    if (variable->name != "PYTHONPATH") continue;
    for (const std::string_view part : split(variable->value, ':')) {
      add_root(files_, docker::image_path(command.directory, part));
    }
  }
}

/// An editable install also sees what is copied after it.
void ModuleSearch::add_install(const Install& install) {
  std::vector<std::string_view> below{"", "src"};
  for (const std::string& root : install.project->get<manifest::Layout>().source_roots) {
    const std::string_view relative = relative_path(root, install.project->directory);
    if (is_within(root, install.project->directory) && !has_item(below, relative)) {
      below.push_back(relative);
    }
  }
  const docker::Command& command = *install.command;
  for (const std::string_view relative : below) {
    const std::string directory = join_path(install.directory, relative);
    add_root(files_, directory);
    add_root(docker::ImageFiles::of(command), directory);
    add_root(docker::ImageFiles::of(*command.stage), directory);
  }
}

void ModuleSearch::add_root(docker::ImageFiles held, const std::string& directory) {
  const auto is_covered_by = [&](const Root& root) {
    return root.directory == directory &&
           std::ranges::all_of(held.placements(), [&](const docker::Placement* placement) {
             return has_item(root.files.placements(), placement);
           });
  };
  if (std::ranges::none_of(roots_, is_covered_by)) roots_.push_back({std::move(held), directory});
}

std::vector<std::string> ModuleSearch::source_roots() const {
  std::vector<std::string> found;
  for (const Root& root : roots_) {
    if (const Mount* mount = contents_.mount_over(root.directory); mount != nullptr && mount->source) {
      add_once(found, join_path(*mount->source, relative_path(root.directory, mount->target)));
    }
    for (std::string& source : root.files.sources_of(root.directory)) add_once(found, std::move(source));
  }
  return found;
}

std::optional<docker::ImageFile> ModuleSearch::find_file(std::string_view path) const {
  const Mount* mount = contents_.mount_over(path);
  if (mount == nullptr) return files().find(path);
  const File* file = mount->source ? contents_.find(path) : nullptr;
  return file != nullptr ? std::optional(docker::ImageFile{std::string(path), file}) : std::nullopt;
}

std::optional<ProcessFile> ModuleSearch::find_module(std::string_view name) const {
  for (const Root& root : roots_) {
    for (const std::string& path : python::module_paths(root.directory, name)) {
      const Mount* mount = contents_.mount_over(path);
      if (mount != nullptr && !mount->source) return std::nullopt;
      auto file = mount != nullptr ? find_file(path) : root.files.find(path);
      if (file) return ProcessFile{std::move(*file), root.directory};
    }
  }
  return std::nullopt;
}

bool ModuleSearch::has_package(std::string_view name) const {
  return std::ranges::any_of(roots_, [&](const Root& root) {
    return root.files.holds(join_path(root.directory, replace_all(name, ".", "/")));
  });
}

std::vector<std::string> ModuleSearch::paths_of(std::string_view name) const {
  std::vector<std::string> paths;
  for (const Root& root : roots_) {
    for (std::string& path : python::module_paths(root.directory, name)) paths.push_back(std::move(path));
  }
  return paths;
}

Truth ModuleSearch::has_untracked(const std::vector<std::string>& paths) const {
  const auto may_be_there = [&](const std::string& path) {
    return contents_.presence(path) > Presence::foreign;
  };
  const bool is_base_known = process_.stage().has_plain_root || is_listed_base(*process_.stage().root);
  return is_base_known && std::ranges::none_of(paths, may_be_there) ? Truth::no : Truth::unknown;
}

}  // namespace seamlint::deploy
