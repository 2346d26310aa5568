#include "adapters/sources/manifest/python/selection.h"

#include <algorithm>
#include <map>

#include "adapters/sources/manifest/python/setuptools.h"
#include "adapters/sources/manifest/reading.h"
#include "adapters/sources/python/names.h"
#include "adapters/sources/python/resolve.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

/// One that leaves the tree becomes a path that nothing has.
std::string path_in(const Selection& selection, std::string_view written) {
  return resolve_path(selection.directory, written).value_or("..");
}

std::string dotted(std::string_view path) { return replace_all(without_suffix(path, ".py"), "/", "."); }

/// A file, a directory or a pattern below `root`, which becomes the package `into` if one is named.
void select_path(Selection& selection, const std::string& root, std::string_view written,
                 const std::string& into = {}) {
  selection.is_stated = true;
  if (into.empty()) selection.add_root(root);
  const auto path = resolve_path(root, written);
  if (!path || !is_within(*path, root)) return;
  if (has_wildcard(written)) {
    selection.parts.push_back(
        {root, into, [glob = Glob(*path)](const File& file) { return glob.covers(file.path()); }});
  } else {
    selection.parts.push_back({*path, python::child_name(into, dotted(relative_path(*path, root)))});
  }
}

/// `prefix` goes before each pattern that is not anchored by a `/`.
void exclude_gitignored(Selection& selection, const Node& patterns, std::string_view prefix = {}) {
  for (const Node& pattern : patterns.items()) {
    const bool stays = pattern.text.find_first_of("/!") == 0;
    selection.excluded.add(fmt::format("{}{}", stays ? "" : prefix, pattern.text), GlobDialect::gitignore);
  }
}

/// A pattern from the project's directory, with or without `./` before it and `/` after it.
std::string anchored(std::string_view pattern) { return resolve_path("", pattern).value_or(".."); }

void exclude_anchored(Selection& selection, const Node& patterns) {
  for (const Node& pattern : patterns.items())
    selection.excluded.add(anchored(pattern.text), GlobDialect::plain);
}

std::vector<Glob> package_patterns(const Node& node) {
  std::vector<Glob> patterns;
  for (const StatedText& pattern : listed_in(node)) patterns.emplace_back(pattern.value, GlobDialect::name);
  return patterns;
}

/// setuptools' `find`, for one directory of `where`.
void select_found(Selection& selection, const std::string& root, const Node& find, bool takes_namespaces) {
  selection.add_root(root);
  if (find["include"].is_list() && find["include"].items().empty()) return;
  const auto takes = [root, takes_namespaces, included = package_patterns(find["include"]),
                      excluded = package_patterns(find["exclude"])](const File& file) {
    const std::string_view directory = parent_path(file.path());
    const std::string package = dotted(relative_path(directory, root));
    const auto matches = [&](const Glob& glob) { return glob.matches(package); };
    if (package.empty() || (!included.empty() && std::ranges::none_of(included, matches))) return false;
    for (auto above = directory; !takes_namespaces && above != root; above = parent_path(above)) {
      if (file.repo().find(join_path(above, "__init__.py")) == nullptr) return false;
    }
    return std::ranges::none_of(excluded, matches);
  };
  selection.parts.push_back({root, "", takes});
}

/// setuptools' `package_dir`: from package names, or the empty name, to directories.
class PackageDirectories {
 public:
  PackageDirectories(const Selection& selection, const Node& setting) : fallback_(selection.directory) {
    for (const Node& entry : setting.entries()) {
      if (entry.is_scalar()) stated_[entry.key] = path_in(selection, entry.text);
    }
    for (const StatedText& line : listed_in(setting)) {
      stated_[std::string(trim(before(line.value, "=")))] = path_in(selection, trim(after(line.value, "=")));
    }
  }

  const std::map<std::string, std::string, std::less<>>& stated() const { return stated_; }

