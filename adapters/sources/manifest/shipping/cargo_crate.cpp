#include "adapters/core/formats/glob.h"
#include "adapters/sources/manifest/cargo.h"
#include "adapters/sources/manifest/shipping/archive.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

class CrateRules {
 public:
  explicit CrateRules(const CargoManifest& crate)
      : crate_(crate),
        has_list_(!package_key(crate, "include").items().empty()),
        rules_(join(texts_of(package_key(crate, has_list_ ? "include" : "exclude")), "\n"),
               GlobDialect::gitignore) {
    for (const char* key : {"readme", "license-file"}) {
      const Node& named = package_key(crate, key);
      if (named.kind == Node::Kind::string)
        always_.push_back(resolve_path(parent_path(named.span.path()), named.text).value_or(""));
    }
    for (const char* name : {"README.md", "README.txt", "README"}) {
      const Node& readme = package_key(crate, "readme");
      if ((readme && !readme.is_true()) || crate.repo().find(join_path(crate.directory, name)) == nullptr)
        continue;
      always_.push_back(join_path(crate.directory, name));
      break;
    }
  }

  Truth holds(const File& file) const {
    // crates.io takes no crate without a description, so one that lacks it is hardly packed.
    if (!is_within(file.path(), crate_.directory))
      return package_key(crate_, "description") ? Truth::no : Truth::unknown;
    const std::string_view path = relative_path(file.path(), crate_.directory);
    if (is_one_of(path, {"Cargo.toml", "Cargo.lock"}) || has_item(always_, file.path())) return Truth::yes;
    if (path.starts_with("target/")) return Truth::no;
    for (auto folder = parent_path(file.path()); folder != crate_.directory; folder = parent_path(folder)) {
      if (file.repo().find(join_path(folder, "Cargo.toml")) != nullptr) return Truth::no;
    }
    const IgnoreList::Rule* rule = deciding_rule(path);
    return truth(has_list_ == (rule != nullptr && !rule->is_negated));
  }

  bool excludes(const File& file) const {
    if (!is_within(file.path(), crate_.directory)) return false;
    const IgnoreList::Rule* rule = deciding_rule(relative_path(file.path(), crate_.directory));
    return rule != nullptr && rule->is_negated == has_list_;
  }

 private:
  /// Unlike git, Cargo asks about the file before its folders.
  const IgnoreList::Rule* deciding_rule(std::string_view path) const {
    for (std::string_view part = path; !part.empty(); part = parent_path(part)) {
      if (const IgnoreList::Rule* rule = rules_.last_match(part, part != path)) return rule;
    }
    return nullptr;
  }

  const CargoManifest& crate_;
  bool has_list_;
  IgnoreList rules_;
  std::vector<std::string> always_;
};

}  // namespace

Archive cargo_crate(const Manifest& package) {
  const auto rules = std::make_shared<const CrateRules>(static_cast<const CargoManifest&>(package));
  return {"crate", &package, [rules](const File& file) { return rules->holds(file); },
          [rules](const File& file) { return rules->excludes(file); }};
}

}  // namespace seamlint::manifest
