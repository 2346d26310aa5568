#include <algorithm>

#include "adapters/links/references/paths.h"
#include "adapters/sources/manifest/python/layout.h"
#include "adapters/sources/manifest/python/setuptools.h"
#include "adapters/sources/manifest/shipping/setuptools_data.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::references {
namespace {

using manifest::PythonProject;

/// The folder of a package that is there, else where it would be.
std::string folder_of_package(const PythonProject& project, std::string_view name) {
  const auto places = project.get<manifest::Layout>().places_of(name);
  const auto found = std::ranges::find_if(
      places, [&](const std::string& place) { return project.repo().has_directory(place); });
  return found != places.end() ? *found
         : places.empty()      ? join_path(project.directory, replace_all(name, ".", "/"))
                               : places.front();
}

PathList& open_list(std::deque<PathList>& lists, std::string_view key) {
  lists.emplace_back().key = key;
  return lists.back();
}

void add_setuptools_paths(const PythonProject& project, std::deque<PathList>& lists) {
  using enum PathReference::Need;
  const Node& packages = manifest::any_setuptools_setting(project, "packages");
  const Node& moved = manifest::any_setuptools_setting(project, "package_dir");
  const bool is_plain =
      !manifest::is_computed(moved) &&
      std::ranges::all_of(moved.entries(), [](const Node& entry) { return entry.key.empty(); });
  PathList& named = open_list(lists, "packages");
  for (const manifest::StatedText& name :
       manifest::listed_in(is_plain && !packages.is_map() ? packages : missing_node())) {
    if (name.value.find_first_of(":*") == std::string::npos)
      named.add(name, "", required, std::nullopt).path = folder_of_package(project, name.value);
  }

  PathList& data = open_list(lists, "package data");
  for (const manifest::DataPattern& pattern : manifest::data_patterns(project, "package_data")) {
    const std::string folder = pattern.package.empty() ? "" : folder_of_package(project, pattern.package);
    if (!folder.empty() && project.repo().has_directory(folder))
      data.add(pattern.pattern, folder, optional, GlobDialect::workspace);
  }

  PathList& sdist = open_list(lists, "MANIFEST.in");
  for (const manifest::SdistRule& rule : manifest::sdist_rules(project)) {
    if (rule.adds)
      sdist.add({rule.glob.text(), rule.written.span}, project.directory, listed, GlobDialect::workspace);
  }
}

void add_hatch_paths(const PythonProject& project, std::deque<PathList>& lists) {
  const Node& build = project.hatch("build");
  for (const Node* table : {&build, &build["targets"]["sdist"], &build["targets"]["wheel"]}) {
    for (const std::string_view key : {"include", "only-include", "packages"}) {
      PathList& list = open_list(lists, key);
      for (const Node& item : (*table)[key].items()) {
        if (item.text.empty() || item.text.starts_with('!')) continue;
        list.add({key == "include" ? item.text : std::string(without_prefix(item.text, "/")), item.span},
                 project.directory, PathReference::Need::listed,
                 key == "include" ? std::optional(GlobDialect::gitignore) : std::nullopt);
      }
    }
  }
}

}  // namespace

PackagingPaths::PackagingPaths(const PythonProject& project) {
  if (manifest::uses_setuptools(project)) add_setuptools_paths(project, lists);
  if (project.build_backend.starts_with("hatchling")) add_hatch_paths(project, lists);
}

}  // namespace seamlint::references