  std::string of(std::string_view package) const {
    for (std::string_view outer = package;;) {
      const std::string rest = replace_all(without_prefix(package.substr(outer.size()), "."), ".", "/");
      const auto found = stated_.find(outer);
      if (found != stated_.end()) return rest.empty() ? found->second : join_path(found->second, rest);
      if (outer.empty()) return rest.empty() ? fallback_ : join_path(fallback_, rest);
      outer = python::parent_name(outer);
    }
  }

 private:
  std::string fallback_;
  std::map<std::string, std::string, std::less<>> stated_;
};

void select_for_setuptools(const PythonProject& project, Selection& selection) {
  const auto setting = [&](std::string_view key) -> const Node& {
    const Node& modern = project.tool("setuptools")[replace_all(key, "_", "-")];
    return modern ? modern : setuptools_setting(project, key);
  };
  const PackageDirectories directories(selection, setting("package_dir"));
  const Node& packages = setting("packages");
  const Node& modules = setting("py_modules");
  const bool finds =
      packages["find"] || packages.text.starts_with("find:") || packages.text.starts_with("find_namespace:");
  const Node& find = packages.is_map() ? packages["find"] : (*project.setup_cfg)["options.packages.find"];
  const auto listed = listed_in(packages);
  selection.is_stated =
      (packages || modules) && listed.complete && std::ranges::none_of(find.entries(), is_computed);
  if (directories.stated().contains("")) selection.add_root(directories.of(""));
  if (!selection.is_stated) {
    for (const auto& [name, path] : directories.stated()) {
      if (!name.empty()) selection.parts.push_back({path, name});
    }
    return;
  }

  for (const StatedText& module : listed_in(modules)) selection.add_module(directories.of(""), module.value);
  if (finds) {
    const bool takes_namespaces = !find["namespaces"].is_false() && !packages.text.starts_with("find:");
    for (const StatedText& where : listed_in(find["where"])) {
      select_found(selection, path_in(selection, where.value), find, takes_namespaces);
    }
    if (!find["where"]) select_found(selection, directories.of(""), find, takes_namespaces);
    return;
  }
  for (const StatedText& package : listed) {
    const std::string path = directories.of(package.value);
    const std::string own_part = replace_all(package.value, ".", "/");
    if (path == own_part || path.ends_with("/" + own_part))
      selection.add_root(without_suffix(without_suffix(path, own_part), "/"));
    selection.parts.push_back(
        {path, package.value, [path](const File& file) { return parent_path(file.path()) == path; }});
  }
}

/// From a directory to the package that it becomes in a wheel, or to the empty name.
using HatchSources = std::map<std::string, std::string>;

/// Selects what `part` takes at its path, under the names that `sources` give it.
void select_moved(Selection& selection, const HatchSources& sources, Selection::Part part) {
  selection.is_stated = true;
  for (std::string_view source = part.path;; source = parent_path(source)) {
    if (const auto found = sources.find(std::string(source)); found != sources.end()) {
      part.name = python::child_name(found->second, dotted(relative_path(part.path, source)));
      return selection.parts.push_back(std::move(part));
    }
    if (source.empty()) break;
  }
  const std::string inside = part.path.empty() ? "" : part.path + "/";
  for (auto source = sources.lower_bound(inside);
       source != sources.end() && source->first.starts_with(inside); ++source) {
    selection.parts.push_back({source->first, source->second, part.takes});
  }
  if (!is_within(part.path, selection.directory)) return;
  part.name = dotted(relative_path(part.path, selection.directory));
  selection.parts.push_back(std::move(part));
}

