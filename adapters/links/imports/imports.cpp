#include "adapters/links/imports/imports.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "adapters/links/imports/languages.h"
#include "adapters/sources/imports/type_use.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

using manifest::Ecosystem;
using manifest::Manifest;

const ImportLanguage* language_of(std::string_view path) {
  const std::string_view suffix = extension(path);
  if (suffix == ".go") return &go_language();
  if (suffix == ".rs") return &rust_language();
  if (suffix == ".py") return &python_language();
  return is_script(path) ? &script_language() : nullptr;
}

const ImportLanguage& language_of(const Import& import) { return *language_of(import.span.path()); }

bool only_sets_type(const Manifest& package) {
  return package.ecosystem == Ecosystem::npm && package.name.empty() &&
         manifest::dependencies_of(package).all.items.empty() && manifest::outer_package(package) != nullptr;
}

/// Go passes over folders that start with `_` or `.`. Yarn keeps itself and its cache in the tree, and what
/// is `public` is served as it is.
bool is_written_by_hand(const File& file, const Manifest& package) {
  const std::string path = fmt::format("/{}", relative_path(file.path(), package.directory));
  if (package.ecosystem == Ecosystem::go) return !contains(path, "/_") && !contains(path, "/.");
  if (package.ecosystem != Ecosystem::npm) return true;
  return !contains(path, "/dist/") && !contains(path, "/public/") && !contains(path, "/.yarn/") &&
         !contains(path, "/.pnp.") && !contains(path, ".min.") && !contains(path, "{{");
}

struct OwnedFiles {
  explicit OwnedFiles(const Repo& repo) {
    std::string_view last_folder;
    const ImportLanguage* last_language = nullptr;
    const Manifest* owner = nullptr;
    for (const File* file : repo.files()) {
      const ImportLanguage* language = language_of(file->path());
      if (language == nullptr || !file->is_linted() || file->entry().kind == TreeEntry::Kind::symlink)
        continue;
      if (language != last_language || parent_path(file->path()) != last_folder) owner = owner_of(*file);
      last_language = language;
      last_folder = parent_path(file->path());
      if (owner != nullptr && is_written_by_hand(*file, *owner)) by_package[owner].push_back(file);
    }
  }

  std::unordered_map<const Manifest*, std::vector<const File*>> by_package;
};

struct FileImports {
  explicit FileImports(const File& file) {
    if (const ImportLanguage* language = language_of(file.path())) all = language->read(file, owner_of(file));
  }

  std::vector<Import> all;
};

struct PackageImports {
  explicit PackageImports(const Manifest& package) {
    const auto& files = source_files(package);
    parallel_for(files.size(), [&](std::size_t index) { imports_of(*files[index]); });
    for (const File* file : files) {
      for (const Import& import : imports_of(*file)) {
        all.push_back(&import);
        if (!import.name.empty()) by_name[import.name].push_back(&import);
      }
    }
  }

  std::vector<const Import*> all;
  std::unordered_map<std::string_view, std::vector<const Import*>> by_name;
};

}  // namespace

std::string_view name_of(Target target) {
  constexpr std::array<std::string_view, 4> names = {"file", "package", "builtin", "unknown"};
  return names.at(static_cast<std::size_t>(target));
}

Target Import::target() const { return language_of(*this).target(*this); }
const File* Import::file() const { return language_of(*this).file(*this); }

Partial<const manifest::Dependency*> Import::declarations() const {
  if (package == nullptr || name.empty()) return {};
  if (package->ecosystem == Ecosystem::python) return python_declarations(*this);
  return {manifest::dependencies_in_reach(*package, name)};
}

const Manifest* Import::sibling() const {
  if (package == nullptr || name.empty()) return nullptr;
  const manifest::PackageWorkspace* workspace = manifest::workspace_of(*package);
  if (workspace != nullptr && !workspace->named(name).empty()) return workspace->named(name).front();
  return package->ecosystem == Ecosystem::npm ? npm_package_named(package->repo(), name) : nullptr;
}

bool Import::is_type_only() const { return imports::is_type_only(*this); }

const std::vector<Import>& imports_of(const File& file) { return file.get<FileImports>().all; }

const Manifest* owner_of(const File& file) {
  const ImportLanguage* language = language_of(file.path());
  if (language == nullptr) return nullptr;
  const Manifest* package =
      manifest::package_above(file.repo(), language->ecosystem, parent_path(file.path()));
  while (package != nullptr && only_sets_type(*package)) package = manifest::outer_package(*package);
  return package;
}

const std::vector<const File*>& source_files(const Manifest& package) {
  static const std::vector<const File*> none;
  const auto& owned = package.repo().get<OwnedFiles>().by_package;
  const auto found = owned.find(&package);
  return found != owned.end() ? found->second : none;
}

const std::vector<const Import*>& imports_in(const Manifest& package) {
  return manifest::derived<PackageImports>(package).all;
}

const std::vector<const Import*>& imports_named(const Manifest& package, std::string_view name) {
  static const std::vector<const Import*> none;
  const auto& named = manifest::derived<PackageImports>(package).by_name;
  const auto found = named.find(name);
  return found != named.end() ? found->second : none;
}

}  // namespace seamlint::imports
