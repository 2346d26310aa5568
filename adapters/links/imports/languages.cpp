#include "adapters/links/imports/languages.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "adapters/core/repo/directory.h"
#include "adapters/links/imports/tsconfig.h"
#include "adapters/links/project/presence.h"
#include "adapters/links/project/providers.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "adapters/sources/manifest/python/layout.h"
#include "adapters/sources/python/module.h"
#include "adapters/sources/python/standard_library.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

using manifest::Dependency;
using manifest::Manifest;

std::string_view folder_of(const Import& import) { return parent_path(import.span.path()); }

// JavaScript and TypeScript

bool is_relative(std::string_view specifier) { return is_one_of(before(specifier, "/"), {".", ".."}); }

std::vector<Import> read_script(const File& file, const Manifest* package) {
  std::vector<Import> all;
  for (const WrittenImport& written : written_imports(file).all)
    all.push_back({written, package, std::string(npm_name_of(before(written.specifier, "?")))});
  return all;
}

/// Where `paths` or `baseUrl` may send it. Unknown for a key of `paths` that leads to no tracked file.
Fact<const File*> mapped_file(const Import& import) {
  const Repo& repo = repo_of(import.span);
  Fact<const File*> found;
  for (const TsConfig* config : tsconfigs_above(repo, folder_of(import))) {
    if (const auto targets = config->mapped(import.specifier)) {
      for (const std::string& target : *targets) {
        if (const File* file = find_script(repo, target)) return file;
      }
      found = unknown;
    }
    const auto path = config->base_url ? resolve_path(*config->base_url, import.specifier) : std::nullopt;
    const File* file = path ? find_script(repo, *path) : nullptr;
    if (file != nullptr && file != import.span.source) return file;
  }
  return found;
}

/// Whether it starts with a folder or file at the top of its package or of `src`, where many tools also look.
bool starts_in_own_folder(const Import& import) {
  const Repo& repo = repo_of(import.span);
  return std::ranges::any_of(std::array{"", "src"}, [&](const char* root) {
    const auto path = resolve_path(join_path(import.package->directory, root), import.specifier);
    const File* file = path ? find_script(repo, *path) : nullptr;
    return (file != nullptr && file != import.span.source) ||
           (import.name == "src" && repo.has_directory(join_path(import.package->directory, "src")));
  });
}

/// Whether a path such as `shop/utils/format` is found from a folder around its file, as webpack's `modules`
/// allows.
bool starts_in_outer_folder(const Import& import) {
  for (auto folder = folder_of(import);
       import.specifier != import.name && folder != import.package->directory; folder = parent_path(folder)) {
    const auto path = resolve_path(folder, import.specifier);
    if (path && find_script(repo_of(import.span), *path) != nullptr) return true;
  }
  return false;
}

bool configures_deno(const File* file) {
  return file_name(file->path()).starts_with("deno.") &&
         is_one_of(extension(file->path()), {".json", ".jsonc"});
}

/// Such as `@components/Button`, which a theme or a preset may define out of our sight.
bool has_scope_of_alias(const Import& import) {
  return is_one_of(before(import.name, "/"),
                   {"@app", "@assets", "@components", "@config", "@hooks", "@layouts", "@lib", "@pages",
                    "@shared", "@src", "@styles", "@theme", "@utils"});
}

/// Whether a tracked `node_modules` has it, or the file lies in a project of Deno, Phoenix or Rails, which
/// find modules by means of their own.
bool is_found_otherwise(const Import& import) {
  const Repo& repo = repo_of(import.span);
  for (auto folder = folder_of(import);; folder = parent_path(folder)) {
    const auto holds = [&](const char* name) { return repo.find(join_path(folder, name)) != nullptr; };
    if (repo.has_directory(join_path(folder, "node_modules/" + import.name))) return true;
    if (std::ranges::any_of(
            std::array{"mix.exs", "config/importmap.rb", "config/webpacker.yml", "config/shakapacker.yml"},
            holds))
      return true;
    if (folder == import.package->directory) return false;
    if (std::ranges::any_of(repo.get<Directories>().find(folder)->files, configures_deno)) return true;
  }
}

Target script_target(const Import& import) {
  if (is_relative(import.specifier)) return Target::file;
  if (is_host_module(import.package, import.specifier)) return Target::builtin;
  for (const Manifest* outer = import.package; outer != nullptr; outer = manifest::outer_package(*outer)) {
    if (import.name.empty() || outer->name != import.name) continue;
    const bool is_own =
        outer == import.package && manifest::dependencies_of(*outer).named(import.name).empty();
    if (is_own || import.declarations().items.empty()) return Target::file;
  }
  const Fact<const File*> mapped = mapped_file(import);
  const Manifest* sibling = import.sibling();
  // An alias into another member only hides that the package is needed.
  if (mapped)
    return sibling != nullptr && is_within((*mapped)->path(), sibling->directory) ? Target::package
                                                                                  : Target::file;
  if (import.name.empty() || import.package == nullptr)
    return import.name.empty() ? Target::unknown : Target::package;
  if (!import.declarations().items.empty() || sibling != nullptr) return Target::package;
  const bool is_doubtful = mapped.is_unknown() || is_alias(file_of(import.span), import.specifier) ||
                           starts_in_own_folder(import) || starts_in_outer_folder(import) ||
                           has_scope_of_alias(import) || is_found_otherwise(import);
  return is_doubtful ? Target::unknown : Target::package;
}

