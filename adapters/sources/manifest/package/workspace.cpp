#include "adapters/sources/manifest/package/workspace.h"

#include <algorithm>
#include <deque>
#include <set>

#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/documents.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/package/go_directives.h"
#include "adapters/sources/manifest/python/uv_workspace.h"
#include "adapters/sources/manifest/reading.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

/// A workspace as its file states it.
struct Declaration {
  Span span;
  std::vector<StatedText> members;
  std::vector<std::string> excluded;
  /// The map that holds `catalog` and `catalogs`.
  const Node* catalogs = &missing_node();
  /// Set where the ecosystem's own reader knows the members.
  std::optional<std::vector<const Manifest*>> known_members;
};

Declaration declared_by(const Node& table, const Node& members, const Node& excluded = missing_node()) {
  Declaration declaration{.span = table.key_span ? table.key_span : table.span,
                          .excluded = texts_of(excluded)};
  for (const Node& item : members.items()) {
    if (item.text.starts_with('!')) {
      declaration.excluded.push_back(item.text.substr(1));
    } else {
      declaration.members.push_back({item.text, item.span});
    }
  }
  return declaration;
}

std::optional<Declaration> npm_declaration(const Repo& repo, std::string_view directory) {
  const Manifest* root = package_in(repo, Ecosystem::npm, directory);
  const File* pnpm = repo.find(join_path(directory, "pnpm-workspace.yaml"));
  const Node& own = root != nullptr ? npm_fields(*root)["workspaces"] : missing_node();
  const Node& table =
      pnpm != nullptr && (yaml_of(*pnpm).root()["packages"] || !own) ? yaml_of(*pnpm).root() : own;
  if (!table) return std::nullopt;
  Declaration declaration = declared_by(table, table.is_list() ? table : table["packages"]);
  declaration.catalogs =
      table["catalog"] || table["catalogs"] || root == nullptr ? &table : &npm_fields(*root);
  return declaration;
}

std::optional<Declaration> declaration_in(const Repo& repo, Ecosystem ecosystem, std::string_view directory) {
  if (ecosystem == Ecosystem::npm) return npm_declaration(repo, directory);
  if (ecosystem == Ecosystem::go) {
    const File& file = *repo.find(join_path(directory, "go.work"));
    Declaration declaration{.span = file.whole()};
    for (const auto& [verb, words, comment] : go_directives(file)) {
      if (verb == "use") declaration.members.push_back({std::string(words[0]), file.span_of(words[0])});
    }
    return declaration;
  }
  const Manifest* root = package_in(repo, ecosystem, directory);
  if (root == nullptr) return std::nullopt;
  const auto* crate = ecosystem == Ecosystem::cargo ? static_cast<const CargoManifest*>(root) : nullptr;
  const auto* project = crate == nullptr ? static_cast<const PythonProject*>(root) : nullptr;
  const Node& table = crate != nullptr ? (*crate->root)["workspace"] : project->tool("uv")["workspace"];
  if (!table) return std::nullopt;
  Declaration declaration = declared_by(table, table["members"], table["exclude"]);
  auto& members = declaration.known_members.emplace();
  if (crate != nullptr) add_all(members, workspace_members(*crate));
  if (project != nullptr) add_all(members, project->get<UvWorkspace>().members);
  return declaration;
}

std::vector<std::string_view> root_candidates(const Repo& repo, Ecosystem ecosystem) {
  if (ecosystem == Ecosystem::npm) return directories_with(repo, {"package.json", "pnpm-workspace.yaml"});
  if (ecosystem == Ecosystem::go) return directories_with(repo, {"go.work"});
  return directories_with(repo, {ecosystem == Ecosystem::cargo ? "Cargo.toml" : "pyproject.toml"});
}

/// The directories with a manifest, linted or not, that a pattern from the root matches.
std::vector<std::string> manifests_matching(const Repo& repo, Ecosystem ecosystem,
                                            const std::string& pattern) {
  const Glob glob(pattern);
  if (glob.is_literal()) return {pattern};
  const std::string_view name = ecosystem == Ecosystem::npm     ? "package.json"
                                : ecosystem == Ecosystem::cargo ? "Cargo.toml"
                                                                : "pyproject.toml";
  const Glob of_manifests(join_path(pattern, name));
  std::vector<std::string> found;
  for (const File* file :
       paths_below(repo.files_named(name), parent_path(glob.literal_prefix()), &File::path)) {
    if (of_manifests.matches(file->path()) && !contains(file->path(), "node_modules/"))
      found.emplace_back(parent_path(file->path()));
  }
  return found;
}

