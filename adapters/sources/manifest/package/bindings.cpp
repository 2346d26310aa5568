#include "adapters/sources/manifest/package/bindings.h"

#include <algorithm>

#include "adapters/core/repo/directory.h"
#include "adapters/core/repo/roles.h"
#include "adapters/core/repo/scalars.h"
#include "adapters/sources/manifest/package/go_directives.h"
#include "adapters/sources/manifest/package/lock.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "adapters/sources/manifest/shipping/archive.h"
#include "base/path.h"
#include "base/text.h"
#include "base/unless_empty.h"

namespace seamlint::manifest {
namespace {

using engine::Arguments;
using engine::Neighbors;

void add_packages(const Repo& repo, const Arguments& arguments, Neighbors& out) {
  const engine::Value wanted = arguments["ecosystem"];
  for (const Ecosystem ecosystem : {Ecosystem::python, Ecosystem::cargo, Ecosystem::npm, Ecosystem::go}) {
    if (wanted.is_null() || wanted.as_string() == name_of(ecosystem))
      add_manifests(packages_of(repo, ecosystem), out);
  }
}

void add_dependencies(const Manifest& package, const Arguments& arguments, Neighbors& out) {
  const Dependencies& dependencies = dependencies_of(package);
  if (arguments["name"].is_null()) {
    out.add(dependencies.all);
    return;
  }
  if (!dependencies.all.complete) out.mark_incomplete();
  out.add(dependencies.named(arguments["name"].as_string()));
}

/// Where the `name` of a package is written.
Span name_span(const Manifest& package) {
  Span span;
  if (package.ecosystem == Ecosystem::npm) span = npm_fields(package)["name"].span;
  if (package.ecosystem == Ecosystem::cargo)
    span = package_key(static_cast<const CargoManifest&>(package), "name").span;
  if (package.ecosystem == Ecosystem::python)
    span = (*static_cast<const PythonProject&>(package).pyproject)["project"]["name"].span;
  if (package.ecosystem == Ecosystem::go) {
    for (const auto& [verb, words, comment] : go_directives(*package.file)) {
      if (verb == "module") span = package.file->span_of(words[0]);
    }
  }
  return span ? span : package.file->whole();
}

struct WrittenName {
  explicit WrittenName(const Manifest& package) : stated{package.name, name_span(package)} {}