const File* script_file(const Import& import) {
  if (!is_relative(import.specifier)) return mapped_file(import).value_or(nullptr);
  const Repo& repo = repo_of(import.span);
  const auto path = resolve_path(folder_of(import), before(import.specifier, "?"));
  if (!path) return nullptr;
  if (const File* file = find_script(repo, *path)) return file;
  if (const Manifest* package = manifest::package_in(repo, manifest::Ecosystem::npm, *path)) {
    const auto main = resolve_path(*path, manifest::npm_fields(*package)["main"].text);
    if (const File* file = main ? find_script(repo, *main) : nullptr) return file;
  }
  return import.package != nullptr ? source_of_output(*import.package, *path) : nullptr;
}

// Go

/// The module that an import path lies in: the longest that is known, else a guess from the host. Empty for a
/// standard package.
std::string go_module_of(std::string_view path, const Manifest& package) {
  const manifest::PackageWorkspace* workspace = manifest::workspace_of(package);
  for (std::string_view prefix = path; !prefix.empty(); prefix = parent_path(prefix)) {
    if (prefix == package.name || !manifest::dependencies_of(package).named(prefix).empty() ||
        (workspace != nullptr && !workspace->named(prefix).empty()))
      return std::string(prefix);
  }
  auto parts = split(path, '/');
  if (!contains(parts[0], ".")) return {};
  const bool has_owners = is_one_of(parts[0], {"github.com", "gitlab.com", "bitbucket.org", "golang.org"});
  parts.resize(std::min<std::size_t>(parts.size(), has_owners ? 3 : 2));
  return join(parts, "/");
}

std::vector<Import> read_go(const File& file, const Manifest* package) {
  std::vector<Import> all;
  for (const WrittenImport& written : written_imports(file).all)
    all.push_back({written, package,
                   package != nullptr && !is_relative(written.specifier)
                       ? go_module_of(written.specifier, *package)
                       : ""});
  return all;
}

Target go_target(const Import& import) {
  if (import.package == nullptr) return Target::unknown;
  if (is_relative(import.specifier) || import.name == import.package->name) return Target::file;
  return import.name.empty() ? Target::builtin : Target::package;
}

// Rust

/// A library is often named like its crate less a dash, `rust` or `rs`, and only the registry knows which
/// are.
std::string crate_stem(std::string_view name) {
  const std::string flat = to_lower(replace_all(name, "_", "-"));
  return replace_all(without_suffix(without_prefix(without_suffix(flat, "-rs"), "rust-"), "-rust"), "-", "");
}

struct CrateNames {
  explicit CrateNames(const Manifest& package) {
    const auto& all = manifest::dependencies_of(package).all;
    for (const Dependency& dependency : all)
      exact.emplace(replace_all(dependency.key, "-", "_"), dependency.name);
    for (const Dependency& dependency : all) by_stem.emplace(crate_stem(dependency.key), dependency.name);
    add_shortened(package);
    for (const Dependency& dependency : all) {
      const auto* sibling = static_cast<const manifest::CargoManifest*>(manifest::sibling_of(dependency));
      if (sibling != nullptr) exact.emplace(sibling->library, dependency.name);
    }
  }

  /// A fork keeps the library's name, as `tiny-bip39` does `bip39` and `textarea-2` does `textarea`.
  void add_shortened(const Manifest& package) {
    std::unordered_set<std::string> modules;
    for (const File* file : source_files(package)) {
      modules.insert(crate_stem(without_suffix(file_name(file->path()), ".rs")));
      modules.insert(crate_stem(file_name(parent_path(file->path()))));
    }
    for (const Dependency& dependency : manifest::dependencies_of(package).all) {
      const std::string_view key = dependency.key;
      for (const std::string_view part : {after(key, "-"), key.substr(0, key.rfind('-'))}) {
        if (!part.empty() && !modules.contains(crate_stem(part)))
          by_stem.emplace(crate_stem(part), dependency.name);
      }
    }
  }

  std::string find(const std::string& word) const {
    if (const auto found = exact.find(word); found != exact.end()) return found->second;
    const auto found = is_alpha(word[0]) && word[0] >= 'a' ? by_stem.find(crate_stem(word)) : by_stem.end();
    return found != by_stem.end() ? found->second : "";
  }

