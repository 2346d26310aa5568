#include "adapters/links/references/plugins.h"

#include <algorithm>

#include "adapters/links/imports/resolve.h"
#include "adapters/links/references/config_values.h"
#include "adapters/links/references/installs.h"
#include "base/embedded.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::references {
namespace {

using manifest::Ecosystem;
using manifest::StatedText;

bool is_listed_name(std::string_view names, std::string_view name) {
  return std::ranges::any_of(split_words(names), [&](std::string_view listed) {
    return listed.ends_with('*') ? name.starts_with(without_suffix(listed, "*")) : name == listed;
  });
}

/// As ESLint and Babel expand a short name.
std::string with_prefix(std::string_view text, std::string_view prefix) {
  if (text.starts_with("plugin:")) return with_prefix(parent_path(after(text, ":")), "eslint-plugin");
  if (text.starts_with("module:")) return std::string(imports::npm_name_of(after(text, ":")));
  if (text.starts_with('@') && !contains(text, "/")) return fmt::format("{}/{}", text, prefix);
  const std::string_view name = imports::npm_name_of(text);
  if (name.empty() || contains(name, prefix) || (prefix.starts_with("babel") && name != text))
    return std::string(name);
  if (name.starts_with("@babel/")) prefix = after(prefix, "-");
  if (!name.starts_with('@')) return fmt::format("{}-{}", prefix, name);
  return after(name, "/").starts_with(prefix)
             ? std::string(name)
             : fmt::format("{}/{}-{}", before(name, "/"), prefix, after(name, "/"));
}

std::vector<std::string> packages_named(std::string_view text, std::string_view tool,
                                        std::string_view naming) {
  static const auto known = embedded_table("adapters/links/references/python-plugins.tsv");
  std::vector<std::string> packages;
  if (naming == "known") {
    for (const auto& row : known) {
      if (row[0] != tool || !is_listed_name(row.at(1), before(text, "="))) continue;
      for (const std::string_view name : split_words(row.at(2))) packages.emplace_back(name);
    }
    return packages;
  }
  const bool is_plain = naming == "package" || naming == "types";
  const std::string name = is_plain ? std::string(imports::npm_name_of(text)) : with_prefix(text, naming);
  if (name.empty()) return {};
  if (naming == "types") packages.push_back("@types/" + replace_all(without_prefix(name, "@"), "/", "__"));
  packages.insert(name == text && !name.starts_with('@') ? packages.end() : packages.begin(), name);
  return packages;
}

/// Such as `setup.ts`, or a folder of `typeRoots`.
bool is_local_file(const File& file, std::string_view text) {
  const auto path = resolve_path(parent_path(file.path()), text);
  return (path && imports::find_script(file.repo(), *path) != nullptr) ||
         config_root(file)["compilerOptions"]["typeRoots"];
}

}  // namespace

std::vector<StatedText> PluginUse::providers() const {
  const File& file = file_of(written.span);
  return ecosystem == Ecosystem::npm ? npm_installs(file, packages, true)
                                     : python_installs(file.repo(), packages);
}

std::vector<StatedText> PluginUse::tool_providers() const {
  const File& file = file_of(written.span);
  if (ecosystem == Ecosystem::npm) return npm_installs(file, {std::string(tool)}, false);
  return python_installs(file.repo(), {std::string(tool), fmt::format("{}-material", tool)});
}

PluginUses::PluginUses(const Repo& repo) {
  static const auto rows = embedded_table("adapters/links/references/config-plugins.tsv");
  for (const auto& row : rows) {
    const Ecosystem ecosystem = row.at(3) == "known" ? Ecosystem::python : Ecosystem::npm;
    for (const File* file : config_files(repo, row[1])) {
      // Many a `conf.py` is not Sphinx's.
      if (file->path().ends_with(".py") && !file->holds("html_theme") && !file->holds("sphinx")) continue;
      for (const std::string_view key : split_words(row[2])) {
        for (StatedText& value : strings_at(*file, key)) {
          if (is_listed_name(row.at(4), value.value) ||
              (ecosystem == Ecosystem::npm && is_local_file(*file, value.value)))
            continue;
          auto packages = packages_named(value.value, row[0], row[3]);
          if (!packages.empty()) all.push_back({ecosystem, row[0], std::move(value), std::move(packages)});
        }
      }
    }
  }
}

}  // namespace seamlint::references
