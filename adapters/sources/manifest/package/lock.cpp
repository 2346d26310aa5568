#include "adapters/sources/manifest/package/lock.h"

#include <algorithm>
#include <array>
#include <set>

#include "adapters/core/repo/cached.h"
#include "adapters/core/repo/documents.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

struct LockName {
  std::string_view file;
  std::string_view tool;
};

constexpr std::array<LockName, 7> lock_names = {{{"npm-shrinkwrap.json", "npm"},
                                                 {"package-lock.json", "npm"},
                                                 {"pnpm-lock.yaml", "pnpm"},
                                                 {"yarn.lock", "yarn"},
                                                 {"bun.lock", "bun"},
                                                 {"bun.lockb", "bun"},
                                                 {"Cargo.lock", "cargo"}}};

std::vector<PackageLock> locks_in(const Manifest& package, std::string_view directory) {
  std::vector<PackageLock> locks;
  for (const auto& [name, tool] : lock_names) {
    const bool fits = package.ecosystem == (tool == "cargo" ? Ecosystem::cargo : Ecosystem::npm);
    const File* file = fits ? package.repo().find(join_path(directory, name)) : nullptr;
    if (file != nullptr) locks.push_back({&package, file, tool});
  }
  return locks;
}

std::optional<Manager> own_manager(const Manifest& package) {
  if (package.ecosystem != Ecosystem::npm) return std::nullopt;
  if (const Node& field = npm_fields(package)["packageManager"]; contains(field.text, "@")) {
    return Manager{std::string(without_prefix(before(field.text, "@"), "^")),
                   Version::parse(before(after(field.text, "@"), "+")), true, field.span};
  }
  const auto locks = locks_in(package, package.directory);
  if (locks.empty() || locks.front().tool != locks.back().tool) return std::nullopt;
  return Manager{.tool = std::string(locks.front().tool), .span = locks.front().file->whole()};
}

struct OwnManager {
  explicit OwnManager(const Manifest& package) : manager(own_manager(package)) {}

  std::optional<Manager> manager;
};

struct ChosenLock {
  explicit ChosenLock(const Manifest& package) {
    const PackageWorkspace* workspace = workspace_of(package);
    auto locks = locks_in(package, package.directory);
    const Manager* manager = manager_of(package);
    if (manager != nullptr)
      std::erase_if(locks, [&](const PackageLock& own) { return own.tool != manager->tool; });
    // Cargo passes over a member's own lock. With npm, such a member is installed by itself.
    if (workspace != nullptr && (locks.empty() || package.ecosystem == Ecosystem::cargo))
      locks = locks_in(package, workspace->directory);
    for (const PackageLock& found : locks) {
      const bool is_used = manager != nullptr ? manager->tool == found.tool : locks.size() == 1;
      if (is_used && !lock && found.tool != "bun") lock = found;
    }
  }

  std::optional<PackageLock> lock;
};

struct ReadLock {
  explicit ReadLock(const File& file) {
    const std::string_view tool =
        std::ranges::find(lock_names, file_name(file.path()), &LockName::file)->tool;
    content = load_facts(file, fmt::format("{}-lock", tool), [&] { return parse_lock(tool, file); });
    if (content->problem && file.is_readable()) file.repo().notice(*content->problem);
    for (const LockedRequest& package : content->packages)
      names.insert(after_last(package.name, "node_modules/"));
  }

  std::shared_ptr<const LockContent> content;
  std::set<std::string_view> names;
};

std::vector<const LockedRequest*> requests_named(const std::vector<LockedRequest>& sorted,
                                                 std::string_view name) {
  std::vector<const LockedRequest*> found;
  for (const LockedRequest& request :
       std::ranges::equal_range(sorted, name, std::less<>(), &LockedRequest::name))
    found.push_back(&request);
  return found;
}

/// The package that a key of `overrides` or `resolutions` is about: `b` for `a>b@1` and `**/a/b`.
std::string_view overridden_name(std::string_view key) {
  key = key.substr(key.find('>') < key.find('@', 1) ? key.find('>') + 1 : 0);
  const std::size_t slash = key.rfind('/');
  const std::size_t start = slash == std::string_view::npos || slash == 0 ? 0 : key.rfind('/', slash - 1) + 1;
  key = key.substr(key.substr(start).starts_with('@') ? start : slash + 1);
  return key.substr(0, key.find('@', 1));
}

