#include "adapters/sources/manifest/python/fields.h"
#include "adapters/sources/manifest/python/layout.h"
#include "adapters/sources/manifest/python/setuptools.h"
#include "adapters/sources/manifest/reading.h"
#include "adapters/sources/python/module.h"
#include "adapters/sources/python/names.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

const File* file_beside(const PythonProject& project, std::string_view written) {
  const auto path = resolve_path(project.directory, written);
  return path ? project.repo().find(*path) : nullptr;
}

/// The value of a name that `file` binds just once, to a string.
Fact<StatedVersion> version_bound_in(const File* file, std::string_view name) {
  if (file == nullptr || extension(file->path()) != ".py") return unknown;
  const python::Binding* only = nullptr;
  for (const python::Binding& binding : python::module_of(*file).bindings) {
    if (binding.name != name) continue;
    if (only != nullptr) return unknown;
    only = &binding;
  }
  if (only == nullptr || !only->context.is_unguarded() || !only->string_value()) return unknown;
  return stated_version(*only->string_value(), only->value.span);
}

Fact<StatedVersion> version_at_attribute(const PythonProject& project, std::string_view dotted) {
  const std::string_view module = without_suffix(python::parent_name(dotted), ".__init__");
  return version_bound_in(project.get<Layout>().find_source(module), after_last(dotted, "."));
}

Fact<StatedVersion> setuptools_version(const PythonProject& project) {
  const Node& setting = setuptools_field(project, "version", "version");
  if (const auto files = files_in_directive(setting); !files.empty()) {
    const File* file = file_beside(project, files.front().value);
    if (file == nullptr || trim(file->text()).empty()) return unknown;
    return stated_version(file->text(), file->span_of(trim(file->text())));
  }
  if (setting["attr"]) return version_at_attribute(project, setting["attr"].text);
  if (setting.text.starts_with("attr:")) return version_at_attribute(project, trim(after(setting.text, ":")));
  return stated_version(setting.text, setting.span);
}

/// Hatch, PDM and scikit-build-core do not parse the file. They take the first line that sets `__version__`
/// or `VERSION`, in any case, to a string.
Fact<StatedVersion> version_on_line(const File* file) {
  if (file == nullptr) return unknown;
  for (const std::string_view line : split_lines(file->text())) {
    const std::string_view name = before(before(line, "="), ":");
    const std::string_view value = trim(before(after(line, "="), "#"));
    const bool is_string = value.size() >= 2 && contains("'\"", value.substr(0, 1));
    if (!is_string || is_space(line.front()) || !is_one_of(to_lower(trim(name)), {"__version__", "version"}))
      continue;
    return stated_version(value.substr(1, value.size() - 2), file->span_of(value));
  }
  return unknown;
}

Fact<StatedVersion> backend_version(const PythonProject& project) {
  const Node& hatch = project.hatch("version");
  if (hatch["path"] && !hatch["pattern"] && !hatch["expression"]) {
    const File* file = file_beside(project, hatch["path"].text);
    if (hatch["source"].text == "code") return version_bound_in(file, "__version__");
    if (is_one_of(hatch["source"].text, {"", "regex"})) return version_on_line(file);
  }
  const Node& pdm = project.tool("pdm")["version"];
  if (pdm["source"].text == "file" && !pdm["pattern"])
    return version_on_line(file_beside(project, pdm["path"].text));
  const Node& scikit = project.tool("scikit-build")["metadata"]["version"];
  if (scikit["provider"].text.ends_with(".regex") && !scikit["regex"] && !scikit["result"] &&
      !scikit["remove"]) {
    return version_on_line(file_beside(project, scikit["input"].text));
  }
  if (project.build_backend.starts_with("flit_core")) {
    const auto& packages = project.get<Layout>().packages;
    if (packages.size() == 1) return version_at_attribute(project, packages.front().name + ".__version__");
  }
  return unknown;
}

/// These plugins overwrite the version that the manifest states.
bool takes_version_from_git(const PythonProject& project) {
  return project.tool("poetry-dynamic-versioning")["enable"].is_true() ||
         project.tool("poetry-version-plugin") || project.tool("poetry-git-version-plugin") ||
         project.tool("setuptools-git-versioning")["enabled"].is_true() ||
         !project.setup_py["use_scm_version"].key.empty();
}

}  // namespace

Fact<StatedVersion> find_version(const PythonProject& project) {
  if (takes_version_from_git(project)) return unknown;
  switch (provider_of(project, "version")) {
    case Provider::standard:
      return version_in((*project.pyproject)["project"]["version"]);
    case Provider::poetry:
      return version_in(project.tool("poetry")["version"]);
    case Provider::setuptools:
      if (!project.hatch("version")) return setuptools_version(project);
      break;
    case Provider::other:
      break;
  }
  return backend_version(project);
}

}  // namespace seamlint::manifest
