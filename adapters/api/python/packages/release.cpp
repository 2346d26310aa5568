#include "adapters/api/python/packages/release.h"

#include <algorithm>

#include "adapters/api/python/packages/wheel.h"
#include "adapters/core/repo/roles.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

using manifest::PythonProject;

/// For a project that does not say which it supports.
constexpr Pythons assumed_pythons = every_python << 9;

Package package_of(const PythonProject& project) {
  Package package{&project.repo(), "python", project.name, project.directory};
  package.is_published = project.is_published && role_of(project.repo(), project.directory) == Role::product;
  package.span = project.file->whole();
  if (const auto version = project.version ? *project.version : sdist_version(project)) {
    package.version = version->value.text();
    package.span = version->span;
  }
  // A `setup.py` may compute the name.
  if (package.name.empty()) package.name = sdist_name(project);
  if (package.name.empty()) {
    const auto& modules = project.get<ApiFiles>().modules;
    const auto first = std::find_if(modules.begin(), modules.end(),
                                    [](const SourceFile& source) { return is_public_module(source.module); });
    if (first != modules.end()) package.name = before(first->module, ".");
  }
  return package;
}

/// The metadata of a wheel speaks for it, whatever manifests it holds as data. Null for any other tree.
const PythonProject* wheel_project(const Repo& repo) {
  const PythonProject* wheel = repo.get<Wheel>().project.get();
  if (wheel == nullptr || repo.origin().ends_with(".whl")) return wheel;
  const PythonProject* root = manifest::python_project_in(repo, "");
  return root != nullptr && root->is_distribution ? nullptr : wheel;
}

const PythonProject& project_of(const Package& package) {
  const PythonProject* wheel = wheel_project(*package.repo);
  return wheel != nullptr ? *wheel : *manifest::python_project_in(*package.repo, package.directory);
}

ApiInput input_of(const Package& package, const ApiOptions& options) {
  const PythonProject& project = project_of(package);
  ApiInput input{.files = project.get<ApiFiles>().modules, .exclude = options.exclude};
  const Pythons supported = project.requires_python ? pythons_in(project.requires_python->value) : 0;
  input.pythons = supported != 0 ? supported : assumed_pythons;
  input.is_built = wheel_project(*package.repo) != nullptr;
  input.may_generate = [&project](std::string_view module) {
    const auto places = project.get<manifest::Layout>().places_of(module);
    return std::ranges::any_of(places, [&](const std::string& place) {
      return project.repo().exists(place + ".py") == Truth::unknown;
    });
  };
  return input;
}

}  // namespace

ReleasePair::ReleasePair(const PackagePair& pair)
    : name(pair.current.name),
      comparison(input_of(pair.baseline, pair.options), input_of(pair.current, pair.options)),
      baseline{&project_of(pair.baseline), &comparison.baseline()},
      current{&project_of(pair.current), &comparison.current()} {}

std::vector<Package> find_distributions(const Repo& repo) {
  if (const PythonProject* wheel = wheel_project(repo)) return {package_of(*wheel)};
  std::vector<Package> packages;
  for (const PythonProject* project : manifest::python_projects(repo)) {
    if (project->is_distribution) packages.push_back(package_of(*project));
  }
  return packages;
}

}  // namespace seamlint::python_api
