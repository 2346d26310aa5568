#include "adapters/links/release/release_groups.h"

#include <algorithm>
#include <map>

#include "adapters/core/formats/glob.h"
#include "adapters/core/repo/documents.h"
#include "adapters/sources/releases/release_tags.h"
#include "base/path.h"

namespace seamlint::release {
namespace {

using manifest::Manifest;

ReleaseGroup fixed_group(const ReleaseGroup& published, const Node& names) {
  std::vector<IgnoreList::Rule> rules;
  for (const Node& name : names.items()) {
    const bool is_negated = name.text.starts_with('!');
    rules.push_back({Glob(name.text.substr(is_negated ? 1 : 0)), is_negated});
  }
  ReleaseGroup group;
  for (const Manifest* member : published.members) {
    const auto last = std::find_if(rules.rbegin(), rules.rend(), [&](const IgnoreList::Rule& rule) {
      return rule.glob.matches(member->name);
    });
    if (last != rules.rend() && !last->is_negated) group.members.push_back(member);
  }
  return group;
}

/// Unknown if the member was not there yet.
Truth had_version_of(const Manifest& member, const VersionTag& tag) {
  const Repo* past = tag.reference->repo();
  const Manifest* then =
      past != nullptr ? manifest::package_in(*past, member.ecosystem, member.directory) : nullptr;
  return then != nullptr && then->version ? truth(then->version->value == tag.version) : Truth::unknown;
}

ReleaseGroup tagged_group(const ReleaseGroup& published, const manifest::PackageWorkspace& workspace) {
  const manifest::StatedVersion* usual = published.version();
  const auto is_current = [&](const Manifest* member) { return member->version->value == usual->value; };
  if (usual == nullptr || std::ranges::all_of(published.members, is_current)) return {};

  std::vector<const VersionTag*> tags;
  if (const ReleaseLine* line = repo_of(workspace.span).get<ReleaseLines>().find(workspace.directory)) {
    line->for_each_tag([&](const VersionTag& tag) {
      if (tag.version < usual->value) tags.push_back(&tag);
      return tags.size() < 2;
    });
  }
  if (tags.size() < 2) return {};

  ReleaseGroup group;
  for (const Manifest* member : published.members) {
    const Truth kept_step = both(had_version_of(*member, *tags[0]), had_version_of(*member, *tags[1]));
    // One that has caught up shows that members are bumped only when they change.
    if (kept_step == Truth::no && is_current(member)) return {};
    if (kept_step == Truth::yes) group.members.push_back(member);
  }
  return group;
}

}  // namespace

const manifest::StatedVersion* ReleaseGroup::version() const {
  std::map<Version, std::size_t> counts;
  for (const Manifest* member : members) {
    if (++counts[member->version->value] * 2 > members.size()) return &*member->version;
  }
  return nullptr;
}

std::vector<ReleaseGroup> release_groups(const manifest::PackageWorkspace& workspace) {
  ReleaseGroup published;
  for (const Manifest* member : workspace.members) {
    if (manifest::is_publishable(*member) && member->version &&
        !manifest::is_placeholder(member->version->value))
      published.members.push_back(member);
  }
  const File* settings =
      repo_of(workspace.span).find(join_path(workspace.directory, ".changeset/config.json"));
  if (settings == nullptr) return {tagged_group(published, workspace)};
  std::vector<ReleaseGroup> groups;
  for (const Node& names : json_of(*settings).root()["fixed"].items())
    groups.push_back(fixed_group(published, names));
  return groups;
}

}  // namespace seamlint::release
