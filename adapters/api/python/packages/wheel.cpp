#include "adapters/api/python/packages/wheel.h"

#include "adapters/core/repo/documents.h"
#include "adapters/sources/manifest/python/marker.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// The values of one header of a metadata file. The description follows the first empty line.
std::vector<std::string_view> header_values(const File& file, std::string_view name) {
  std::vector<std::string_view> values;
  for (const std::string_view line : split_lines(before(file.text(), "\n\n"))) {
    if (equals_ignoring_case(before(line, ":"), name)) values.push_back(trim(after(line, ":")));
  }
  return values;
}

std::optional<manifest::StatedVersion> version_in(const File& metadata) {
  for (const std::string_view text : header_values(metadata, "Version")) {
    if (const auto version = Version::parse(text))
      return manifest::StatedVersion{*version, metadata.span_of(text)};
  }
  return std::nullopt;
}

void read_dependencies(manifest::PythonProject& project, const File& metadata) {
  for (const std::string_view text : header_values(metadata, "Requires-Python")) {
    const auto range = VersionRange::parse_pep440(text);
    project.requires_python = range ? Fact<manifest::StatedRange>({*range, metadata.span_of(text)}) : unknown;
  }
  for (const std::string_view extra : header_values(metadata, "Provides-Extra")) {
    project.extras.items.push_back({manifest::normalize_name(extra), metadata.span_of(extra)});
  }
  for (const std::string_view text : header_values(metadata, "Requires-Dist")) {
    auto requirement = manifest::parse_requirement(text, metadata.span_of(text));
    if (requirement) manifest::add_by_marker(project.requirements, *requirement);
    project.knows_dependencies = project.knows_dependencies && requirement;
  }
}

void read_entry_points_file(manifest::PythonProject& project, const File& file) {
  const Document& document = ini_of(file);
  project.entry_points.complete = !document.problem;
  for (const Node& group : document.root().entries()) {
    for (const Node& entry : group.entries()) {
      project.entry_points.items.push_back(
          manifest::parse_entry_point(group.key, entry.key_span.text(), entry.text, entry.span));
    }
  }
}

}  // namespace

Wheel::Wheel(const Repo& repo) {
  for (const File* metadata : repo.files_named("METADATA")) {
    const std::string_view folder = parent_path(metadata->path());
    if (!folder.ends_with(".dist-info") || contains(folder, "/")) continue;
    project = std::make_unique<manifest::PythonProject>();
    project->file = metadata;
    project->is_distribution = project->is_wheel = true;
    project->pyproject = project->setup_cfg = &missing_node();
    project->version = version_in(*metadata);
    for (const std::string_view name : header_values(*metadata, "Name")) project->name = name;
    read_dependencies(*project, *metadata);
    if (const File* file = repo.find(join_path(folder, "entry_points.txt")))
      read_entry_points_file(*project, *file);
    return;
  }
}

std::string_view form_of(const manifest::PythonProject& project) {
  return project.is_wheel ? "wheel" : sdist_name(project).empty() ? "tree" : "sdist";
}

std::string_view sdist_name(const manifest::PythonProject& project) {
  const File* metadata = project.repo().find(join_path(project.directory, "PKG-INFO"));
  const auto names = metadata != nullptr ? header_values(*metadata, "Name") : std::vector<std::string_view>();
  return names.empty() ? std::string_view() : names[0];
}

std::optional<manifest::StatedVersion> sdist_version(const manifest::PythonProject& project) {
  const File* metadata = project.repo().find(join_path(project.directory, "PKG-INFO"));
  return metadata != nullptr ? version_in(*metadata) : std::nullopt;
}

}  // namespace seamlint::python_api
