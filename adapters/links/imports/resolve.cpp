#include "adapters/links/imports/resolve.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "adapters/core/formats/regex.h"
#include "adapters/core/formats/words.h"
#include "adapters/core/repo/cached.h"
#include "adapters/core/repo/directory.h"
#include "adapters/core/repo/jsonc.h"
#include "adapters/links/imports/imports.h"
#include "adapters/links/imports/tsconfig.h"
#include "adapters/sources/imports/script_config.h"
#include "adapters/sources/imports/type_use.h"
#include "adapters/sources/manifest/npm.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

using manifest::Manifest;

/// A pattern names a module and all below it, or with a `*` all that start and end alike.
bool fits_specifier(std::string_view pattern, std::string_view specifier) {
  const std::string_view module = without_suffix(pattern, "/");
  if (!contains(pattern, "*")) return !module.empty() && is_within(specifier, module);
  return specifier.starts_with(before(pattern, "*")) && specifier.ends_with(after(pattern, "*"));
}

struct NpmNames {
  explicit NpmNames(const Repo& repo) {
    for (const Manifest* package : manifest::npm_packages(repo)) by_name.emplace(package->name, package);
    by_name.erase("");
  }

  std::unordered_map<std::string_view, const Manifest*> by_name;
};

bool may_configure_bundler(std::string_view path) {
  static const Regex name(
      R"((?i)(config|webpack|rollup|esbuild|babelrc|gulpfile|karma)[^/]*$|(^|/)(build|bundle)[^/]*$|)"
      R"((^|/)(\.storybook|\.vitepress|config|webpack|build)/[^/]*$|(^|/)package\.json$)");
  return (is_script(path) || is_one_of(extension(path), {".json", ".babelrc", ""})) && !is_tsconfig(path) &&
         name.is_found_in(path);
}

/// What the configuration files of one package say.
struct PackageNames {
  explicit PackageNames(const Manifest& package) {
    std::vector<const File*> files = source_files(package);
    const Directory* directory = package.repo().get<Directories>().find(package.directory);
    for (const File* file : directory->files) {
      if (!is_script(file->path())) files.push_back(file);
      if (!is_one_of(file_name(file->path()), {"deno.json", "deno.jsonc", "import_map.json"})) continue;
      for (const Node& entry : jsonc_of(*file).root()["imports"].entries()) aliases.insert(entry.key);
    }
    for (const Node& entry : manifest::npm_fields(package)["browser"].entries()) aliases.insert(entry.key);
    for (const File* file : files) {
      if (is_declaration_file(file->path())) {
        const auto& declared = written_imports(*file).declared_modules;
        aliases.insert(declared.begin(), declared.end());
      } else if (may_configure_bundler(relative_path(file->path(), package.directory)) &&
                 file->may_be_text()) {
        const auto& names = cached<BundlerNames>(*file);
        aliases.insert(names.aliases.begin(), names.aliases.end());
        externals.insert(names.externals.begin(), names.externals.end());
      }
    }
    aliases.erase("*");
  }

  std::set<std::string, std::less<>> aliases;
  std::set<std::string, std::less<>> externals;
};

struct OwnBundlers {
  explicit OwnBundlers(const Manifest& package) {
    static const auto table = embedded_table("adapters/links/imports/bundlers.tsv");
    std::set<std::string_view> loaded;
    for (const Import* import : imports_in(package)) loaded.insert(import->name);
    for (const auto& row : table) {
      const auto runs = [&](const manifest::NpmScript& script) { return has_word(script.command, row[0]); };
      if (loaded.contains(row[1]) ||
          std::ranges::any_of(static_cast<const manifest::NpmPackage&>(package).scripts, runs))
        names.emplace_back(row[0]);
    }
  }

  std::vector<std::string> names;
};

const Manifest* root_around(const Manifest& package) {
  const manifest::PackageWorkspace* workspace = manifest::workspace_of(package);
  return workspace != nullptr && workspace->root != &package ? workspace->root : nullptr;
}

/// `a/b` of `a/b.cjs.js`.
std::string_view without_endings(std::string_view path) {
  return path.substr(0, path.find('.', path.size() - file_name(path).size() + 1));
}

}  // namespace

