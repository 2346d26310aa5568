#include <algorithm>
#include <map>
#include <set>

#include "adapters/sources/manifest/python/fields.h"
#include "adapters/sources/manifest/python/marker.h"
#include "adapters/sources/manifest/python/setuptools.h"
#include "adapters/sources/manifest/reading.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

using Kind = Requirement::Kind;
using Origin = Requirement::Origin;

/// Each group holds a copy of all that it includes.
constexpr std::size_t max_group_entries = 100'000;

/// Where requirements are being read into.
struct Destination {
  PythonProject& project;
  Kind kind;
  Origin origin;
  std::string section;

  void add(Requirement requirement) const {
    requirement.kind = kind;
    requirement.origin = origin;
    requirement.section = section;
    project.requirements.push_back(std::move(requirement));
  }

  void mark_incomplete() const {
    if (kind == Kind::runtime) project.knows_dependencies = false;
    if (kind == Kind::extra) project.knows_extra_requirements = false;
  }
};

/// Declares an extra or a group.
Destination open_section(PythonProject& project, Kind kind, Origin origin, std::string_view name, Span span) {
  auto& sections = kind == Kind::extra ? project.extras.items : project.groups;
  sections.push_back({normalize_name(name), span, origin});
  return {project, kind, origin, sections.back().name};
}

void add_text(const Destination& into, std::string_view text, Span span) {
  std::optional<Requirement> requirement = parse_requirement(text, span);
  if (!requirement) return into.mark_incomplete();
  // In a distribution's metadata, a marker that names an extra puts the requirement into that extra.
  const bool is_metadata = into.kind == Kind::runtime || into.kind == Kind::extra;
  const auto extras = is_metadata ? extras_in_marker(requirement->marker) : std::vector<std::string>();
  for (const std::string& extra : extras) {
    if (extra != into.section) Destination{into.project, Kind::extra, into.origin, extra}.add(*requirement);
  }
  if (extras.empty() || into.kind != Kind::runtime) into.add(std::move(*requirement));
}

void add_file(const Destination& into, std::string_view written) {
  const auto path = resolve_path(into.project.directory, written);
  const File* file = path ? into.project.repo().find(*path) : nullptr;
  if (file == nullptr) {
    into.mark_incomplete();
    return;
  }
  const auto& listed = file->get<RequirementsFile>();
  if (!listed.requirements.complete || !listed.includes.empty()) into.mark_incomplete();
  for (const Requirement& requirement : listed.requirements) into.add(requirement);
}

void add_list(const Destination& into, const Node& list) {
  if (const auto files = files_in_directive(list); !files.empty()) {
    for (const StatedText& file : files) add_file(into, file.value);
    return;
  }
  // In `setup.cfg`, `a; b` on one line is a list. A marker always has quotes.
  const auto texts = listed_in(list, list.text.find_first_of("'\"") == std::string::npos ? ';' : '\n');
  if (!texts.complete) into.mark_incomplete();
  for (const StatedText& text : texts) add_text(into, text.value, text.span);
}

void add_extras(PythonProject& project, Origin origin, const Node& table) {
  for (const Node& extra : table.entries()) {
    // In setuptools a key may be `name:marker`, and without a name it holds conditional dependencies.
    const std::string_view name = before(extra.key, ":");
    add_list(name.empty() ? Destination{project, Kind::runtime, origin}
                          : open_section(project, Kind::extra, origin, name, extra.key_span),
             extra);
  }
}

Requirement poetry_requirement(const Node& entry, const Node& constraint) {
  Requirement requirement{.name = normalize_name(entry.key), .range = unknown, .span = entry.key_span};
  const Node& version = constraint.is_map() ? constraint["version"] : constraint;
  if (version.is_scalar()) {
    if (auto range = VersionRange::parse_poetry(version.text)) requirement.range = std::move(*range);
    requirement.pin = Version::parse(trim(without_prefix(version.text, "==")));
  }
  for (const Node& extra : constraint["extras"].items())
    requirement.extras.push_back(normalize_name(extra.text));
  requirement.marker =
      constraint["python"] ? "python " + constraint["python"].text : constraint["markers"].text;
  return requirement;
}

/// The extras that list each optional dependency.
std::map<std::string, std::set<std::string>> poetry_extras_by_dependency(const PythonProject& project) {
  std::map<std::string, std::set<std::string>> extras;
  for (const Node& extra : project.tool("poetry")["extras"].entries()) {
    for (const Node& item : extra.items())
      extras[normalize_name(before(item.text, "["))].insert(normalize_name(extra.key));
  }
  return extras;
}

