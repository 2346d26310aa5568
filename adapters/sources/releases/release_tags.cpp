#include "adapters/sources/releases/release_tags.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "adapters/sources/manifest/manifest.h"
#include "base/path.h"

namespace seamlint::release {
namespace {

/// The directory of the package that each tag prefix names.
class PrefixIndex {
 public:
  explicit PrefixIndex(const Repo& repo) {
    for (const manifest::Manifest* package : manifest::all_manifests(repo)) {
      const std::string& directory = package->directory;
      by_name_[manifest::normalize_name(package->name)].insert(directory);
      by_path_[manifest::normalize_name(directory)].insert(directory);
      by_directory_name_[manifest::normalize_name(file_name(directory))].insert(directory);
    }
  }

  /// Nothing if it names none, or several.
  std::optional<std::string_view> directory_of(std::string_view prefix) const {
    for (const Index* index : {&by_name_, &by_path_, &by_directory_name_}) {
      const auto found = index->find(manifest::normalize_name(prefix));
      if (found == index->end()) continue;
      return found->second.size() == 1 ? std::optional(*found->second.begin()) : std::nullopt;
    }
    return std::nullopt;
  }

 private:
  using Index = std::map<std::string, std::set<std::string_view>>;

  Index by_name_;
  Index by_path_;
  Index by_directory_name_;
};

std::map<std::string_view, std::vector<VersionTag>> tags_by_directory(
    const Repo& repo, std::optional<TagName> (*parse)(std::string_view)) {
  std::map<std::string_view, std::vector<VersionTag>> by_directory;
  for (const git::Reference& reference : repo.get<git::History>().tags()) {
    auto name = parse(reference.name);
    if (!name) continue;
    const auto directory = name->prefix.empty() ? "" : directory_named(repo, name->prefix);
    if (directory) by_directory[*directory].push_back({std::move(*name), &reference});
  }
  return by_directory;
}

/// Whether it is a `1.2` on the commit of a `1.2.3`.
bool is_alias(const VersionTag& tag) {
  if (tag.version.release().size() != 2 || !tag.version.is_final()) return false;
  return std::ranges::any_of(tag.line->candidates, [&](const VersionTag& other) {
    return other.version.release().size() > 2 && other.version.truncated(2) == tag.version &&
           other.reference->commit() == tag.reference->commit();
  });
}

}  // namespace

std::optional<std::string_view> directory_named(const Repo& repo, std::string_view prefix) {
  return repo.get<PrefixIndex>().directory_of(prefix);
}

std::vector<const VersionTag*> tags_on_same_commit(const VersionTag& tag) {
  std::vector<const VersionTag*> others;
  for (const VersionTag& other : tag.line->candidates) {
    if (&other != &tag && other.reference->commit() == tag.reference->commit()) others.push_back(&other);
  }
  return others;
}

bool ReleaseLine::for_each_tag(const std::function<bool(const VersionTag&)>& visit) const {
  bool is_complete = true;
  for (const VersionTag& tag : candidates) {
    if (is_alias(tag)) continue;
    const Truth is_reached = repo->get<git::History>().reaches(*tag.reference);
    if (is_reached == Truth::unknown) is_complete = false;
    if (is_reached == Truth::yes && !visit(tag)) break;
  }
  return is_complete;
}

ReleaseLines::ReleaseLines(const Repo& repo) {
  auto by_directory = tags_by_directory(repo, parse_version_tag);
  // These count only for a package that has no others.
  by_directory.merge(tags_by_directory(repo, parse_underscored_tag));

  all.complete = repo.get<git::History>().tags().complete;
  for (auto& [directory, candidates] : by_directory) {
    std::ranges::sort(candidates, std::greater<>(),
                      [](const VersionTag& tag) { return std::tie(tag.version, tag.reference->name); });
    all.items.push_back({&repo, std::string(directory), std::move(candidates)});
  }
  for (ReleaseLine& line : all.items) {
    for (VersionTag& tag : line.candidates) tag.line = &line;
  }
}

const ReleaseLine* ReleaseLines::find(std::string_view directory) const {
  const auto line = std::ranges::lower_bound(all.items, directory, std::less<>(), &ReleaseLine::directory);
  return line != all.items.end() && line->directory == directory ? &*line : nullptr;
}

}  // namespace seamlint::release
