#include "cli/driver/settings/layers.h"

#include <functional>

#include "adapters/core/formats/version.h"
#include "base/disk.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/driver/product.h"

namespace seamlint::driver {
namespace {

constexpr std::string_view python_settings_file = "pyproject.toml";
constexpr std::size_t most_layers = 32;

/// Reads the file that `extend` names, given its path with the folder of the file that names it.
using BaseReader = std::function<std::unique_ptr<const Source>(const std::string& path, const Node& extend)>;

/// Comes before all else, since newer settings may have keys that this version lacks.
void require_version(const Node& node) {
  if (!node) return;
  const std::optional<VersionRange> range = VersionRange::parse(read_string(node));
  if (!range) throw Error(Diagnostic{node.span, "this is no range of versions", "write it like `>=0.2`"});
  if (range->contains(Version::parse(product_version()).value())) return;
  throw Error(Diagnostic{
      node.span,
      fmt::format("these settings need seamlint `{}`, and this is {}", node.text, product_version()),
      "install a version in that range"});
}

std::string beside(const Source& source, const std::string& path) {
  const std::filesystem::path folder = std::filesystem::path(source.path()).parent_path();
  return folder.empty() ? path : (folder / path).string();
}

std::string content_of(const Node& node) {
  std::string content = fmt::format("{:?}={:?}(", node.key, node.text);
  for (const Node& child : node.is_map() ? read_table(node) : node.items()) content += content_of(child);
  return content + ")";
}

void overlay(Settings& settings, const Settings& stronger) {
  add_all(settings.sources, stronger.sources);
  settings.content += stronger.content;
  add_all(settings.exclude, stronger.exclude);
  add_all(settings.include, stronger.include);
  if (stronger.has_default_excludes) settings.has_default_excludes = stronger.has_default_excludes;
  add_all(settings.lint_folders, stronger.lint_folders);
  if (!stronger.select.empty()) settings.select = stronger.select;
  // As an entry of `lints`, a stronger layer can take it back.
  for (const Written& pattern : settings.ignore)
    settings.lints.push_back({.pattern = pattern, .is_on = false});
  settings.ignore = stronger.ignore;
  add_all(settings.enforce, stronger.enforce);
  if (stronger.fail_on) settings.fail_on = stronger.fail_on;
  add_all(settings.lints, stronger.lints);
  add_all(settings.images, stronger.images);
  overlay(settings.semver, stronger.semver);
  for (const auto& [name, package] : stronger.packages) overlay(settings.packages[name], package);
  add_all(settings.exclude_packages, stronger.exclude_packages);
  if (!stronger.languages.empty()) settings.languages = stronger.languages;
}

/// Lays a file over `settings`, after those that it extends. `above` are the files that have led to it.
void add_layers(Settings& settings, std::unique_ptr<const Source> source, const BaseReader& read_base,
                std::vector<std::string> above = {}) {
  const Node document = read_toml(*source);
  const bool is_manifest = file_name(source->path()) == python_settings_file;
  const Node& table = is_manifest ? document["tool"]["seamlint"] : document;
  require_version(table["required-version"]);
  Settings layer = read_settings(table);
  layer.content = table ? content_of(table) : "";
  for (Written& folder : layer.lint_folders) folder.text = beside(*source, folder.text);

  if (const Node& extend = table["extend"]) {
    std::unique_ptr<const Source> base = read_base(beside(*source, read_string(extend)), extend);
    above.push_back(source->path());
    if (has_item(above, base->path()) || above.size() >= most_layers)
      throw Error(Diagnostic{extend.span, fmt::format("`{}` extends itself", base->path())});
    add_layers(settings, std::move(base), read_base, std::move(above));
  }
  layer.sources.push_back(std::move(source));
  overlay(settings, layer);
}

[[noreturn]] void fail_for_no_base(const Node& extend, std::string help) {
  throw Error(Diagnostic{extend.span, fmt::format("there is no file `{}`", extend.text), std::move(help)});
}

}  // namespace

Settings load_settings(const SteeringFiles& files, const Settings* policy) {
  Settings settings = policy != nullptr ? *policy : Settings();
  settings.policy = policy;
  // Its lints are loaded already.
  settings.lint_folders.clear();
  std::unique_ptr<const Source> source = files.read(std::string(settings_file_name));
  if (source == nullptr) {
    source = files.read(std::string(python_settings_file));
    // A broken manifest with none of our settings is the lints' business.
    if (source == nullptr || !contains(source->text(), "seamlint")) return settings;
  }
  add_layers(settings, std::move(source), [&](const std::string& written, const Node& extend) {
    const std::optional<std::string> path = resolve_path("", written);
    if (!path) {
      throw Error(Diagnostic{extend.span, "this path leaves the repository",
                             "put the file in a submodule, or pass it as `--config`"});
    }
    std::unique_ptr<const Source> base = files.read(*path);
    if (base == nullptr)
      fail_for_no_base(extend, "the path starts at this file's folder; a submodule must be checked out");
    return base;
  });
  // One file may serve as a base and as a policy, so only the repository's own cannot mean it.
  for (const Written& pattern : settings.enforce) {
    if (policy != nullptr || pattern.span.source != settings.sources.back().get()) continue;
    throw Error(Diagnostic{pattern.span, "`enforce` holds only in a policy", "pass this file as `--config`"});
  }
  settings.enforce = policy != nullptr ? policy->enforce : std::vector<Written>();
  return settings;
}

Settings load_policy_settings(const std::filesystem::path& file) {
  const auto read = [](const std::string& path) {
    return std::make_unique<TextSource>(path, read_file(path));
  };
  Settings settings;
  add_layers(settings, read(file), [&](const std::string& path, const Node& extend) {
    if (!std::filesystem::is_regular_file(path))
      fail_for_no_base(extend, "the path starts at this file's folder");
    return read(std::filesystem::relative(path));
  });
  return settings;
}

}  // namespace seamlint::driver
