#include "adapters/links/project/providers.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "adapters/sources/manifest/package/dependency.h"
#include "adapters/sources/manifest/python/marker.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::project {
namespace {

using manifest::Requirement;

/// A longer run of a distribution's words is not taken for a module's name.
constexpr std::size_t max_module_words = 8;

std::span<const std::string_view> listed_imports(std::string_view distribution) {
  static const auto imports = [] {
    std::map<std::string_view, std::vector<std::string_view>> table;
    for (const auto& row : embedded_table("adapters/links/project/python-import-names.tsv"))
      table[row.at(0)] = split_words(row.at(1));
    return table;
  }();
  const auto found = imports.find(distribution);
  return found != imports.end() ? std::span(found->second) : std::span<const std::string_view>();
}

/// From each to what it brings directly.
const std::map<std::string_view, std::vector<std::string_view>>& well_known() {
  static const auto table = [] {
    std::map<std::string_view, std::vector<std::string_view>> made;
    for (const auto& row : embedded_table("adapters/links/project/python-distributions.tsv"))
      made[row.at(0)] = split_words(without_prefix(row.at(1), "-"));
    return made;
  }();
  return table;
}

bool brings(std::string_view distribution, std::string_view top_level) {
  const auto found = well_known().find(distribution);
  return found != well_known().end() && std::ranges::any_of(found->second, [&](std::string_view next) {
           return provision(next, top_level) == Provision::known || brings(next, top_level);
         });
}

template <class T>
void add_provider(std::map<std::string, std::vector<const T*>>& index, const T& distribution) {
  std::set<std::string> modules = {distribution.name};
  for (const std::string_view module : listed_imports(distribution.name))
    modules.insert(manifest::normalize_name(module));
  const auto words = split(distribution.name, '-');
  for (std::size_t first = 0; first < words.size(); ++first) {
    for (std::size_t last = first; last < std::min(words.size(), first + max_module_words); ++last) {
      modules.emplace(words[first].begin(), words[last].end());
    }
  }
  for (const std::string& module : modules) index[module].push_back(&distribution);
}

template <class T>
std::vector<const T*> find_providers(const std::map<std::string, std::vector<const T*>>& index,
                                     std::string_view top_level, Provision least) {
  const auto found = index.find(manifest::normalize_name(top_level));
  if (found == index.end()) return {};
  std::vector<const T*> providers = found->second;
  std::erase_if(providers, [&](const T* provider) { return provision(provider->name, top_level) < least; });
  return providers;
}

void add_locked_runtime(const manifest::PythonProject& project, const manifest::PythonLock& lock,
                        std::map<std::string, std::vector<const manifest::LockedPackage*>>& index) {
  std::vector<const Requirement*> pending;
  for (const Requirement& requirement : project.requirements) {
    if (requirement.kind == Requirement::Kind::runtime) pending.push_back(&requirement);
  }
  std::set<const Requirement*> followed;
  std::set<const manifest::LockedPackage*> seen;
  while (!pending.empty()) {
    const Requirement& asked = *pending.back();
    pending.pop_back();
    for (const manifest::LockedPackage& package : lock.find(asked.name)) {
      if (seen.insert(&package).second) add_provider(index, package);
      for (const Requirement& next : package.dependencies) {
        const bool applies = next.kind == Requirement::Kind::runtime || has_item(asked.extras, next.section);
        if (applies && followed.insert(&next).second) pending.push_back(&next);
      }
    }
  }
}

}  // namespace

Provision provision(std::string_view distribution, std::string_view top_level) {
  const std::string name = manifest::normalize_name(top_level);
  if (name == distribution || has_item(listed_imports(distribution), top_level)) return Provision::known;
  return contains(fmt::format("-{}-", distribution), fmt::format("-{}-", name)) ? Provision::likely
                                                                                : Provision::none;
}

std::string_view well_known_provider(std::string_view top_level) {
  for (const auto& [distribution, brought] : well_known()) {
    if (provision(distribution, top_level) == Provision::known) return distribution;
  }
  return {};
}

bool is_for_development(const Requirement& requirement) {
  if (requirement.kind == Requirement::Kind::group) return true;
  return manifest::is_development_extra(requirement.section);
}

Providers::Providers(const manifest::PythonProject& project) : project_(project) {
  for (const Requirement& requirement : project.requirements) {
    if (requirement.kind != Requirement::Kind::build) add_provider(required_, requirement);
  }
}

std::vector<const Requirement*> Providers::required(std::string_view top_level, Provision least) const {
  return find_providers(required_, top_level, least);
}

Partial<const manifest::LockedPackage*> Providers::locked(std::string_view top_level) const {
  const auto locks = manifest::locks_of(project_);
  const auto& index = locked_.get([&] {
    Index<manifest::LockedPackage> made;
    for (const manifest::PythonLock* lock : locks) add_locked_runtime(project_, *lock, made);
    return made;
  });
  return {
      find_providers(index, top_level, Provision::known),
      std::ranges::all_of(locks, [](const manifest::PythonLock* lock) { return lock->packages.complete; })};
}

std::vector<const manifest::LockedPackage*> Providers::locked_at_all(std::string_view top_level) const {
  const auto& index = locked_at_all_.get([&] {
    Index<manifest::LockedPackage> made;
    for (const manifest::PythonLock* lock : manifest::locks_of(project_)) {
      for (const manifest::LockedPackage& package : lock->packages) add_provider(made, package);
    }
    return made;
  });
  return find_providers(index, top_level, Provision::known);
}

std::vector<const Requirement*> Providers::bringing(std::string_view top_level) const {
  std::vector<const Requirement*> found;
  for (const Requirement& requirement : project_.requirements) {
    if (requirement.kind == Requirement::Kind::runtime && brings(requirement.name, top_level))
      found.push_back(&requirement);
  }
  return found;
}

bool Providers::knows_all_that_is_brought() const {
  const auto locks = manifest::locks_of(project_);
  return std::ranges::all_of(project_.requirements, [&](const Requirement& requirement) {
    const auto has_it = [&](const manifest::PythonLock* lock) {
      return !lock->find(requirement.name).empty();
    };
    return requirement.kind != Requirement::Kind::runtime || well_known().contains(requirement.name) ||
           std::ranges::any_of(locks, has_it);
  });
}

std::optional<Version> Providers::python_left_out(std::string_view top_level) const {
  constexpr std::uint64_t highest_minor = 30;
  VersionRange pythons;
  for (const Requirement* provider : required(top_level, Provision::likely)) {
    if (provider->kind == Requirement::Kind::runtime)
      pythons = pythons.united_with(manifest::possible_pythons(provider->marker));
  }
  const auto lowest =
      project_.requires_python ? project_.requires_python->value.lowest_minor() : std::nullopt;
  for (std::uint64_t minor = 0; lowest && minor <= highest_minor; ++minor) {
    Version python({3, minor});
    if (project_.requires_python->value.admits_minor(python) && !pythons.admits_minor(python)) return python;
  }
  return std::nullopt;
}

}  // namespace seamlint::project
