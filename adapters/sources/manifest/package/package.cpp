#include "adapters/sources/manifest/package/package.h"

#include "adapters/core/repo/documents.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/go.h"
#include "adapters/sources/manifest/npm.h"
#include "adapters/sources/manifest/python/project.h"
#include "base/lists.h"
#include "base/path.h"

namespace seamlint::manifest {

std::vector<const Manifest*> packages_of(const Repo& repo, Ecosystem ecosystem) {
  std::vector<const Manifest*> found;
  if (ecosystem == Ecosystem::python) add_all(found, python_projects(repo));
  if (ecosystem == Ecosystem::cargo) add_all(found, cargo_manifests(repo));
  if (ecosystem == Ecosystem::npm) add_all(found, npm_packages(repo));
  if (ecosystem == Ecosystem::go) add_all(found, go_modules(repo));
  return found;
}

const Manifest* package_in(const Repo& repo, Ecosystem ecosystem, std::string_view directory) {
  if (ecosystem == Ecosystem::python) return python_project_in(repo, directory);
  if (ecosystem == Ecosystem::cargo) return cargo_manifest_in(repo, directory);
  if (ecosystem == Ecosystem::npm) return npm_package_in(repo, directory);
  return ecosystem == Ecosystem::go ? go_module_in(repo, directory) : nullptr;
}

const Manifest* package_above(const Repo& repo, Ecosystem ecosystem, std::string_view directory) {
  for (;; directory = parent_path(directory)) {
    if (const Manifest* package = package_in(repo, ecosystem, directory)) return package;
    if (directory.empty()) return nullptr;
  }
}

const Manifest* outer_package(const Manifest& package) {
  if (package.directory.empty()) return nullptr;
  return package_above(package.repo(), package.ecosystem, parent_path(package.directory));
}

const Node& npm_fields(const Manifest& package) { return json_of(*package.file).root(); }

const Node& published_npm_field(const Manifest& package, std::string_view key) {
  const Node& replaced = npm_fields(package)["publishConfig"][key];
  return replaced ? replaced : npm_fields(package)[key];
}

bool is_publishable(const Manifest& package) {
  if (!package.is_published || package.name.empty()) return false;
  // An editor's extension goes to a marketplace, in a bundle.
  if (package.ecosystem == Ecosystem::npm)
    return !package.version.is_absent() && !npm_fields(package)["engines"]["vscode"];
  if (package.ecosystem != Ecosystem::python) return true;
  // An application's `pyproject.toml` lists its dependencies, and names nothing that would build it.
  const auto& project = static_cast<const PythonProject&>(package);
  return project.is_package &&
         (project.has_build_system || project.setup_py || *project.setup_cfg || project.tool("setuptools"));
}

}  // namespace seamlint::manifest
