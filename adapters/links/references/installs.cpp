#include "adapters/links/references/installs.h"

#include <algorithm>
#include <unordered_map>

#include "adapters/core/formats/regex.h"
#include "adapters/links/commands/word_set.h"
#include "adapters/links/imports/resolve.h"
#include "adapters/sources/manifest/package/lock.h"
#include "adapters/sources/manifest/package/workspace.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::references {
namespace {

struct PythonInstalls {
  explicit PythonInstalls(const Repo& repo) {
    static const Regex installs(
        R"((^|/)(pyproject\.toml|setup\.(py|cfg)|tox\.(ini|toml)|noxfile\.py|hatch\.toml|pixi\.toml|Pipfile|\.readthedocs\.ya?ml|)"
        R"([Mm]akefile|[Jj]ustfile|Taskfile\.ya?ml|[^/]*Dockerfile[^/]*|[^/]*\.(sh|nix|pip)|(uv|poetry|pdm)\.lock|netlify\.toml|\.[^/]*ci\.yml|\.travis\.yml)$|)"
        R"((requirements|constraints|deps|env)[^.]*.*\.(txt|in|ya?ml)$|^\.?(github|gitlab|circleci|ci)/.*\.(ya?ml|txt)$)");
    for (const File* file : repo.files()) {
      const bool is_code = is_one_of(
          extension(file->path()), {".js", ".ts", ".tsx", ".go", ".rs", ".java", ".c", ".h", ".md", ".json"});
      if (!is_code && installs.is_found_in(file->path()) && file->is_linted()) read(*file);
    }
  }

  void read(const File& file) {
    const bool is_lock = file.path().ends_with(".lock");
    for (const std::string_view line : split_lines(file.text_if_readable().value_or(""))) {
      // The settings of a tool name its plugins too.
      if (is_lock ? !line.starts_with("name = ") : trim(line).starts_with('[')) continue;
      commands::WordSet::for_each_word(before(line, "#"), [&](std::string_view word) {
        places.try_emplace(manifest::normalize_name(word), file.span_of(word));
      });
    }
  }

  std::unordered_map<std::string, Span> places;
};

}  // namespace

std::vector<manifest::StatedText> npm_installs(const File& config, const std::vector<std::string>& names,
                                               bool is_plugin) {
  const manifest::Manifest* package =
      manifest::package_above(config.repo(), manifest::Ecosystem::npm, parent_path(config.path()));
  if (package == nullptr) return {};
  const manifest::PackageWorkspace* workspace = manifest::workspace_of(*package);
  const manifest::Manager* manager = manifest::manager_of(*package);
  std::vector<manifest::StatedText> found;
  const auto add = [&](const std::vector<const manifest::Dependency*>& dependencies) {
    if (!dependencies.empty()) found.push_back({dependencies.front()->name, dependencies.front()->span});
  };
  for (const std::string& name : names) {
    add(manifest::dependencies_in_reach(*package, name));
    const manifest::Manifest* own = imports::npm_package_named(config.repo(), name);
    // pnpm links a member only into the packages that ask for it.
    if (own != nullptr && (own == package || !is_plugin || manager == nullptr || manager->tool != "pnpm"))
      found.push_back({name, own->file->whole()});
    if (workspace != nullptr && workspace->root == package) add(workspace->requests(name));
  }
  if (!found.empty()) return found;

  static const Regex brings(
      "eslint-config|-preset|preset-|-scripts$|^(next|nuxt|gatsby|expo|react-native|vitest|vite|jest|xo|"
      "standard)$");
  bool has_lock = false;
  for (const manifest::Manifest* next = package; next != nullptr; next = manifest::outer_package(*next)) {
    const manifest::PackageLock* lock = manifest::lock_of(*next);
    has_lock = has_lock || lock != nullptr;
    for (const std::string& name : names) {
      if (lock != nullptr && lock->installs(name) != Truth::no) found.push_back({name, lock->file->whole()});
    }
    if (has_lock || !is_plugin) continue;
    for (const manifest::Dependency& dependency : manifest::dependencies_of(*next).all) {
      if (brings.is_found_in(dependency.name)) add({&dependency});
    }
  }
  return found;
}

std::vector<manifest::StatedText> python_installs(const Repo& repo, const std::vector<std::string>& names) {
  const auto& places = repo.get<PythonInstalls>().places;
  std::vector<manifest::StatedText> found;
  for (const std::string& name : names) {
    if (const auto place = places.find(name); place != places.end()) found.push_back({name, place->second});
  }
  return found;
}

}  // namespace seamlint::references
