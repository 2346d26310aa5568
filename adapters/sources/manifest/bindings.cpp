#include "adapters/sources/manifest/bindings.h"

#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/cmake.h"
#include "adapters/sources/manifest/go.h"
#include "adapters/sources/manifest/npm.h"
#include "adapters/sources/manifest/package/bindings.h"
#include "adapters/sources/manifest/python/bindings.h"
#include "adapters/sources/manifest/python/project.h"
#include "base/unless_empty.h"

namespace seamlint::manifest {
namespace {

template <class T>
engine::TypeBinder<T> bind_manifest_type(engine::Bindings& bindings, std::string_view name) {
  return bindings.type<T>(name)
      .located([](const T& manifest) { return manifest.file->whole(); })
      .property("ecosystem", &T::ecosystem)
      .property("name", [](const T& manifest) { return unless_empty(manifest.name); })
      .property("normalized_name",
                [](const T& manifest) { return unless_empty(normalize_name(manifest.name)); })
      .property("directory", &T::directory)
      .property("is_published", &T::is_published)
      .edge("version", &T::version);
}

void bind_stated_values(engine::Bindings& bindings) {
  bindings.type<StatedVersion>("ManifestVersion")
      .located(&StatedVersion::span)
      .property("value", &StatedVersion::value)
      .property("minor", [](const StatedVersion& stated) { return stated.value.truncated(2); })
      .property("base", [](const StatedVersion& stated) { return stated.value.base(); })
      .property("is_dev", [](const StatedVersion& stated) { return stated.value.is_dev(); })
      .property("is_placeholder", [](const StatedVersion& stated) { return is_placeholder(stated.value); });
  bindings.type<StatedRange>("ManifestRange")
      .located(&StatedRange::span)
      .property("range", &StatedRange::value)
      .property("minimum", [](const StatedRange& stated) { return stated.value.lowest_minor(); });
}

void bind_cargo(engine::Bindings& bindings) {
  bind_manifest_type<CargoManifest>(bindings, "CargoManifest")
      .property("is_package", &CargoManifest::is_package)
      .property("is_workspace", &CargoManifest::is_workspace)
      .property("library", [](const CargoManifest& manifest) { return unless_empty(manifest.library); })
      .edge("rust_version", &CargoManifest::rust_version)
      .edge("feature", &CargoManifest::features)
      .edge("workspace_root", [](const CargoManifest& manifest) { return &workspace_root(manifest); })
      .edge("workspace_member", [](const CargoManifest& root) { return &workspace_members(root); });
  bindings.type<CargoFeature>("CargoFeature")
      .located(&CargoFeature::span)
      .property("name", &CargoFeature::name)
      .property("enables", &CargoFeature::enables)
      .property("is_implicit", &CargoFeature::is_implicit);
}

bool add_manifest(const Manifest& manifest, engine::Neighbors& out) {
  switch (manifest.ecosystem) {
    case Ecosystem::python:
      return out.add(static_cast<const PythonProject&>(manifest));
    case Ecosystem::cargo:
      return out.add(static_cast<const CargoManifest&>(manifest));
    case Ecosystem::npm:
      return out.add(static_cast<const NpmPackage&>(manifest));
    case Ecosystem::go:
      return out.add(static_cast<const GoModule&>(manifest));
    case Ecosystem::cmake:
      break;
  }
  return out.add(static_cast<const CMakeProject&>(manifest));
}

}  // namespace

void add_manifests(const std::vector<const Manifest*>& manifests, engine::Neighbors& out) {
  for (const Manifest* manifest : manifests) {
    if (!add_manifest(*manifest, out)) return;
  }
}

void bind_manifest(engine::Bindings& bindings) {
  bindings.extend<Repo>()
      .edge("manifest",
            [](const Repo& repo, const engine::Arguments& arguments, engine::Neighbors& out) {
              const engine::Value directory = arguments["directory"];
              add_manifests(
                  directory.is_null() ? all_manifests(repo) : manifests_in(repo, directory.as_string()), out);
            })
      .edge("python_project", [](const Repo& repo) { return &python_projects(repo); })
      .edge("requirements_file", [](const Repo& repo) { return requirements_files(repo); })
      .edge("cargo_manifest", [](const Repo& repo) { return &cargo_manifests(repo); })
      .edge("npm_package", [](const Repo& repo) { return &npm_packages(repo); })
      .edge("go_module", [](const Repo& repo) { return &go_modules(repo); });

  bind_stated_values(bindings);
  bind_manifest_type<PythonProject>(bindings, "PythonProject");
  bind_python_projects(bindings);
  bind_cargo(bindings);
  bind_manifest_type<NpmPackage>(bindings, "NpmPackage")
      .edge("node", &NpmPackage::node)
      .edge("script", &NpmPackage::scripts);
  bindings.type<NpmScript>("NpmScript")
      .located(&NpmScript::span)
      .property("name", &NpmScript::name)
      .property("command", &NpmScript::command);
  bind_manifest_type<GoModule>(bindings, "GoModule")
      .edge("go", &GoModule::go)
      .edge("toolchain", &GoModule::toolchain);
  bind_manifest_type<CMakeProject>(bindings, "CMakeProject");
  bind_packages(bindings);
}

}  // namespace seamlint::manifest