std::string_view npm_name_of(std::string_view specifier) {
  const bool is_scoped = specifier.starts_with('@');
  const std::size_t slash = specifier.find('/');
  const std::string_view name = specifier.substr(
      0, is_scoped && slash != std::string_view::npos ? specifier.find('/', slash + 1) : slash);
  const auto is_part = [](std::string_view part) {
    return !part.empty() && (is_alpha(part[0]) || is_digit(part[0])) &&
           std::ranges::all_of(part, [](char c) { return is_word_char(c) || c == '-' || c == '.'; });
  };
  const bool is_valid =
      is_scoped ? is_part(before(name.substr(1), "/")) && is_part(after(name, "/")) : is_part(name);
  return is_valid ? name : std::string_view();
}

const Manifest* npm_package_named(const Repo& repo, std::string_view name) {
  const auto& packages = repo.get<NpmNames>().by_name;
  const auto found = packages.find(name);
  return found != packages.end() ? found->second : nullptr;
}

bool is_host_module(const Manifest* package, std::string_view specifier) {
  struct Host {
    std::vector<std::string_view> packages;
    std::vector<std::string_view> modules;
  };
  static const auto hosts = [] {
    std::vector<Host> all;
    for (const auto& row : embedded_table("adapters/links/imports/host-modules.tsv"))
      all.push_back({split_words(row.at(0)), split_words(row.at(1))});
    return all;
  }();
  const auto is_present = [&](std::string_view host) {
    return host == "-" || (package != nullptr && !manifest::dependencies_in_reach(*package, host).empty());
  };
  return specifier.starts_with("node:") || std::ranges::any_of(hosts, [&](const Host& host) {
           return std::ranges::any_of(
                      host.modules,
                      [&](std::string_view module) { return fits_specifier(module, specifier); }) &&
                  std::ranges::any_of(host.packages, is_present);
         });
}

bool is_alias(const File& importer, std::string_view specifier) {
  for (const Manifest* package = owner_of(importer); package != nullptr;
       package = manifest::outer_package(*package)) {
    const auto fits = [&](const std::string& alias) { return fits_specifier(alias, specifier); };
    if (std::ranges::any_of(manifest::derived<PackageNames>(*package).aliases, fits)) return true;
  }
  return false;
}

const File* find_script(const Repo& repo, std::string_view path) {
  if (const File* file = repo.find(path)) return file;
  // TypeScript names its own files by what they are compiled to.
  const bool names_output = is_one_of(extension(path), {".js", ".jsx", ".mjs", ".cjs"});
  const std::string stem(names_output ? without_suffix(path, extension(path)) : path);
  for (const std::string& start : {stem, join_path(path, "index")}) {
    for (const char* ending :
         {".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".json", ".vue", ".d.ts"}) {
      if (const File* file = repo.find(start + ending)) return file;
    }
    if (!repo.has_directory(path)) break;
  }
  return nullptr;
}

const File* source_of_output(const Manifest& package, std::string_view path) {
  const Repo& repo = package.repo();
  if (!is_within(path, package.directory)) return nullptr;
  const std::string_view stem = without_endings(path);
  for (const TsConfig* config : tsconfigs_above(repo, package.directory)) {
    for (const std::string& output : config->output_directories) {
      if (!is_within(stem, output)) continue;
      const std::string root = config->root_directory.value_or(package.directory);
      if (const File* file = find_script(repo, join_path(root, relative_path(stem, output)))) return file;
    }
  }
  for (auto tail = relative_path(stem, package.directory); !tail.empty(); tail = after(tail, "/")) {
    for (const char* folder : {"src", "source"}) {
      if (const File* file = find_script(repo, join_path(join_path(package.directory, folder), tail)))
        return file;
    }
  }
  return nullptr;
}

std::vector<std::string> bundlers_of(const Manifest& package) {
  if (package.ecosystem != manifest::Ecosystem::npm) return {};
  std::vector<std::string> names = manifest::derived<OwnBundlers>(package).names;
  const Manifest* root = root_around(package);
  if (root != nullptr && !manifest::npm_fields(package)["scripts"]["build"])
    add_all(names, manifest::derived<OwnBundlers>(*root).names);
  return names;
}

bool is_external(const Manifest& package, std::string_view name) {
  const auto lists = [&](const Manifest* owner) {
    return owner != nullptr && manifest::derived<PackageNames>(*owner).externals.contains(name);
  };
  return package.ecosystem == manifest::Ecosystem::npm && (lists(&package) || lists(root_around(package)));
}

}  // namespace seamlint::imports