  StatedText stated;
};

const MemberPattern* listing_of(const Manifest& package) {
  const PackageWorkspace* workspace = workspace_of(package);
  if (workspace == nullptr || !workspace->listed_by.contains(&package)) return nullptr;
  return &workspace->patterns[workspace->listed_by.at(&package)];
}

const Manifest* first_namesake(const Manifest& package) {
  if (!is_member(package) || package.name.empty()) return nullptr;
  const Manifest* first = workspace_of(package)->named(dependency_name(package)).front();
  return first != &package ? first : nullptr;
}

void bind_dependencies(engine::Bindings& bindings) {
  bindings.type<StatedText>("ManifestText").located(&StatedText::span).property("text", &StatedText::value);
  bindings.type<Dependency>("Dependency")
      .located(&Dependency::span)
      .property("name", &Dependency::name)
      .property("kind", &Dependency::kind)
      .property("origin", &Dependency::origin)
      .property("text", &Dependency::text)
      .property("range", &Dependency::range)
      .property("marker", [](const Dependency& dependency) { return unless_empty(dependency.marker); })
      .property("features", &Dependency::features)
      .property("is_indirect", &Dependency::is_indirect)
      .property("is_overridden", is_overridden)
      .edge("request",
            [](const Dependency& dependency) { return StatedText{dependency.text, dependency.range_span}; })
      .edge("package", to_packages(&Dependency::package))
      .edge("sibling", to_packages(&sibling_of))
      .edge("usual",
            [](const Dependency& dependency) {
              const PackageWorkspace* workspace = workspace_of(*dependency.package);
              return workspace != nullptr ? workspace->usual_request(dependency.name) : nullptr;
            })
      .edge("locked", [](const Dependency& dependency) {
        const PackageLock* lock = lock_of(*dependency.package);
        return lock != nullptr ? lock->locked(dependency) : Partial<const LockedRequest*>{.complete = false};
      });
}

void bind_workspaces(engine::Bindings& bindings) {
  bindings.type<PackageWorkspace>("Workspace")
      .located(&PackageWorkspace::span)
      .property("ecosystem", &PackageWorkspace::ecosystem)
      .property("directory", &PackageWorkspace::directory)
      .edge("root", to_packages(&PackageWorkspace::root))
      .edge("pattern", &PackageWorkspace::patterns)
      .edge("member",
            [](const PackageWorkspace& workspace, const Arguments& arguments, Neighbors& out) {
              const engine::Value name = arguments["name"];
              add_manifests(name.is_null() ? workspace.members : workspace.named(name.as_string()), out);
            })
      .edge("outsider", to_packages(&PackageWorkspace::outsiders))
      .edge("dependency", [](const PackageWorkspace& workspace, const Arguments& arguments) {
        return arguments["name"].is_null() ? nullptr : &workspace.requests(arguments["name"].as_string());
      });
  bindings.type<MemberPattern>("WorkspacePattern")
      .located(&MemberPattern::span)
      .property("text", &MemberPattern::text)
      .property("is_literal", &MemberPattern::is_literal);
}

void bind_lock_files(engine::Bindings& bindings) {
  bindings.type<Manager>("PackageManager")
      .located(&Manager::span)
      .property("tool", &Manager::tool)
      .property("version", &Manager::version)
      .property("is_declared", &Manager::is_declared);
  bindings.type<PackageLock>("LockFile")
      .located([](const PackageLock& lock) { return lock.file->whole(); })
      .property("tool", &PackageLock::tool)
      .property("peers", [](const PackageLock& lock) { return &lock.content().peers; })
      .property("commands", [](const PackageLock& lock) { return &lock.content().commands; })
      .edge("entry", &PackageLock::entry);
  bindings.type<LockedMember>("LockedMember")
      .property("version", [](const LockedMember& member) { return read_as<Version>(member.version); })
      .edge("dependency", &LockedMember::requests);
  bindings.type<LockedRequest>("LockedDependency")
      .property("name",
                [](const LockedRequest& request) { return after_last(request.name, "node_modules/"); })
      .property("text", &LockedRequest::text)
      .property("version", [](const LockedRequest& request) -> Fact<Version> {
        // To SemVer `1.0.0-1` is a pre-release, and to a `Version` it comes after `1.0.0`.
        const Fact<Version> version = read_as<Version>(request.version);
        return version && version->is_post() ? unknown : version;
      });
}

void add_archive_files(const Archive& archive, const Arguments& arguments, Neighbors& out) {
  const Manifest& package = *archive.package;
  const engine::Value name = arguments["name"];
  const auto files = name.is_null() ? package.repo().files_under(package.directory)
                                    : paths_below(package.repo().files_named(name.as_string()),
                                                  package.directory, &File::path);
  for (const File* file : files) {
    if (glob_admits(arguments["glob"], relative_path(file->path(), package.directory)) &&
        !out.add(archive.view_of(*file)))
      return;
  }
}

const ArchiveFile* enclosing_init(const ArchiveFile& view) {
  std::string_view folder = parent_path(view.file->path());
  if (file_name(view.file->path()) == "__init__.py") folder = parent_path(folder);
  const File* init = view.file->repo().find(join_path(folder, "__init__.py"));
  return init != nullptr && init != view.file ? &view.archive->view_of(*init) : nullptr;
}

void bind_archives(engine::Bindings& bindings) {
  bindings.type<Archive>("Archive").property("kind", &Archive::kind).edge("file", add_archive_files);
  bindings.type<ArchiveFile>("ShippedFile")
      .located([](const ArchiveFile& view) { return view.file->whole(); })
      .property("is_shipped", [](const ArchiveFile& view) { return view.archive->holds(*view.file); })
      .property("is_excluded", [](const ArchiveFile& view) { return view.archive->excludes(*view.file); })
      .edge("source", &ArchiveFile::file)
      .edge("enclosing_init", enclosing_init);
}

}  // namespace

void bind_packages(engine::Bindings& bindings) {
  bindings.extend<Repo>().edge("package", add_packages).edge("workspace", all_workspaces);
  extend_packages(bindings, [](auto package) {
    package.property("is_publishable", is_publishable)
        .property("role", [](const Manifest& self) { return role_of(self.repo(), self.directory); })
        .property("is_member", is_member)
        .edge("written_name",
              [](const Manifest& self) {
                return self.name.empty() ? nullptr : &derived<WrittenName>(self).stated;
              })
        .edge("dependency", add_dependencies)
        .edge("folder",
              [](const Manifest& self) { return self.repo().get<Directories>().find(self.directory); })
        .edge("workspace", workspace_of)
        .edge("listed_by", listing_of)
        .edge("first_namesake", to_packages(&first_namesake))
        .edge("neighbour", to_packages(&neighbours_of))
        .edge("manager", manager_of)
        .edge("lock_file", lock_of)
        .edge("archive", [](const Manifest& self) { return &archives_of(self); });
  });
  bindings.extend<GoModule>().property("major",
                                       [](const GoModule& module) { return major_of_module(module.name); });
  bind_dependencies(bindings);
  bind_workspaces(bindings);
  bind_lock_files(bindings);
  bind_archives(bindings);
}

}  // namespace seamlint::manifest
