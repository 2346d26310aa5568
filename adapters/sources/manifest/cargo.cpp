#include "adapters/sources/manifest/cargo.h"

#include <algorithm>
#include <set>

#include "adapters/core/repo/documents.h"
#include "adapters/sources/manifest/package/dependency.h"
#include "adapters/sources/manifest/reading.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

const File* cargo_file_in(const Repo& repo, std::string_view directory) {
  return repo.find(join_path(directory, "Cargo.toml"));
}

const Node& workspace_table(const File& file) { return toml_of(file).root()["workspace"]; }

/// As in Cargo, a literal entry of `members` outranks `exclude`.
bool workspace_excludes(const File& workspace, std::string_view directory) {
  const auto lists = [&](std::string_view key) {
    return std::ranges::any_of(workspace_table(workspace)[key].items(), [&](const Node& entry) {
      const auto path = resolve_path(parent_path(workspace.path()), entry.text);
      return path && is_within(directory, *path);
    });
  };
  return lists("exclude") && !lists("members");
}

const File* find_workspace_file(const CargoManifest& manifest) {
  if (manifest.is_workspace) return manifest.file;
  if (const Node& stated = (*manifest.root)["package"]["workspace"]) {
    const auto directory = resolve_path(manifest.directory, stated.text);
    return directory ? cargo_file_in(manifest.repo(), *directory) : nullptr;
  }
  for (std::string_view directory = manifest.directory; !directory.empty();) {
    directory = parent_path(directory);
    const File* file = cargo_file_in(manifest.repo(), directory);
    if (file != nullptr && workspace_table(*file) && !workspace_excludes(*file, manifest.directory))
      return file;
  }
  return nullptr;
}

std::vector<CargoFeature> read_features(const Node& root) {
  std::vector<CargoFeature> features;
  std::set<std::string> taken;
  for (const Node& feature : root["features"].entries()) {
    features.push_back({.name = feature.key, .enables = texts_of(feature), .span = feature.key_span});
    taken.insert("dep:" + feature.key);
    taken.insert(features.back().enables.begin(), features.back().enables.end());
  }
  for (const auto& [table, dependency] : cargo_entries(root)) {
    const std::string reference = "dep:" + dependency->key;
    if ((*dependency)["optional"].is_true() && taken.insert(reference).second) {
      features.push_back({dependency->key, {reference}, true, dependency->key_span});
    }
  }
  return features;
}

void read_library(CargoManifest& manifest) {
  const Node& library = (*manifest.root)["lib"];
  const bool is_found = !(*manifest.root)["package"]["autolib"].is_false() &&
                        manifest.repo().find(join_path(manifest.directory, "src/lib.rs")) != nullptr;
  if (!manifest.is_package || (!library && !is_found)) return;
  manifest.library = replace_all(library["name"] ? library["name"].text : manifest.name, "-", "_");
}

std::unique_ptr<CargoManifest> read_cargo_manifest(const Repo& repo, std::string_view directory) {
  const File* file = cargo_file_in(repo, directory);
  if (file == nullptr || toml_of(*file).problem) return nullptr;
  const Node& root = toml_of(*file).root();

  auto manifest = new_manifest<CargoManifest>(Ecosystem::cargo, *file, directory);
  manifest->root = &root;
  manifest->is_package = root["package"].is_map();
  manifest->is_workspace = root["workspace"].is_map();
  manifest->workspace_file = find_workspace_file(*manifest);
  manifest->name = root["package"]["name"].text;
  manifest->version = version_in(package_key(*manifest, "version"));
  manifest->rust_version = version_in(package_key(*manifest, "rust-version"));
  const Node& publish = package_key(*manifest, "publish");
  const bool lacks_version = manifest->is_package && manifest->version.is_absent();
  manifest->is_published =
      !lacks_version && !publish.is_false() && !(publish.is_list() && publish.children.empty());
  manifest->features = read_features(root);
  read_library(*manifest);
  return manifest;
}

using CargoShelf = Shelf<CargoManifest, read_cargo_manifest>;

/// The members of the workspace that a `Cargo.toml` is the root of.
class CargoMembers {
 public:
  explicit CargoMembers(const File& file) : root_(*cargo_manifest_in(file.repo(), parent_path(file.path()))) {
    if (root_.is_package) packages_.push_back(&root_);
    if (!root_.is_workspace) return;
    seen_.insert(&root_);
    for (const Node& pattern : workspace_table(file)["members"].items()) {
      for (const auto& directory : matching_directories(file.repo(), root_.directory, pattern.text))
        add(directory);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
    for (std::size_t next = 0; next < packages_.size(); ++next) add_path_dependencies(*packages_[next]);
  }

  const std::vector<const CargoManifest*>& packages() const { return packages_; }

 private:
  void add(std::string_view directory) {
    const CargoManifest* member = cargo_manifest_in(root_.repo(), directory);
    if (member == nullptr || !member->is_package || member->workspace_file != root_.file) return;
    if (seen_.insert(member).second) packages_.push_back(member);
  }

  void add_path_dependencies(const CargoManifest& member) {
    for (const Dependency& dependency : dependencies_of(member).all) {
      if (dependency.directory) add(*dependency.directory);
    }
  }

  const CargoManifest& root_;
  std::set<const CargoManifest*> seen_;
  std::vector<const CargoManifest*> packages_;
};

}  // namespace

const Node& package_key(const CargoManifest& manifest, std::string_view key) {
  const Node& own = (*manifest.root)["package"][key];
  const bool inherits = !manifest.is_package || own["workspace"].is_true();
  if (!inherits || manifest.workspace_file == nullptr) return own;
  const Node& shared = workspace_table(*manifest.workspace_file)["package"][key];
  return shared ? shared : own;
}

const CargoManifest* cargo_manifest_in(const Repo& repo, std::string_view directory) {
  return repo.get<CargoShelf>().in(directory);
}

const std::vector<const CargoManifest*>& cargo_manifests(const Repo& repo) {
  return repo.get<CargoShelf>().all({"Cargo.toml"});
}

const CargoManifest& workspace_root(const CargoManifest& manifest) {
  const File* file = manifest.workspace_file;
  const CargoManifest* root =
      file != nullptr ? cargo_manifest_in(manifest.repo(), parent_path(file->path())) : nullptr;
  return root != nullptr ? *root : manifest;
}

const std::vector<const CargoManifest*>& workspace_members(const CargoManifest& root) {
  return root.file->get<CargoMembers>().packages();
}

}  // namespace seamlint::manifest