void select_for_hatch(const Node& build, Selection& selection) {
  const auto setting = [&](std::string_view key) -> const Node& {
    const Node& of_wheel = build["targets"]["wheel"][key];
    return of_wheel ? of_wheel : build[key];
  };
  exclude_gitignored(selection, setting("exclude"));
  for (const Node& artifact : setting("artifacts").items())
    selection.excluded.add("!" + artifact.text, GlobDialect::gitignore);
  selection.takes_only_packages = setting("only-packages").is_true();
  if (setting("bypass-selection").is_true()) selection.is_stated = true;

  for (const Node& forced : setting("force-include").entries()) {
    selection.excluded.add("!" + anchored(forced.key), GlobDialect::plain);
    const std::string into = anchored(forced.text);
    const bool is_nameable = !contains(without_suffix(into, ".py"), ".");
    if (is_nameable) selection.parts.push_back({path_in(selection, forced.key), dotted(into)});
  }

  HatchSources sources;
  for (const Node& source : setting("sources").items()) sources.emplace(path_in(selection, source.text), "");
  for (const Node& source : setting("sources").entries())
    sources.emplace(path_in(selection, source.key), dotted(anchored(source.text)));
  for (const Node& package : setting("packages").items())
    sources.emplace(parent_path(path_in(selection, package.text)), "");
  for (const auto& [source, package] : sources) {
    if (package.empty()) selection.add_root(source);
  }

  const auto paths = (setting("only-include") ? setting("only-include") : setting("packages")).items();
  for (const Node& path : paths)
    select_moved(selection, sources, {path_in(selection, without_prefix(path.text, "/"))});
  if (!paths.empty() || setting("include").items().empty()) return;
  FilePatterns included;
  for (const Node& pattern : setting("include").items())
    included.add(without_prefix(pattern.text, "./"), GlobDialect::gitignore);
  const auto takes = [included, directory = selection.directory](const File& file) {
    return included.covers(file.path(), directory);
  };
  select_moved(selection, sources, {selection.directory, "", takes});
}

void select_for_poetry(const Node& poetry, Selection& selection) {
  exclude_anchored(selection, poetry["exclude"]);
  for (const Node& entry : poetry["include"].items()) {
    if (!has_item(texts_of(entry["format"]), "wheel")) continue;
    selection.excluded.add("!" + anchored(entry["path"].text), GlobDialect::plain);
    const Glob glob(path_in(selection, entry["path"].text));
    selection.additions.push_back(
        {selection.directory, "", [glob](const File& file) { return glob.covers(file.path()); }});
  }
  for (const Node& package : poetry["packages"].items()) {
    if (texts_of(package["format"]) == std::vector<std::string>{"sdist"}) continue;
    select_path(selection, path_in(selection, package["from"].text), package["include"].text,
                dotted(anchored(package["to"].text)));
  }
}

void select_for_pdm(const Node& build, Selection& selection) {
  exclude_anchored(selection, build["excludes"]);
  exclude_anchored(selection, build["source-includes"]);
  if (build["package-dir"]) selection.add_root(path_in(selection, build["package-dir"].text));
  for (const Node& item : build["includes"].items()) {
    const std::string source = path_in(selection, build["package-dir"] ? build["package-dir"].text : "src");
    const std::string path = path_in(selection, item.text);
    const std::string& root = is_within(path, source) ? source : selection.directory;
    if (is_within(path, root)) select_path(selection, root, relative_path(path, root));
  }
}

/// For backends that take module names, and look in `src` and in the project unless a root is given.
void select_named(const PythonProject& project, Selection& selection, const Node& names, const Node& root) {
  if (root) selection.add_root(path_in(selection, root.text));
  for (const std::string& name : texts_of(names)) {
    selection.is_stated = true;
    const std::vector<std::string> src = {join_path(project.directory, "src")};
    const bool is_in_src = python::find_module(project.repo(), src, name) != nullptr;
    selection.add_module(root        ? path_in(selection, root.text)
                         : is_in_src ? src.front()
                                     : project.directory,
                         name);
  }
}

/// Its package lies in `python-source`, else in `src` or beside the manifest.
void select_for_maturin(const PythonProject& project, const Node& maturin, Selection& selection) {
  for (const Node& entry : maturin["exclude"].items()) {
    if (!entry.is_map() || has_item(texts_of(entry["format"]), "wheel"))
      selection.excluded.add((entry.is_map() ? entry["path"] : entry).text, GlobDialect::gitignore);
  }
  const std::string_view package = before(maturin["module-name"].text, ".");
  if (maturin["python-source"]) {
    selection.add_root(path_in(selection, maturin["python-source"].text));
  } else if (!package.empty() &&
             python::find_module(project.repo(), std::span(&project.directory, 1), package) != nullptr) {
    selection.add_module(project.directory, package);
  }
}

