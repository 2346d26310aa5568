#include "adapters/sources/manifest/manifest.h"

#include <array>

#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/cmake.h"
#include "adapters/sources/manifest/go.h"
#include "adapters/sources/manifest/npm.h"
#include "adapters/sources/manifest/python/project.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::manifest {

std::string_view name_of(Ecosystem ecosystem) {
  constexpr std::array<std::string_view, 5> names = {"python", "cargo", "npm", "go", "cmake"};
  return names.at(static_cast<std::size_t>(ecosystem));
}

std::vector<const Manifest*> manifests_in(const Repo& repo, std::string_view directory) {
  std::vector<const Manifest*> found = {python_project_in(repo, directory),
                                        cargo_manifest_in(repo, directory), npm_package_in(repo, directory),
                                        go_module_in(repo, directory), cmake_project_in(repo, directory)};
  std::erase(found, nullptr);
  return found;
}

std::vector<const Manifest*> all_manifests(const Repo& repo) {
  std::vector<const Manifest*> all;
  add_all(all, python_projects(repo));
  add_all(all, cargo_manifests(repo));
  add_all(all, npm_packages(repo));
  add_all(all, go_modules(repo));
  add_all(all, cmake_projects(repo));
  return all;
}

std::string normalize_name(std::string_view name) {
  std::string normal;
  for (const char c : to_lower(name)) {
    const bool is_separator = c == '-' || c == '_' || c == '.';
    if (!is_separator) {
      normal += c;
    } else if (!normal.ends_with('-')) {
      normal += '-';
    }
  }
  return normal;
}

Fact<StatedVersion> stated_version(std::string_view text, Span span) {
  auto version = Version::parse(trim(text));
  if (!version) return unknown;
  return StatedVersion{std::move(*version), span};
}

bool is_placeholder(const Version& version) { return version.base() == Version({0}); }

}  // namespace seamlint::manifest
