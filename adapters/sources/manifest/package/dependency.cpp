#include "adapters/sources/manifest/package/dependency.h"

#include <algorithm>
#include <array>
#include <map>

#include "adapters/core/repo/documents.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/package/go_directives.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "adapters/sources/manifest/python/uv_workspace.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

using Kind = Dependency::Kind;
using Origin = Dependency::Origin;

Fact<VersionRange> known_range(std::optional<VersionRange> range) {
  return range ? Fact<VersionRange>(std::move(range)) : unknown;
}

void read_npm_request(Dependency& dependency, const Node& request) {
  std::string_view text = trim(request.text);
  dependency.range_span = request.span;
  if (text.starts_with("file:") || text.starts_with("link:") || text.starts_with("portal:")) {
    dependency.origin = Origin::path;
    dependency.directory = resolve_path(dependency.package->directory, after(text, ":"));
    return;
  }
  if (text.starts_with("workspace:")) {
    dependency.origin = Origin::workspace;
    text = after(text, ":");
    if (is_one_of(text, {"", "*", "^", "~"})) return;
  }
  dependency.range = known_range(VersionRange::parse_npm(text));
  if (!dependency.range) dependency.origin = Origin::other;
}

std::vector<Dependency> npm_dependencies(const Manifest& package) {
  constexpr std::array<std::pair<std::string_view, Kind>, 4> tables = {
      {{"dependencies", Kind::runtime},
       {"peerDependencies", Kind::peer},
       {"optionalDependencies", Kind::optional},
       {"devDependencies", Kind::development}}};
  std::vector<Dependency> all;
  for (const auto& [table, kind] : tables) {
    for (const Node& entry : npm_fields(package)[table].entries()) {
      // People write comments as keys.
      if (entry.key.starts_with("//") || !entry.is_scalar()) continue;
      Dependency& dependency = all.emplace_back(Dependency{&package, entry.key, entry.key, kind});
      dependency.span = entry.key_span;
      dependency.text = entry.text;
      const PackageWorkspace* workspace =
          entry.text.starts_with("catalog:") ? workspace_of(package) : nullptr;
      const Node* listed =
          workspace != nullptr ? workspace->catalog_entry(after(entry.text, ":"), entry.key) : nullptr;
      read_npm_request(dependency, listed != nullptr ? *listed : entry);
    }
  }
  return all;
}

/// A bare version is a caret range in Cargo, and `=` makes an exact one.
Fact<VersionRange> cargo_range(std::string_view text) {
  std::string clauses;
  for (const std::string_view clause : split(text, ',')) {
    const bool is_bare = !trim(clause).empty() && is_digit(trim(clause)[0]) && !contains(clause, "*");
    clauses += fmt::format("{}{} ", is_bare ? "^" : "", trim(clause));
  }
  const auto range = VersionRange::parse_npm(clauses);
  return range ? Fact<VersionRange>(range->shown_as(std::string(text))) : unknown;
}

/// `[workspace.dependencies]` by key.
struct SharedCrates {
  explicit SharedCrates(const File& file) {
    for (const Node& entry : toml_of(file).root()["workspace"]["dependencies"].entries())
      by_key[entry.key] = &entry;
  }

  std::unordered_map<std::string_view, const Node*> by_key;
};

void read_cargo_request(Dependency& dependency, const Node& request) {
  const Node& version = request.is_map() ? request["version"] : request;
  if (request["package"]) dependency.name = request["package"].text;
  dependency.text = version.text;
  dependency.range_span = version ? version.span : dependency.span;
  if (version) dependency.range = cargo_range(version.text);
  if (request["git"]) dependency.origin = Origin::other;
  if (const Node& path = request["path"]) {
    dependency.origin = Origin::path;
    dependency.directory = resolve_path(parent_path(path.span.path()), path.text);
  }
  add_all(dependency.features, texts_of(request["features"]));
}

std::vector<Dependency> crate_dependencies(const CargoManifest& package) {
  std::map<std::string_view, std::vector<std::string>> forwarded;
  for (const CargoFeature& feature : package.features) {
    for (const std::string& enabled : feature.enables) {
      if (contains(enabled, "/"))
        forwarded[without_suffix(before(enabled, "/"), "?")].emplace_back(after(enabled, "/"));
    }
  }
  std::map<const Node*, std::string_view> targets;
  for (const Node& target : (*package.root)["target"].entries()) {
    for (const Node& table : target.entries()) targets[&table] = target.key;
  }
  std::vector<Dependency> all;
  for (const auto& [table, entry] : cargo_entries(*package.root)) {
    const Kind kind = table->key.starts_with("dev")     ? Kind::development
                      : table->key.starts_with("build") ? Kind::build
                      : (*entry)["optional"].is_true()  ? Kind::optional
                                                        : Kind::runtime;
    Dependency& dependency = all.emplace_back(Dependency{&package, entry->key, entry->key, kind});
    dependency.span = entry->key_span;
    dependency.marker = targets[table];
    dependency.features = forwarded[entry->key];
    read_cargo_request(dependency, *entry);
    if (!(*entry)["workspace"].is_true()) continue;
    dependency.range = unknown;
    if (package.workspace_file == nullptr) continue;
    const auto& shared = package.workspace_file->get<SharedCrates>().by_key;
    if (const auto found = shared.find(entry->key); found != shared.end()) {
      dependency.range = std::nullopt;
      read_cargo_request(dependency, *found->second);
    }
  }
  return all;
}