void add_poetry_table(const Destination& into, const Node& table) {
  std::map<std::string, std::set<std::string>> extras_of;
  if (into.kind == Kind::runtime) extras_of = poetry_extras_by_dependency(into.project);
  for (const Node& entry : table.entries()) {
    if (entry.key == "python") continue;
    for (const Node& constraint : entry.one_or_many()) {
      const Requirement requirement = poetry_requirement(entry, constraint);
      if (into.kind != Kind::runtime || !constraint["optional"].is_true()) {
        into.add(requirement);
        continue;
      }
      // One that no extra lists belongs to an extra without a name.
      for (const std::string& extra :
           extras_of.try_emplace(requirement.name, std::set{std::string()}).first->second) {
        Destination{into.project, Kind::extra, Origin::poetry, extra}.add(requirement);
      }
    }
  }
}

void read_runtime(PythonProject& project) {
  const Destination standard{project, Kind::runtime, Origin::standard};
  const Provider provider = provider_of(project, "dependencies");
  if (provider == Provider::standard) add_list(standard, (*project.pyproject)["project"]["dependencies"]);
  if (provider == Provider::other) standard.mark_incomplete();
  if (provider == Provider::poetry) {
    add_poetry_table({project, Kind::runtime, Origin::poetry}, project.tool("poetry")["dependencies"]);
  }
  if (provider == Provider::setuptools) {
    const Node& list = setuptools_field(project, "dependencies", "install_requires");
    if (!list && is_left_to_plugins(project)) standard.mark_incomplete();
    add_list({project, Kind::runtime, Origin::setuptools}, list);
  }
}

void read_extras(PythonProject& project) {
  const Provider provider = provider_of(project, "optional-dependencies");
  add_extras(project, Origin::standard, (*project.pyproject)["project"]["optional-dependencies"]);
  if (provider == Provider::poetry) {
    for (const Node& extra : project.tool("poetry")["extras"].entries()) {
      open_section(project, Kind::extra, Origin::poetry, extra.key, extra.key_span);
    }
  }
  project.extras.complete = provider != Provider::other;
  if (provider == Provider::setuptools) {
    const Node& table = setuptools_field(project, "optional-dependencies", "extras_require");
    project.extras.complete =
        table.is_map() || (!table && !is_computed(table) && !is_left_to_plugins(project));
    add_extras(project, Origin::setuptools, table);
  }
  if (!project.extras.complete) project.knows_extra_requirements = false;
}

bool read_standard_groups(PythonProject& project) {
  const auto groups = (*project.pyproject)["dependency-groups"].entries();
  std::map<std::string, const Node*> by_name;
  for (const Node& group : groups) by_name[normalize_name(group.key)] = &group;

  std::size_t entry_count = 0;
  for (const Node& group : groups) {
    const Destination into = open_section(project, Kind::group, Origin::standard, group.key, group.key_span);
    std::set<const Node*> seen = {&group};
    for (std::vector<const Node*> pending = {&group}; !pending.empty();) {
      const Node& list = *pending.back();
      pending.pop_back();
      entry_count += list.items().size();
      if (entry_count > max_group_entries) {
        project.repo().notice(
            {group.key_span,
             fmt::format("is not checked: its dependency groups expand to more than {} entries",
                         max_group_entries)});
        return false;
      }
      for (const Node& item : list.items()) {
        if (item.is_scalar()) add_text(into, item.text, item.span);
        const auto included = by_name.find(normalize_name(item["include-group"].text));
        if (included != by_name.end() && seen.insert(included->second).second)
          pending.push_back(included->second);
      }
    }
  }
  return true;
}

void read_tool_groups(PythonProject& project) {
  if (const Node& list = project.tool("uv")["dev-dependencies"]) {
    add_list(open_section(project, Kind::group, Origin::uv, "dev", list.key_span), list);
  }
  if (const Node& table = project.tool("poetry")["dev-dependencies"]) {
    add_poetry_table(open_section(project, Kind::group, Origin::poetry, "dev", table.key_span), table);
  }
  // No installer that takes `--group` reads these, so they declare no group.
  if (const Node& list = project.tool("rye")["dev-dependencies"])
    add_list({project, Kind::group, Origin::tool, "dev"}, list);
  for (const Node& group : project.tool("pdm")["dev-dependencies"].entries())
    add_list({project, Kind::group, Origin::tool, normalize_name(group.key)}, group);
  for (const Node& environment : project.hatch("envs").entries()) {
    for (const char* key : {"dependencies", "extra-dependencies"})
      add_list({project, Kind::group, Origin::tool, normalize_name(environment.key)}, environment[key]);
  }
  for (const Node& group : project.tool("poetry")["group"].entries()) {
    add_poetry_table(open_section(project, Kind::group, Origin::poetry, group.key, group.key_span),
                     group["dependencies"]);
  }
}

}  // namespace

bool read_requirements(PythonProject& project) {
  read_runtime(project);
  read_extras(project);
  if (!read_standard_groups(project)) return false;
  read_tool_groups(project);
  add_list({project, Kind::build, Origin::standard}, (*project.pyproject)["build-system"]["requires"]);
  return true;
}

}  // namespace seamlint::manifest