  std::unordered_map<std::string, std::string> exact;
  std::unordered_map<std::string, std::string> by_stem;
};

std::vector<Import> read_rust(const File& file, const Manifest* package) {
  std::vector<Import> all;
  for (const WrittenImport& written : written_imports(file).all) {
    const bool is_path = written.form == Form::statement;
    std::string name =
        is_path && package != nullptr ? manifest::derived<CrateNames>(*package).find(written.specifier) : "";
    // Any other path starts with a module or a type of the crate itself.
    if (!is_path || !name.empty() || is_one_of(written.specifier, {"std", "core", "alloc"}))
      all.push_back({written, package, std::move(name)});
  }
  return all;
}

Target rust_target(const Import& import) {
  return import.form != Form::statement ? Target::file
         : import.name.empty()          ? Target::builtin
                                        : Target::package;
}

const File* rust_file(const Import& import) {
  if (import.form == Form::statement) return nullptr;
  const Repo& repo = repo_of(import.span);
  // The modules of `a.rs` lie in `a/`, unless it is a crate's root or a `mod.rs`.
  for (const std::string_view folder : {without_suffix(import.span.path(), ".rs"), folder_of(import)}) {
    const auto path = resolve_path(folder, import.specifier);
    if (!path || (import.form == Form::embed && folder != folder_of(import))) continue;
    for (const char* ending : {".rs", "/mod.rs", ""}) {
      if (const File* file = repo.find(*path + ending)) return file;
    }
  }
  return nullptr;
}

// Python

const manifest::PythonProject& project_of(const Import& import) {
  return static_cast<const manifest::PythonProject&>(*import.package);
}

const File* python_file(const Import& import) {
  const std::string_view module =
      std::string_view(import.specifier)
          .substr(std::min(import.specifier.find_first_not_of('.'), import.specifier.size()));
  const std::size_t level = import.specifier.size() - module.size();
  if (level == 0)
    return import.package != nullptr ? project_of(import).get<manifest::Layout>().find_source(module)
                                     : nullptr;
  std::string_view folder = import.span.path();
  for (std::size_t up = 0; up < level; ++up) folder = parent_path(folder);
  const std::string path =
      module.empty() ? std::string(folder) : join_path(folder, replace_all(module, ".", "/"));
  const File* init = repo_of(import.span).find(join_path(path, "__init__.py"));
  return init != nullptr ? init : repo_of(import.span).find(path + ".py");
}

std::vector<Import> read_python(const File& file, const Manifest* package) {
  std::vector<Import> all;
  for (const python::Import& written : python::module_of(file).imports) {
    Import import{{written.span, std::string(written.level, '.') + written.module, Form::statement,
                   !written.context.is_unguarded(), written.context.in_try},
                  package,
                  std::string(written.top_level())};
    all.push_back(import);
    // In `from a import b`, `b` may be a module too.
    if (written.names.empty() || (written.level == 0 && python_file(import) == nullptr)) continue;
    for (const python::ImportedName& name : written.names) {
      import.span = name.span;
      import.specifier = name.path;
      if (python_file(import) != nullptr) all.push_back(import);
    }
  }
  return all;
}

Target python_target(const Import& import) {
  if (import.name.empty()) return Target::file;
  if (python::is_standard_module(import.name)) return Target::builtin;
  const Truth is_own =
      import.package != nullptr ? project::is_in_repository(project_of(import), import.name) : Truth::unknown;
  return is_own == Truth::yes ? Target::file : is_own == Truth::no ? Target::package : Target::unknown;
}

}  // namespace

const ImportLanguage& script_language() {
  static const ImportLanguage language{manifest::Ecosystem::npm, read_script, script_target, script_file};
  return language;
}

const ImportLanguage& go_language() {
  static const ImportLanguage language{manifest::Ecosystem::go, read_go, go_target,
                                       [](const Import&) -> const File* { return nullptr; }};
  return language;
}

const ImportLanguage& rust_language() {
  static const ImportLanguage language{manifest::Ecosystem::cargo, read_rust, rust_target, rust_file};
  return language;
}

const ImportLanguage& python_language() {
  static const ImportLanguage language{manifest::Ecosystem::python, read_python, python_target, python_file};
  return language;
}

Partial<const Dependency*> python_declarations(const Import& import) {
  const manifest::PythonProject& project = project_of(import);
  const Partial<Dependency>& all = manifest::dependencies_of(project).all;
  Partial<const Dependency*> found{.complete = all.complete};
  // A project has one dependency for each requirement, in the same order.
  for (const manifest::Requirement* provider :
       project.get<project::Providers>().required(import.name, project::Provision::likely))
    found.items.push_back(&all.items[provider - project.requirements.data()]);
  return found;
}

}  // namespace seamlint::imports
