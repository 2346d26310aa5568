#include "cli/driver/settings/settings.h"

#include <algorithm>

#include "adapters/core/repo/roles.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/library.h"

namespace seamlint::driver {
namespace {

bool any_covers(const std::vector<Glob>& globs, std::string_view path) {
  return std::ranges::any_of(globs, [&](const Glob& glob) { return glob.covers(path); });
}

std::vector<Glob> read_globs(const Node& list) {
  std::vector<Glob> globs;
  for (const Written& pattern : read_written(list)) {
    if (pattern.text.empty() || pattern.text.starts_with('!')) {
      throw Error(Diagnostic{pattern.span, "a path pattern cannot be empty or start with `!`",
                             "`include` takes paths back from `exclude`"});
    }
    // As in `.gitignore`, a slash at the start anchors the pattern.
    globs.emplace_back(pattern.text.starts_with("./") ? pattern.text.substr(1) : pattern.text,
                       GlobDialect::gitignore);
  }
  return globs;
}

LintSetting read_lint_setting(const Node& entry, const std::vector<Glob>& paths) {
  LintSetting setting{.pattern = {entry.key, entry.key_span}, .paths = paths};
  if (entry.is_map()) require_keys(entry, {"severity", "options"});
  if (const Node& level = entry.is_map() ? entry["severity"] : entry) {
    setting.severity =
        engine::level_named<engine::Severity>(read_choice(level, {"error", "warning", "note", "off"}));
    setting.is_on = setting.severity.has_value();
  }
  for (const Node& option : read_table(entry["options"])) setting.options[option.key] = json_of_node(option);
  return setting;
}

void read_lint_table(const Node& table, const std::vector<Glob>& paths, std::vector<LintSetting>& settings) {
  // An id beats a glob or group, whichever is written first.
  for (const bool wants_id : {false, true}) {
    for (const Node& entry : read_table(table)) {
      const bool is_id = contains(entry.key, "/") && !has_wildcard(entry.key);
      if (is_id == wants_id) settings.push_back(read_lint_setting(entry, paths));
    }
  }
}

void read_path_override(const Node& table, std::vector<LintSetting>& settings) {
  require_keys(table, {"paths", "lints"});
  const std::vector<Glob> paths = read_globs(table["paths"]);
  if (paths.empty()) throw Error(Diagnostic{table.span, "an override needs `paths`"});
  read_lint_table(table["lints"], paths, settings);
}

std::string read_path(const Node& node) {
  const std::optional<std::string> path = resolve_path("", read_string(node));
  if (!path) throw Error(Diagnostic{node.span, "this path leaves the root", "write it from the root"});
  return *path;
}

ImageSetting read_image_setting(const Node& table) {
  require_keys(table, {"name", "dockerfile", "context", "target"});
  ImageSetting setting{.name = read_string(table["name"]),
                       .dockerfile = read_path(table["dockerfile"]),
                       .target = read_string(table["target"]),
                       .span = table["dockerfile"].span};
  if (setting.name.empty() || setting.dockerfile.empty())
    throw Error(Diagnostic{table.span, "an image needs `name` and `dockerfile`"});
  if (table["context"]) setting.context = read_path(table["context"]);
  return setting;
}

std::string read_tag_pattern(const Node& node) {
  std::string pattern = read_string(node);
  if (node && (!contains(pattern, "{version}") || contains(after(pattern, "{version}"), "{version}"))) {
    throw Error(Diagnostic{node.span, "a tag pattern needs `{version}` once", "such as `shipped_{version}`"});
  }
  return pattern;
}

PackageSettings read_package_settings(const Node& table, std::vector<std::string_view> keys) {
  keys.insert(keys.end(), {"exclude", "abi", "strict-additions", "include-directories", "defines", "headers",
                           "features", "tag", "scheme", "removals"});
  require_keys(table, keys);
  return {
      .api = {.exclude = read_strings(table["exclude"]),
              .include_directories = read_strings(table["include-directories"]),
              .defines = read_strings(table["defines"]),
              .headers = read_strings(table["headers"]),
              .baseline_features = read_strings(table["features"]),
              .current_features = read_strings(table["features"])},
      .gates_abi = read_flag(table["abi"]),
      .strict_additions = read_flag(table["strict-additions"]),
      .tag = read_tag_pattern(table["tag"]),
      .scheme = read_choice(table["scheme"], {"semver", "calver"}),
      .removals = read_choice(table["removals"], {"major", "after-deprecation"}),
  };
}

}  // namespace

Settings read_settings(const Node& root) {
  require_keys(root, {"exclude", "include", "default-excludes", "lint-folders", "select", "ignore", "fail-on",
                      "lints", "overrides", "images", "semver", "extend", "enforce", "required-version"});
  Settings settings{
      .exclude = read_globs(root["exclude"]),
      .include = read_globs(root["include"]),
      .has_default_excludes = read_flag(root["default-excludes"]),
      .lint_folders = read_written(root["lint-folders"]),
      .select = read_written(root["select"]),
      .ignore = read_written(root["ignore"]),
      .enforce = read_written(root["enforce"]),
      .fail_on = engine::level_named<engine::Severity>(read_choice(root["fail-on"], {"error", "warning"})),
      .semver = read_package_settings(root["semver"], {"packages", "exclude-packages", "languages"}),
      .exclude_packages = read_strings(root["semver"]["exclude-packages"]),
  };
  for (const Node& language : read_list(root["semver"]["languages"])) {
    settings.languages.push_back(read_choice(language, {"python", "rust", "cpp"}));
  }
  read_lint_table(root["lints"], {}, settings.lints);
  for (const Node& table : read_list(root["overrides"])) read_path_override(table, settings.lints);
  for (const Node& table : read_list(root["images"])) settings.images.push_back(read_image_setting(table));
  for (const Node& table : read_table(root["semver"]["packages"])) {
    settings.packages[table.key] = read_package_settings(table, {});
  }
  return settings;
}

bool LintSetting::applies_to(std::string_view path) const { return paths.empty() || any_covers(paths, path); }

bool Settings::is_linted(std::string_view path, std::string_view scope) const {
  if (any_covers(include, path)) return true;
  if (any_covers(exclude, path)) return false;
  if (!has_default_excludes.value_or(true)) return true;
  std::string_view folders = parent_path(is_within(path, scope) ? relative_path(path, scope) : path);
  for (; !folders.empty(); folders = parent_path(folders)) {
    if (is_excluded_by_default(file_name(folders))) return false;
  }
  return true;
}

bool Settings::enforces(std::string_view lint) const {
  return std::ranges::any_of(enforce, [&](const Written& pattern) { return names_lint(pattern.text, lint); });
}

void overlay(PackageSettings& settings, const PackageSettings& stronger) {
  ApiOptions api = stronger.api;
  for (const auto list :
       {&ApiOptions::exclude, &ApiOptions::include_directories, &ApiOptions::defines, &ApiOptions::headers,
        &ApiOptions::baseline_features, &ApiOptions::current_features}) {
    (api.*list).insert((api.*list).begin(), (settings.api.*list).begin(), (settings.api.*list).end());
  }
  settings.api = std::move(api);
  if (stronger.gates_abi) settings.gates_abi = stronger.gates_abi;
  if (stronger.strict_additions) settings.strict_additions = stronger.strict_additions;
  for (const auto text : {&PackageSettings::tag, &PackageSettings::scheme, &PackageSettings::removals}) {
    if (!(stronger.*text).empty()) settings.*text = stronger.*text;
  }
}

}  // namespace seamlint::driver