void select_for_scikit_build(const PythonProject& project, const Node& wheel, Selection& selection) {
  exclude_gitignored(selection, wheel["exclude"], "**/");
  const auto select = [&](const std::string& path, std::string_view into) {
    select_path(selection, std::string(parent_path(path)), file_name(path), dotted(parent_path(into)));
  };
  for (const Node& package : wheel["packages"].children)
    select(path_in(selection, package.text), package.key);
  if (wheel["packages"]) return;
  const std::string root = join_path(project.directory, "python");
  const std::string name = replace_all(project.name, "-", "_");
  if (python::find_module(project.repo(), std::span(&root, 1), name) != nullptr)
    select(join_path(root, name), "");
}

}  // namespace

void FilePatterns::add(std::string_view pattern, GlobDialect dialect) {
  rules_.push_back({Glob(without_prefix(pattern, "!"), dialect), pattern.starts_with('!')});
}

bool FilePatterns::covers(std::string_view path, std::string_view directory) const {
  const IgnoreList::Rule* rule = deciding_rule(path, directory);
  return rule != nullptr && !rule->is_negated;
}

bool FilePatterns::takes_out(std::string_view path, std::string_view directory) const {
  const IgnoreList::Rule* rule = deciding_rule(path, directory);
  return rule != nullptr && rule->is_negated;
}

const IgnoreList::Rule* FilePatterns::deciding_rule(std::string_view path, std::string_view directory) const {
  if (rules_.empty() || !is_within(path, directory)) return nullptr;
  const auto last = std::find_if(rules_.rbegin(), rules_.rend(), [&](const IgnoreList::Rule& rule) {
    return rule.glob.covers(relative_path(path, directory));
  });
  return last != rules_.rend() ? &*last : nullptr;
}

void Selection::add_root(std::string_view root) { add_once(roots, root); }

void Selection::add_module(std::string_view root, std::string_view name) {
  add_root(root);
  const std::string path = join_path(root, replace_all(name, ".", "/"));
  parts.push_back({path, std::string(name)});
  parts.push_back({path + ".py", std::string(name)});
}

Selection stated_selection(const PythonProject& project) {
  Selection selection{.directory = project.directory};
  // Without a backend's name, its table tells which one is meant.
  const auto uses = [&](std::string_view backend, const Node& table) {
    return project.build_backend.empty() ? static_cast<bool>(table)
                                         : project.build_backend.starts_with(backend);
  };
  if (const Node& hatch = project.hatch("build"); uses("hatchling", hatch)) {
    select_for_hatch(hatch, selection);
  } else if (const Node& poetry = project.tool("poetry"); uses("poetry", poetry)) {
    select_for_poetry(poetry, selection);
  } else if (const Node& pdm = project.tool("pdm")["build"]; uses("pdm", pdm)) {
    select_for_pdm(pdm, selection);
  } else if (const Node& flit = project.tool("flit")["module"]; uses("flit", flit)) {
    select_named(project, selection, flit["name"], Node());
  } else if (const Node& uv = project.tool("uv")["build-backend"]; uses("uv_build", uv)) {
    exclude_gitignored(selection, uv["source-exclude"], "**/");
    exclude_gitignored(selection, uv["wheel-exclude"], "**/");
    select_named(project, selection, uv["module-name"], uv["module-root"]);
  } else if (const Node& maturin = project.tool("maturin"); uses("maturin", maturin)) {
    select_for_maturin(project, maturin, selection);
  } else if (const Node& scikit = project.tool("scikit-build"); uses("scikit_build_core", scikit)) {
    select_for_scikit_build(project, scikit["wheel"], selection);
  } else {
    select_for_setuptools(project, selection);
  }
  selection.defaults_to_namesake =
      is_one_of(before(project.build_backend, "."),
                {"flit_core", "hatchling", "poetry", "scikit_build_core", "uv_build"});
  return selection;
}

}  // namespace seamlint::manifest
