#include "adapters/sources/manifest/python/fields.h"
#include "adapters/sources/manifest/python/setuptools.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

void add_entry_table(PythonProject& project, std::string_view group, const Node& table) {
  for (const Node& entry : table.entries()) {
    // Poetry also has a long form, in which a script may be a file to copy.
    if (entry["type"].text == "file") continue;
    const Node& target = !entry.is_map()      ? entry
                         : entry["reference"] ? entry["reference"]
                                              : entry["callable"];
    if (target.is_scalar())
      project.entry_points.items.push_back(parse_entry_point(group, entry.key, target.text, target.span));
  }
}

void add_setuptools_entries(PythonProject& project) {
  const Node& groups = setuptools_setting(project, "entry_points");
  if (!groups.is_map() && (groups || is_computed(groups) || is_left_to_plugins(project))) {
    project.entry_points.complete = false;
  }
  for (const Node& group : groups.entries()) {
    const auto lines = listed_in(group, '\n');
    if (!lines.complete) project.entry_points.complete = false;
    for (const auto& [line, span] : lines)
      project.entry_points.items.push_back(
          parse_entry_point(group.key, before(line, "="), after(line, "="), span));
  }
}

}  // namespace

EntryPoint parse_entry_point(std::string_view group, std::string_view name, std::string_view target,
                             Span span) {
  target = before(target, "[");
  return {.group = std::string(group),
          .name = std::string(trim(name)),
          .module = std::string(trim(before(target, ":"))),
          .attribute = std::string(trim(after(target, ":"))),
          .span = span};
}

void read_entry_points(PythonProject& project) {
  const Node& standard = (*project.pyproject)["project"];
  add_entry_table(project, "console_scripts", standard["scripts"]);
  add_entry_table(project, "gui_scripts", standard["gui-scripts"]);
  for (const Node& group : standard["entry-points"].entries()) add_entry_table(project, group.key, group);

  const Provider of_scripts = provider_of(project, "scripts");
  const Provider of_plugins = provider_of(project, "entry-points");
  const Node& poetry = project.tool("poetry");
  if (of_scripts == Provider::poetry) add_entry_table(project, "console_scripts", poetry["scripts"]);
  if (of_plugins == Provider::poetry) {
    for (const Node& group : poetry["plugins"].entries()) add_entry_table(project, group.key, group);
  }
  const auto provides = [&](Provider provider) {
    return of_scripts == provider || of_plugins == provider ||
           provider_of(project, "gui-scripts") == provider;
  };
  if (provides(Provider::setuptools)) add_setuptools_entries(project);
  if (provides(Provider::other)) project.entry_points.complete = false;
}

}  // namespace seamlint::manifest