void add_catalogs(PackageWorkspace& workspace, const Node& table) {
  const auto add = [&](std::string_view name, const Node& catalog) {
    for (const Node& entry : catalog.entries())
      workspace.catalogs[fmt::format("{} {}", name, entry.key)] = &entry;
  };
  add("default", table["catalog"]);
  for (const Node& catalog : table["catalogs"].entries()) add(catalog.key, catalog);
}

/// The workspaces of one ecosystem.
class WorkspaceIndex {
 public:
  WorkspaceIndex(const Repo& repo, Ecosystem ecosystem) : repo_(repo), ecosystem_(ecosystem) {
    for (const std::string_view directory : root_candidates(repo, ecosystem)) {
      if (const auto declaration = declaration_in(repo, ecosystem, directory)) add(directory, *declaration);
    }
    for (const Manifest* package : packages_of(repo, ecosystem)) {
      if (!package->directory.empty()) neighbours[parent_path(package->directory)].push_back(package);
      if (!member_of.contains(package) && !by_directory.contains(package->directory)) add_outsider(*package);
    }
  }

  std::map<std::string_view, PackageWorkspace> by_directory;
  std::unordered_map<const Manifest*, const PackageWorkspace*> member_of;
  std::map<std::string_view, std::vector<const Manifest*>> neighbours;

 private:
  bool excludes(const PackageWorkspace& workspace, std::string_view directory) {
    // Only Cargo takes an exclusion for all below it.
    return std::ranges::any_of(excluded_[&workspace], [&](const Glob& glob) {
      return ecosystem_ == Ecosystem::cargo
                 ? glob.covers(directory, true)
                 : glob.matches(directory, true) || glob.matches(join_path(directory, "package.json"));
    });
  }

  void add(std::string_view directory, const Declaration& declaration) {
    PackageWorkspace& workspace = by_directory[directory];
    workspace.ecosystem = ecosystem_;
    workspace.span = declaration.span;
    workspace.directory = directory;
    workspace.root = package_in(repo_, ecosystem_, directory);
    add_catalogs(workspace, *declaration.catalogs);
    for (const std::string& text : declaration.excluded) {
      if (const auto path = resolve_path(directory, text)) excluded_[&workspace].emplace_back(*path);
    }
    for (const StatedText& pattern : declaration.members) add_listed(workspace, pattern);
    if (declaration.known_members) workspace.members = *declaration.known_members;
    std::ranges::sort(workspace.members, {}, &Manifest::directory);
    for (const Manifest* member : workspace.members) {
      member_of[member] = &workspace;
      if (!member->name.empty()) workspace.by_name[dependency_name(*member)].push_back(member);
    }
  }

  void add_listed(PackageWorkspace& workspace, const StatedText& pattern) {
    const auto path = resolve_path(workspace.directory, pattern.value);
    if (!path) return;
    workspace.patterns.push_back({pattern.value, pattern.span, Glob(*path).is_literal()});
    for (const std::string& directory : manifests_matching(repo_, ecosystem_, *path)) {
      const Manifest* member = package_in(repo_, ecosystem_, directory);
      const bool is_npm_root = ecosystem_ == Ecosystem::npm && member == workspace.root;
      if (member == nullptr || is_npm_root || excludes(workspace, directory)) continue;
      if (workspace.listed_by.emplace(member, workspace.patterns.size() - 1).second)
        workspace.members.push_back(member);
    }
  }

  void add_outsider(const Manifest& package) {
    for (std::string_view directory = package.directory; !directory.empty();) {
      directory = parent_path(directory);
      const auto found = by_directory.find(directory);
      if (found == by_directory.end()) continue;
      if (!excludes(found->second, package.directory)) found->second.outsiders.push_back(&package);
      return;
    }
  }

  const Repo& repo_;
  Ecosystem ecosystem_;
  std::map<const PackageWorkspace*, std::vector<Glob>> excluded_;
};

const WorkspaceIndex& workspace_index(const Repo& repo, Ecosystem ecosystem) {
  struct Indexes {
    explicit Indexes(const Repo& /*repo*/) {}
    PureOnceMap<Ecosystem, WorkspaceIndex> by_ecosystem;
  };
  return repo.get<Indexes>().by_ecosystem.get(ecosystem, [&] { return WorkspaceIndex(repo, ecosystem); });
}

