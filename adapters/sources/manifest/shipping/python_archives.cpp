#include <algorithm>
#include <map>
#include <unordered_set>

#include "adapters/core/formats/regex.h"
#include "adapters/sources/manifest/python/layout.h"
#include "adapters/sources/manifest/python/selection.h"
#include "adapters/sources/manifest/python/setuptools.h"
#include "adapters/sources/manifest/shipping/archive.h"
#include "adapters/sources/manifest/shipping/setuptools_data.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

/// What the backends have in common. Each subclass answers for files within the project's directory.
class Backend {
 public:
  explicit Backend(const PythonProject& project) : project_(project), selection_(stated_selection(project)) {
    for (const ShippedFile& shipped : project.get<Layout>().files) {
      selected_.insert(shipped.file);
      if (shipped.file->path().ends_with(".py"))
        packages_.emplace(parent_path(shipped.file->path()), &shipped);
    }
    for (const NamedPath& named : project.named_paths) {
      const auto path = resolve_path(named.base, named.text);
      if (!path || named.role == "path dependency" || named.role == "workspace member") continue;
      (named.role == "license file" ? licenses_ : metadata_).emplace_back(*path);
    }
  }
  virtual ~Backend() = default;

  virtual Truth in_sdist(const File& file) const = 0;
  virtual Truth in_wheel(const File& file) const = 0;
  virtual bool excludes(const File& file) const {
    return selection_.excluded.covers(file.path(), project_.directory);
  }

 protected:
  std::string_view own_path(const File& file) const { return relative_path(file.path(), project_.directory); }

  static bool any_matches(const std::vector<Glob>& globs, std::string_view path) {
    return std::ranges::any_of(globs, [&](const Glob& glob) { return glob.matches(path); });
  }

  bool is_license(const File& file) const {
    static const Regex usual("(LICEN[CS]E|COPYING|NOTICE|AUTHORS)[^/]*");
    const bool is_listed = (*project_.pyproject)["project"]["license-files"] ||
                           any_setuptools_setting(project_, "license_files");
    return any_matches(licenses_, file.path()) || (!is_listed && usual.matches_whole(own_path(file)));
  }

  bool is_metadata(const File& file) const {
    return own_path(file) == "pyproject.toml" || is_license(file) || any_matches(metadata_, file.path());
  }

  /// Whether it is selected, or lies in a selected package under a name that no module could have.
  bool is_package_content(const File& file) const {
    if (selected_.contains(&file)) return true;
    if (Backend::excludes(file)) return false;
    if (selection_.is_stated) {
      return std::ranges::any_of(selection_.parts, [&](const Selection::Part& part) {
        return is_within(file.path(), part.path) && (!part.takes || part.takes(file));
      });
    }
    return std::ranges::any_of(project_.get<Layout>().packages, [&](const ShippedPackage& package) {
      return is_within(file.path(), package.path);
    });
  }

  const PythonProject& project_;
  Selection selection_;
  std::unordered_set<const File*> selected_;
  /// A module of each directory that has one.
  std::map<std::string_view, const ShippedFile*> packages_;
  std::vector<Glob> licenses_;
  std::vector<Glob> metadata_;
};

class Setuptools final : public Backend {
 public:
  explicit Setuptools(const PythonProject& project)
      : Backend(project),
        rules_(sdist_rules(project)),
        data_(data_patterns(project, "package_data")),
        excluded_data_(data_patterns(project, "exclude_package_data")) {
    const auto is_set = [&](std::string_view key) {
      const Node& setting = any_setuptools_setting(project, key);
      return setting || is_computed(setting);
    };
    takes_tracked_ =
        is_set("use_scm_version") || contains(join(texts_of(project.setup_py["setup_requires"]), " "), "scm");
    for (const Requirement& requirement : project.requirements) {
      if (requirement.kind != Requirement::Kind::build) continue;
      takes_tracked_ |= is_one_of(requirement.name, {"setuptools-scm", "setuptools-git"});
      if (requirement.name == "setuptools" && requirement.range)
        takes_typing_ &= requirement.range->intersects(VersionRange::at_least(Version({69})));
    }
    const Node& switch_node = any_setuptools_setting(project, "include_package_data");
    const bool is_default = !switch_node && !is_computed(switch_node);
    takes_sdist_data_ = is_default    ? truth(static_cast<bool>((*project.pyproject)["project"]))
                        : switch_node ? truth(is_one_of(to_lower(switch_node.text), {"true", "1", "yes"}))
                                      : Truth::unknown;
    const bool finds_packages = !selection_.is_stated && is_set("packages");
    const bool may_add =
        is_set("cmdclass") || is_set("distclass") || is_set("pbr") || !data_.complete || finds_packages;
    otherwise_ = may_add ? Truth::unknown : Truth::no;
    names_other_sources_ =
        is_set("ext_modules") || is_set("scripts") || is_set("data_files") || is_set("script_files");
  }

