#include <algorithm>
#include <set>

#include "adapters/core/formats/glob.h"
#include "adapters/core/formats/regex.h"
#include "adapters/sources/manifest/shipping/archive.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::manifest {
namespace {

constexpr std::string_view never_packed =
    ".npmignore\n.gitignore\n.npmrc\n.svn\n.hg\nCVS\n/.lock-wscript\n/.wafpickle-*\n/build/config.gypi\n"
    "npm-debug.log\n.*.swp\n.DS_Store\n._*\n*.orig\n/archived-packages\n/node_modules\n/package-lock.json\n"
    "/yarn.lock\n/pnpm-lock.yaml\n/bun.lockb\n";

/// npm matches without regard to case.
struct NpmIgnoreFile {
  explicit NpmIgnoreFile(const File& file) : list(to_lower(file.text()), GlobDialect::gitignore) {}

  /// Unlike git, npm lets a later `!` bring back what lies in an ignored folder, if it names the way there.
  bool ignores(std::string_view path) const {
    const auto& rules = list.rules();
    const auto last = std::find_if(rules.rbegin(), rules.rend(),
                                   [&](const IgnoreList::Rule& rule) { return rule.glob.covers(path); });
    if (last == rules.rend() || !last->is_negated) return last != rules.rend();
    return !contains(without_suffix(last->glob.text(), "/"), "/") && contains(path, "/") &&
           ignores(parent_path(path));
  }

  IgnoreList list;
};

class TarballRules {
 public:
  explicit TarballRules(const Manifest& package)
      : package_(package), has_list_(npm_fields(package)["files"].is_list()) {
    const Node& fields = npm_fields(package);
    for (const Node& item : fields["files"].items()) {
      const std::string pattern = to_lower(without_prefix(without_prefix(item.text, "!"), "/"));
      const bool is_negated = item.text.starts_with('!');
      // An exclusion without a slash holds at any depth.
      const std::string path = is_negated && !contains(item.text, "/") ? "**/" + pattern : pattern;
      listed_.push_back({Glob(resolve_path("", path).value_or("..")), is_negated});
    }
    for (const Node* named : {&fields["main"], &fields["browser"], &fields["bin"]}) {
      for (const Node& path :
           named->is_map() && named == &fields["bin"] ? named->entries() : std::span(named, 1))
        always_.insert(resolve_path("", path.text).value_or(""));
    }
  }

  Truth holds(const File& file) const {
    if (npm_fields(package_)["publishConfig"]["directory"]) return Truth::unknown;
    // Without a list, the package may be an application that nobody packs.
    if (!is_within(file.path(), package_.directory)) return has_list_ ? Truth::no : Truth::unknown;
    const std::string_view path = relative_path(file.path(), package_.directory);
    static const Regex standard(R"((?i)package\.json|(readme|copying|licen[cs]e)(\.[^/]*[^~$/])?)");
    static const IgnoreList never(never_packed, GlobDialect::gitignore);
    if (file.entry().kind == TreeEntry::Kind::symlink) return Truth::no;
    if (standard.matches_whole(path) || always_.contains(path)) return Truth::yes;
    const IgnoreList::Rule* rule = listing_rule(path);
    if (rule != nullptr && !rule->is_negated && rule->glob.matches(to_lower(path)) && rule->glob.is_literal())
      return Truth::yes;
    if (never.ignores(path) || excludes(file) || (has_list_ && rule == nullptr)) return Truth::no;
    // The package managers differ on what lies in a folder that a pattern such as `template-*` matches.
    const bool is_below_match = rule != nullptr && !rule->glob.is_literal() &&
                                !rule->glob.matches(to_lower(path)) &&
                                !fmt::format("/{}", rule->glob.text()).ends_with("/*");
    return is_below_match ? Truth::unknown : Truth::yes;
  }

  bool excludes(const File& file) const {
    if (!is_within(file.path(), package_.directory)) return false;
    const IgnoreList::Rule* rule = listing_rule(relative_path(file.path(), package_.directory));
    if (rule != nullptr && rule->is_negated) return true;
    for (std::string_view folder = file.path(); folder != package_.directory;) {
      folder = parent_path(folder);
      // The list takes the place of the ignore file beside it.
      if (has_list_ && folder == package_.directory) break;
      const File* ignores = file.repo().find(join_path(folder, ".npmignore"));
      if (ignores == nullptr) ignores = file.repo().find(join_path(folder, ".gitignore"));
      if (ignores != nullptr &&
          ignores->get<NpmIgnoreFile>().ignores(to_lower(relative_path(file.path(), folder))))
        return true;
    }
    return false;
  }

 private:
  const IgnoreList::Rule* listing_rule(std::string_view path) const {
    const std::string lower = to_lower(path);
    const auto last = std::find_if(listed_.rbegin(), listed_.rend(), [&](const IgnoreList::Rule& rule) {
      return rule.glob.text().empty() || rule.glob.covers(lower);
    });
    return last != listed_.rend() ? &*last : nullptr;
  }

  const Manifest& package_;
  bool has_list_;
  std::vector<IgnoreList::Rule> listed_;
  std::set<std::string, std::less<>> always_;
};

}  // namespace

Archive npm_tarball(const Manifest& package) {
  const auto rules = std::make_shared<const TarballRules>(package);
  return {"tarball", &package, [rules](const File& file) { return rules->holds(file); },
          [rules](const File& file) { return rules->excludes(file); }};
}

}  // namespace seamlint::manifest