template <class Map, class Key>
const typename Map::mapped_type& value_or_empty(const Map& map, const Key& key) {
  static const typename Map::mapped_type empty{};
  const auto found = map.find(key);
  return found != map.end() ? found->second : empty;
}

}  // namespace

const Node* PackageWorkspace::catalog_entry(std::string_view catalog, std::string_view name) const {
  return value_or_empty(catalogs, fmt::format("{} {}", catalog.empty() ? "default" : catalog, name));
}

const std::vector<const Manifest*>& PackageWorkspace::named(std::string_view name) const {
  return value_or_empty(by_name, std::string(name));
}

const std::vector<const Dependency*>& PackageWorkspace::requests(std::string_view name) const {
  const auto& index = requests_by_name.get([&] {
    std::unordered_map<std::string_view, std::vector<const Dependency*>> made;
    std::vector<const Manifest*> packages = members;
    if (root != nullptr && !has_item(members, root)) packages.insert(packages.begin(), root);
    for (const Manifest* package : packages) {
      for (const Dependency& dependency : dependencies_of(*package).all)
        made[dependency.name].push_back(&dependency);
    }
    return made;
  });
  return value_or_empty(index, name);
}

const Dependency* PackageWorkspace::usual_request(std::string_view name) const {
  return usual_by_name.get(std::string(name), [&]() -> const Dependency* {
    std::map<std::string_view, std::vector<const Dependency*>> by_text;
    for (const Dependency* request : requests(name)) {
      if (request->kind != Dependency::Kind::peer && request->origin == Dependency::Origin::registry)
        by_text[request->text].push_back(request);
    }
    const auto most = std::ranges::max_element(by_text, {}, [](const auto& group) {
      const std::string_view text = group.first;
      const std::string_view number = text.substr(std::min(text.find_first_of("0123456789"), text.size()));
      return std::pair(group.second.size(), Version::parse(before(number, " ")).value_or(Version()));
    });
    return most != by_text.end() ? most->second.front() : nullptr;
  });
}

std::vector<const PackageWorkspace*> all_workspaces(const Repo& repo) {
  std::vector<const PackageWorkspace*> all;
  for (const Ecosystem ecosystem : {Ecosystem::python, Ecosystem::cargo, Ecosystem::npm, Ecosystem::go}) {
    for (const auto& [directory, workspace] : workspace_index(repo, ecosystem).by_directory)
      all.push_back(&workspace);
  }
  return all;
}

const PackageWorkspace* workspace_of(const Manifest& package) {
  const WorkspaceIndex& index = workspace_index(package.repo(), package.ecosystem);
  if (const PackageWorkspace* joined = value_or_empty(index.member_of, &package)) return joined;
  const auto own = index.by_directory.find(package.directory);
  return own != index.by_directory.end() ? &own->second : nullptr;
}

bool is_member(const Manifest& package) {
  return workspace_index(package.repo(), package.ecosystem).member_of.contains(&package);
}

std::string dependency_name(const Manifest& package) {
  return package.ecosystem == Ecosystem::python ? normalize_name(package.name) : package.name;
}

const Manifest* sibling_of(const Dependency& dependency) {
  const Manifest& package = *dependency.package;
  if (dependency.directory) return package_in(package.repo(), package.ecosystem, *dependency.directory);
  // Cargo and uv look at the members only when they are told to.
  const bool goes_by_name = package.ecosystem == Ecosystem::npm || package.ecosystem == Ecosystem::go;
  const bool may_be_member = dependency.origin == Dependency::Origin::workspace ||
                             (goes_by_name && dependency.origin == Dependency::Origin::registry);
  const PackageWorkspace* workspace = may_be_member ? workspace_of(package) : nullptr;
  if (workspace == nullptr) return nullptr;
  const auto& named = workspace->named(dependency.name);
  if (!named.empty()) return named.front() != &package ? named.front() : nullptr;
  const bool is_root = dependency.origin == Dependency::Origin::workspace && workspace->root != nullptr &&
                       dependency_name(*workspace->root) == dependency.name;
  return is_root ? workspace->root : nullptr;
}

const std::vector<const Manifest*>& neighbours_of(const Manifest& package) {
  static const std::vector<const Manifest*> none;
  const auto& neighbours = workspace_index(package.repo(), package.ecosystem).neighbours;
  return package.directory.empty() ? none : value_or_empty(neighbours, parent_path(package.directory));
}

}  // namespace seamlint::manifest