  Truth in_sdist(const File& file) const override {
    static const Regex usual(R"(README(\.(md|rst|txt))?|setup\.(py|cfg)|MANIFEST\.in|tests?/test[^/]*\.py)");
    if (is_metadata(file)) return Truth::yes;
    if (const SdistRule* rule = deciding_rule(file)) return truth(rule->adds);
    if (takes_tracked_ || usual.matches_whole(own_path(file)) || is_module(file) || is_data(file))
      return Truth::yes;
    return names_other_sources_ ? Truth::unknown : otherwise_;
  }

  Truth in_wheel(const File& file) const override {
    if (is_module(file) || is_license(file)) return Truth::yes;
    if (matches_data(excluded_data_, file)) return Truth::no;
    if (is_data(file)) return Truth::yes;
    const bool is_below_package = for_each_package_around(file, [](auto...) { return true; });
    return either(is_below_package ? both(takes_sdist_data_, in_sdist(file)) : Truth::no, otherwise_);
  }

  bool excludes(const File& file) const override {
    const SdistRule* rule = deciding_rule(file);
    if ((rule != nullptr && !rule->adds) || matches_data(excluded_data_, file)) return true;
    const Node& packages = any_setuptools_setting(project_, "packages");
    const Node& find = packages.is_map() ? packages["find"] : (*project_.setup_cfg)["options.packages.find"];
    return for_each_package_around(file, [&](std::string_view package, std::string_view rest) {
      const std::string name = fmt::format("{}.{}", package, replace_all(parent_path(rest), "/", "."));
      return std::ranges::any_of(listed_in(find["exclude"]), [&](const StatedText& pattern) {
        return Glob(pattern.value, GlobDialect::name).matches(name);
      });
    });
  }

 private:
  const SdistRule* deciding_rule(const File& file) const {
    const auto last = std::find_if(rules_.rbegin(), rules_.rend(),
                                   [&](const SdistRule& rule) { return rule.glob.matches(own_path(file)); });
    return last != rules_.rend() ? &*last : nullptr;
  }

  /// Gives `visit` the name of each shipped package around the file, and the path from there, until it says
  /// true.
  template <class Visit>
  bool for_each_package_around(const File& file, Visit visit) const {
    for (auto folder = parent_path(file.path()); !folder.empty(); folder = parent_path(folder)) {
      const auto found = packages_.find(folder);
      if (found == packages_.end()) continue;
      const auto& [module, source] = *found->second;
      const bool is_init = file_name(source->path()) == "__init__.py";
      if (!is_init && !contains(module, ".")) continue;
      const std::string_view package =
          std::string_view(module).substr(0, is_init ? module.size() : module.rfind('.'));
      if (visit(package, relative_path(file.path(), folder))) return true;
    }
    return false;
  }

  bool matches_data(const Partial<DataPattern>& patterns, const File& file) const {
    return for_each_package_around(file, [&](std::string_view package, std::string_view rest) {
      return std::ranges::any_of(patterns, [&](const DataPattern& data) {
        if (!data.package.empty() && data.package != package) return false;
        const std::string& pattern = data.pattern.value;
        const auto make = [&] {
          return Glob(resolve_path("", pattern).value_or(".."), GlobDialect::workspace);
        };
        return globs_.get(pattern, make).matches(rest);
      });
    });
  }

  bool is_module(const File& file) const { return file.path().ends_with(".py") && selected_.contains(&file); }

  bool is_data(const File& file) const {
    const bool is_typing = file.path().ends_with(".pyi") || file_name(file.path()) == "py.typed";
    return (is_typing && takes_typing_ && selected_.contains(&file)) || matches_data(data_, file);
  }

  std::vector<SdistRule> rules_;
  Partial<DataPattern> data_;
  Partial<DataPattern> excluded_data_;
  OnceMap<std::string, Glob> globs_;
  bool takes_tracked_ = false;
  bool takes_typing_ = true;
  bool names_other_sources_ = false;
  Truth takes_sdist_data_ = Truth::no;
  /// For a file that no known setting adds.
  Truth otherwise_ = Truth::no;
};

/// Hatch, Poetry, flit, PDM and uv, which take all that lies in a package.
class WholePackages final : public Backend {
 public:
  explicit WholePackages(const PythonProject& project) : Backend(project) {
    const std::string_view backend = before(project.build_backend, ".");
    if (backend == "hatchling") {
      read_hatch(project.hatch("build"));
    } else if (backend == "flit_core") {
      add_anchored(sdist_adds_, project.tool("flit")["sdist"]["include"]);
      add_anchored(sdist_drops_, project.tool("flit")["sdist"]["exclude"]);
    } else if (backend == "pdm") {
      const Node& build = project.tool("pdm")["build"];
      add_anchored(sdist_adds_, build["source-includes"]);
      if (!build["source-includes"]) sdist_adds_.add("tests", GlobDialect::plain);
      has_hooks_ = build["custom-hook"] ||
                   project.repo().find(join_path(project.directory, "pdm_build.py")) != nullptr;
    } else if (backend == "uv_build") {
      add_anchored(sdist_adds_, project.tool("uv")["build-backend"]["source-include"]);
    } else if (backend == "poetry" || backend.empty()) {
      read_poetry(project.tool("poetry"));
    } else {
      has_hooks_ = true;
    }
  }

