#include "adapters/links/imports/tsconfig.h"

#include <algorithm>
#include <unordered_map>

#include "adapters/core/repo/jsonc.h"
#include "adapters/links/imports/resolve.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::imports {
namespace {

constexpr std::size_t max_extended_files = 16;

const File* extended_file(const File& file, std::string_view text) {
  std::optional<std::string> path = resolve_path(parent_path(file.path()), text);
  if (!text.starts_with('.')) {
    const manifest::Manifest* package = npm_package_named(file.repo(), npm_name_of(text));
    if (package == nullptr) return nullptr;
    path = resolve_path(package->directory, fmt::format(".{}", text.substr(package->name.size())));
  }
  for (const char* ending : {"", ".json", "/tsconfig.json"}) {
    if (const File* found = path ? file.repo().find(*path + ending) : nullptr) return found;
  }
  return nullptr;
}

struct TsConfigFiles {
  explicit TsConfigFiles(const Repo& repo) {
    for (const File* file : repo.files_with_extension(".json")) {
      if (is_tsconfig(file->path())) by_directory[parent_path(file->path())].push_back(file);
    }
  }

  std::unordered_map<std::string_view, std::vector<const File*>> by_directory;
};

}  // namespace

std::vector<const File*> extension_chain(const File& file) {
  std::vector<const File*> chain;
  for (std::vector<const File*> pending = {&file}; !pending.empty() && chain.size() < max_extended_files;) {
    const File* next = pending.back();
    pending.pop_back();
    if (next == nullptr || has_item(chain, next)) continue;
    chain.push_back(next);
    for (const Node& base : jsonc_of(*next).root()["extends"].one_or_many())
      pending.push_back(extended_file(*next, base.text));
  }
  return chain;
}

TsConfig::TsConfig(const File& file) {
  const std::vector<const File*> chain = extension_chain(file);
  const auto option = [&](std::string_view key) -> const Node& {
    for (const File* next : chain) {
      if (const Node& value = jsonc_of(*next).root()["compilerOptions"][key]) return value;
    }
    return missing_node();
  };
  const auto path_of = [&](const Node& value, std::string_view base) -> std::optional<std::string> {
    if (value.kind != Node::Kind::string) return std::nullopt;
    if (!value.text.starts_with("${configDir}")) return resolve_path(base, value.text);
    return resolve_path(parent_path(file.path()), fmt::format(".{}", after(value.text, "}")));
  };
  const auto directory = [&](std::string_view key) {
    return option(key) ? path_of(option(key), parent_path(option(key).span.path())) : std::nullopt;
  };
  base_url = directory("baseUrl");
  root_directory = directory("rootDir");
  for (const char* key : {"outDir", "declarationDir"}) {
    if (auto path = directory(key)) output_directories.push_back(std::move(*path));
  }
  for (const Node& entry : option("paths").entries()) {
    auto& targets = (contains(entry.key, "*") ? patterns_ : exact_)[entry.key];
    for (const Node& target : entry.items()) {
      if (auto path = path_of(target, base_url.value_or(std::string(parent_path(entry.span.path())))))
        targets.push_back(std::move(*path));
    }
  }
}

std::optional<std::vector<std::string>> TsConfig::mapped(std::string_view specifier) const {
  if (const auto found = exact_.find(specifier); found != exact_.end()) return found->second;
  // The longest prefix wins, and it sorts last.
  for (auto pattern = patterns_.rbegin(); pattern != patterns_.rend(); ++pattern) {
    const std::string_view prefix = before(pattern->first, "*");
    const std::string_view suffix = after(pattern->first, "*");
    // A lone `*` only adds places to look in.
    if (pattern->first == "*" || !specifier.starts_with(prefix) ||
        !specifier.substr(prefix.size()).ends_with(suffix))
      continue;
    std::vector<std::string> targets;
    for (const std::string& target : pattern->second)
      targets.push_back(replace_all(target, "*", without_suffix(specifier.substr(prefix.size()), suffix)));
    return targets;
  }
  return std::nullopt;
}

bool is_tsconfig(std::string_view path) {
  const std::string_view name = file_name(path);
  return (name.starts_with("tsconfig") || name.starts_with("jsconfig")) && name.ends_with(".json");
}

std::vector<const TsConfig*> tsconfigs_above(const Repo& repo, std::string_view directory) {
  const auto& files = repo.get<TsConfigFiles>().by_directory;
  std::vector<const TsConfig*> configs;
  for (;; directory = parent_path(directory)) {
    if (const auto found = files.find(directory); found != files.end()) {
      for (const File* file : found->second) configs.push_back(&file->get<TsConfig>());
    }
    if (directory.empty()) return configs;
  }
}

bool is_build_output(const Repo& repo, std::string_view path) {
  if (repo.git_ignores(path)) return true;
  for (auto folder = path; !folder.empty() && !repo.has_directory(folder); folder = parent_path(folder)) {
    if (is_one_of(file_name(folder), {"dist", "build", "out", "target", "node_modules"})) return true;
  }
  return std::ranges::any_of(tsconfigs_above(repo, parent_path(path)), [&](const TsConfig* config) {
    return std::ranges::any_of(config->output_directories, [&](const std::string& output) {
      return is_within(path, output) && !repo.has_directory(output);
    });
  });
}

}  // namespace seamlint::imports