struct Overrides {
  explicit Overrides(const Manifest& root) {
    if (root.ecosystem == Ecosystem::cargo) {
      const Node& tables = *static_cast<const CargoManifest&>(root).root;
      for (const Node& registry : tables["patch"].entries()) add(registry);
      for (const Node& entry : tables["replace"].entries()) names.insert(before(entry.key, ":"));
    }
    if (root.ecosystem != Ecosystem::npm) return;
    const Node& fields = npm_fields(root);
    for (const Node* table : {&fields["overrides"], &fields["resolutions"], &fields["pnpm"]["overrides"]})
      add(*table);
    if (const File* pnpm = root.repo().find(join_path(root.directory, "pnpm-workspace.yaml")))
      add(yaml_of(*pnpm).root()["overrides"]);
  }

  void add(const Node& table) {
    for (const Node& entry : table.entries()) {
      names.insert({overridden_name(entry.key), overridden_name(after_last(entry.key, ">"))});
      add(entry);
    }
  }

  std::set<std::string_view> names;
};

}  // namespace

const LockContent& PackageLock::content() const { return *file->get<ReadLock>().content; }

Fact<const LockedMember*> PackageLock::entry() const {
  const auto& members = content().members;
  if (!content().is_known || (members.empty() && tool != "pnpm")) return unknown;
  const std::string_view key =
      tool == "cargo" ? package->name : relative_path(package->directory, parent_path(file->path()));
  const auto found = std::ranges::equal_range(members, key, std::less<>(), &LockedMember::key);
  return found.empty() ? Fact<const LockedMember*>() : &found.front();
}

Partial<const LockedRequest*> PackageLock::locked(const Dependency& dependency) const {
  const auto member = entry();
  // A member that is missing is one fault, and not one for each of its dependencies.
  if (!content().is_known || member.is_absent()) return {.complete = false};
  const auto& packages = content().packages;
  if (tool == "npm") {
    for (auto folder = relative_path(package->directory, parent_path(file->path()));;
         folder = parent_path(folder)) {
      auto found = requests_named(packages, join_path(folder, "node_modules/" + dependency.name));
      if (!found.empty() || folder.empty()) return {std::move(found)};
    }
  }
  if (!member) {
    // The first Yarn locks nothing for a member, or for a folder.
    const bool is_local = sibling_of(dependency) != nullptr || dependency.origin == Dependency::Origin::path;
    return {requests_named(packages, dependency.name), tool == "yarn" && !is_local};
  }
  auto found = requests_named((*member)->requests, dependency.name);
  if (tool == "cargo" && found.size() == 1 && found[0]->version.empty())
    found = requests_named(packages, dependency.name);
  return {std::move(found)};
}

Truth PackageLock::installs(std::string_view name) const {
  return content().is_known ? truth(file->get<ReadLock>().names.contains(name)) : Truth::unknown;
}

const PackageLock* lock_of(const Manifest& package) {
  const auto& lock = derived<ChosenLock>(package).lock;
  return lock ? &*lock : nullptr;
}

const Manager* manager_of(const Manifest& package) {
  const auto manager_at = [](const Manifest* home) -> const Manager* {
    if (home == nullptr) return nullptr;
    const auto& manager = derived<OwnManager>(*home).manager;
    return manager ? &*manager : nullptr;
  };
  const PackageWorkspace* workspace = package.ecosystem == Ecosystem::npm ? workspace_of(package) : nullptr;
  const Manager* own = manager_at(&package);
  const Manager* shared = workspace != nullptr ? manager_at(workspace->root) : nullptr;
  if (own != nullptr && own->is_declared) return own;
  // The root's `packageManager` also holds for a member in which another tool has left its lock file.
  if (shared != nullptr && (shared->is_declared || locks_in(package, package.directory).empty()))
    return shared;
  return own;
}

bool is_overridden(const Dependency& dependency) {
  const PackageWorkspace* workspace = workspace_of(*dependency.package);
  const Manifest& root =
      workspace != nullptr && workspace->root != nullptr ? *workspace->root : *dependency.package;
  return derived<Overrides>(root).names.contains(dependency.name);
}

}  // namespace seamlint::manifest