  Truth in_sdist(const File& file) const override {
    if (is_metadata(file) || covers(forced_into_sdist_, file)) return Truth::yes;
    if (covers(sdist_drops_, file)) return Truth::no;
    const bool is_taken = covers(sdist_adds_, file) || (sdist_has_packages_ && is_package_content(file));
    return is_taken && !(obeys_gitignore_ && file.repo().git_ignores(file.path())) ? Truth::yes : otherwise();
  }

  Truth in_wheel(const File& file) const override {
    if (is_license(file) || covers(forced_into_wheel_, file)) return Truth::yes;
    return is_package_content(file) && !(obeys_gitignore_ && file.repo().git_ignores(file.path()))
               ? Truth::yes
               : otherwise();
  }

  bool excludes(const File& file) const override {
    return Backend::excludes(file) || covers(sdist_drops_, file);
  }

 private:
  Truth otherwise() const { return has_hooks_ ? Truth::unknown : Truth::no; }
  bool covers(const FilePatterns& patterns, const File& file) const {
    return patterns.covers(file.path(), project_.directory);
  }

  static void add_path(FilePatterns& patterns, std::string_view text) {
    patterns.add(resolve_path("", without_prefix(text, "/")).value_or(".."), GlobDialect::plain);
  }

  static void add_anchored(FilePatterns& patterns, const Node& list) {
    for (const Node& item : list.items()) add_path(patterns, item.text);
  }

  void read_hatch(const Node& build) {
    const auto setting = [&](std::string_view target, std::string_view key) -> const Node& {
      return build["targets"][target][key] ? build["targets"][target][key] : build[key];
    };
    for (const auto& [target, forced] :
         {std::pair("sdist", &forced_into_sdist_), std::pair("wheel", &forced_into_wheel_)}) {
      for (const Node& entry : setting(target, "force-include").entries()) add_path(*forced, entry.key);
      for (const Node& item : setting(target, "artifacts").items())
        forced->add(item.text, GlobDialect::gitignore);
      has_hooks_ |= std::ranges::any_of(setting(target, "hooks").entries(),
                                        [](const Node& hook) { return hook.key != "vcs"; });
    }
    for (const char* name : {"/.gitignore", "/hatch.toml", "/hatch_build.py"})
      forced_into_sdist_.add(name, GlobDialect::gitignore);
    for (const Node& item : setting("sdist", "exclude").items())
      sdist_drops_.add(item.text, GlobDialect::gitignore);
    const Node& only = setting("sdist", setting("sdist", "only-include") ? "only-include" : "packages");
    add_anchored(sdist_adds_, only);
    const auto included = setting("sdist", "include").items();
    if (!only && included.empty()) sdist_adds_.add("**", GlobDialect::plain);
    for (const Node& item : only ? included.first(0) : included)
      sdist_adds_.add(item.text, GlobDialect::gitignore);
    sdist_has_packages_ = false;
    obeys_gitignore_ = !build["ignore-vcs"].is_true();
  }

  void read_poetry(const Node& poetry) {
    for (const Node& item : poetry["include"].items()) {
      const auto formats = texts_of(item["format"]);
      const std::string& path = item.is_map() ? item["path"].text : item.text;
      if (formats.empty() || has_item(formats, "sdist")) add_path(forced_into_sdist_, path);
      if (has_item(formats, "wheel")) add_path(forced_into_wheel_, path);
    }
    has_hooks_ = static_cast<bool>(poetry["build"]);
    obeys_gitignore_ = true;
  }

  FilePatterns sdist_adds_;
  FilePatterns sdist_drops_;
  FilePatterns forced_into_sdist_;
  FilePatterns forced_into_wheel_;
  bool sdist_has_packages_ = true;
  bool obeys_gitignore_ = false;
  bool has_hooks_ = false;
};

}  // namespace

std::vector<Archive> python_archives(const Manifest& package) {
  const auto& project = static_cast<const PythonProject&>(package);
  std::shared_ptr<const Backend> backend;
  if (uses_setuptools(project)) {
    backend = std::make_shared<Setuptools>(project);
  } else {
    backend = std::make_shared<WholePackages>(project);
  }
  std::vector<Archive> archives;
  for (const auto& [kind, test] :
       {std::pair("sdist", &Backend::in_sdist), std::pair("wheel", &Backend::in_wheel)}) {
    const auto holds = [backend, test = test, &package](const File& file) {
      return is_within(file.path(), package.directory) ? ((*backend).*test)(file) : Truth::unknown;
    };
    const auto excludes = [backend, &package](const File& file) {
      return is_within(file.path(), package.directory) && backend->excludes(file);
    };
    archives.push_back({kind, &package, holds, excludes});
  }
  return archives;
}

}  // namespace seamlint::manifest