std::vector<Dependency> go_dependencies(const Manifest& package) {
  const auto directives = go_directives(*package.file);
  std::map<std::string_view, std::string_view> replaced;
  for (const auto& [verb, words, comment] : directives) {
    if (verb == "replace" && words.back().starts_with('.')) replaced[words[0]] = words.back();
  }
  std::vector<Dependency> all;
  for (const auto& [verb, words, comment] : directives) {
    if (verb != "require" || words.size() != 2) continue;
    Dependency& dependency =
        all.emplace_back(Dependency{&package, std::string(words[0]), std::string(words[0])});
    dependency.span = package.file->span_of(words[0]);
    dependency.text = words[1];
    dependency.range_span = package.file->span_of(words[1]);
    const auto version = Version::parse(words[1]);
    dependency.range = version ? Fact<VersionRange>(VersionRange::at_least(*version)) : unknown;
    dependency.is_indirect = before(comment, ";") == "indirect";
    if (const auto found = replaced.find(words[0]); found != replaced.end()) {
      dependency.origin = Origin::path;
      dependency.directory = resolve_path(package.directory, found->second);
    }
  }
  return all;
}

Kind kind_of(const Requirement& requirement) {
  if (requirement.kind == Requirement::Kind::runtime) return Kind::runtime;
  if (requirement.kind == Requirement::Kind::build) return Kind::build;
  const bool is_extra =
      requirement.kind == Requirement::Kind::extra && !is_development_extra(requirement.section);
  return is_extra ? Kind::optional : Kind::development;
}

Partial<Dependency> python_dependencies(const PythonProject& project) {
  Partial<Dependency> all{.complete = project.knows_dependencies && project.knows_extra_requirements};
  for (const Requirement& requirement : project.requirements) {
    const UvSource* source = find_uv_source(project, requirement.name);
    const bool is_member = source != nullptr && source->is_workspace;
    const bool is_elsewhere = source != nullptr || !requirement.url.empty();
    all.items.push_back({.package = &project,
                         .name = requirement.name,
                         .key = requirement.name,
                         .kind = kind_of(requirement),
                         .origin = is_member      ? Origin::workspace
                                   : is_elsewhere ? Origin::other
                                                  : Origin::registry,
                         .span = requirement.span,
                         .text = requirement.range ? requirement.range->text() : requirement.url,
                         .range = requirement.range,
                         .range_span = requirement.span,
                         .marker = requirement.marker,
                         .features = requirement.extras});
  }
  return all;
}

}  // namespace

std::string_view name_of(Dependency::Kind kind) {
  constexpr std::array<std::string_view, 5> names = {"runtime", "peer", "optional", "development", "build"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Dependency::Origin origin) {
  constexpr std::array<std::string_view, 4> names = {"registry", "workspace", "path", "other"};
  return names.at(static_cast<std::size_t>(origin));
}

Dependencies::Dependencies(const Manifest& package) {
  if (package.ecosystem == Ecosystem::npm) all.items = npm_dependencies(package);
  if (package.ecosystem == Ecosystem::cargo)
    all.items = crate_dependencies(static_cast<const CargoManifest&>(package));
  if (package.ecosystem == Ecosystem::go) all.items = go_dependencies(package);
  if (package.ecosystem == Ecosystem::python)
    all = python_dependencies(static_cast<const PythonProject&>(package));
  for (std::size_t index = 0; index < all.items.size(); ++index)
    by_name_.emplace(all.items[index].name, index);
}

std::vector<const Dependency*> Dependencies::named(std::string_view name) const {
  std::vector<const Dependency*> found;
  for (auto [next, end] = by_name_.equal_range(std::string(name)); next != end; ++next)
    found.push_back(&all.items[next->second]);
  std::ranges::sort(found);
  return found;
}

std::vector<const Dependency*> dependencies_in_reach(const Manifest& package, std::string_view name) {
  std::vector<const Dependency*> found = dependencies_of(package).named(name);
  if (package.ecosystem != Ecosystem::npm) return found;
  for (const Manifest* outer = outer_package(package); outer != nullptr; outer = outer_package(*outer))
    add_all(found, dependencies_of(*outer).named(name));
  return found;
}

std::vector<CargoEntry> cargo_entries(const Node& root) {
  std::vector<CargoEntry> all;
  const auto add_from = [&](const Node& tables) {
    for (const char* kind : {"dependencies", "build-dependencies", "build_dependencies", "dev-dependencies",
                             "dev_dependencies"}) {
      for (const Node& entry : tables[kind].entries()) all.push_back({&tables[kind], &entry});
    }
  };
  add_from(root);
  for (const Node& target : root["target"].entries()) add_from(target);
  return all;
}

bool is_development_extra(std::string_view name) {
  return is_one_of(name, {"dev", "test", "tests", "docs", "lint", "typing"});
}

}  // namespace seamlint::manifest
