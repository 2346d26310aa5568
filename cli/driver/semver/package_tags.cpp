#include "cli/driver/semver/package_tags.h"

#include <algorithm>

#include "adapters/sources/manifest/manifest.h"
#include "adapters/sources/releases/release_tags.h"
#include "adapters/sources/releases/tag_style.h"
#include "base/lists.h"
#include "base/text.h"
#include "cli/driver/semver/version_rule.h"

namespace seamlint::driver {
namespace {

using Tie = ReleaseTag::Tie;

/// Each costs a look for packages in another tree.
constexpr std::size_t most_inspected_tags = 24;

/// The same for `libshop`, `python-shop` and `Shop`.
std::string bare_name(std::string_view name) {
  const std::string normal = manifest::normalize_name(name);
  return replace_all(without_prefix(without_prefix(normal, "lib"), "python-"), "-", "");
}

}  // namespace

PackageTags::PackageTags(Package package, std::string_view pattern, Company company, VersionIn version_in)
    : package_(std::move(package)),
      pattern_(replace_all(pattern, "{name}", package_.name)),
      version_in_(std::move(version_in)) {
  for (const git::Reference& reference : package_.repo->workspace().get<git::Commits>().tags()) {
    if (auto tag = read(reference, company)) tags_.push_back(std::move(*tag));
  }
  // Tags of another scheme, such as the dates of deployments, would outrank every release.
  const std::optional<Version> declared = real_version(package_.version);
  const auto is_small = [](const ReleaseTag& tag) {
    return tag.tie != Tie::loose && !is_calendar(tag.version);
  };
  const bool doubts_dates = declared && !is_calendar(*declared) && std::ranges::any_of(tags_, is_small);
  const bool has_own = has_item(tags_, Tie::own, &ReleaseTag::tie);
  for (ReleaseTag& tag : tags_) {
    if ((has_own && tag.tie == Tie::shared) || (doubts_dates && is_calendar(tag.version)))
      tag.tie = Tie::loose;
  }
  // A package seldom declares less than it once did, so these are not worth a look.
  std::erase_if(tags_, [&](const ReleaseTag& tag) {
    return tag.tie == Tie::loose && declared && tag.version.base() > declared->base();
  });
  // A floating `v1.2` comes after `v1.2.0`.
  std::ranges::sort(tags_, std::greater<>(), [](const ReleaseTag& tag) {
    return std::make_tuple(std::cref(tag.version), tag.tie, tag.version.release().size(),
                           std::cref(tag.reference->name));
  });
}

std::optional<ReleaseTag> PackageTags::read(const git::Reference& reference, Company company) const {
  if (!pattern_.empty()) {
    if (auto version = release::version_by_pattern(reference.name, pattern_)) return {{*version, &reference}};
  }
  const std::optional<release::StyledTag> name = release::parse_any_tag(reference.name, package_.name);
  if (!name) return std::nullopt;
  ReleaseTag tag{name->version, &reference, Tie::loose};
  if (name->prefix.empty()) {
    tag.tie = company == Company::none || package_.directory.empty() ? Tie::own : Tie::shared;
  } else if (const auto directory = release::directory_named(*package_.repo, name->prefix)) {
    const bool is_namesake =
        manifest::normalize_name(name->prefix) == manifest::normalize_name(package_.name);
    if (*directory != package_.directory && !is_namesake) return std::nullopt;
    tag.tie = Tie::own;
  } else if (bare_name(name->prefix) == bare_name(package_.name)) {
    tag.tie = Tie::own;
  }
  const bool may_be_either = name->prefix.empty() || bare_name(name->prefix) == bare_name(package_.name);
  if (name->is_doubtful || !pattern_.empty() || (company == Company::namesake && may_be_either))
    tag.tie = Tie::loose;
  return tag;
}

bool PackageTags::counts(const ReleaseTag& tag) const {
  if (tag.reference->commit() == nullptr) return false;
  if (tag.tie != Tie::loose) return true;
  for (const auto& [known, answer] : inspected_) {
    if (known == &tag) return answer;
  }
  if (inspected_.size() >= most_inspected_tags) return false;
  const std::optional<Version> declared = declared_at(tag);
  return inspected_.emplace_back(&tag, declared && public_version(*declared) == public_version(tag.version))
      .second;
}

const ReleaseTag* PackageTags::on(const Repo& revision) const {
  const std::optional<ContentId> commit = revision.workspace().commit_of(revision);
  if (!commit) return nullptr;
  const ReleaseTag* highest = nullptr;
  for (const ReleaseTag& tag : tags_) {
    if (tag.reference->name == revision.origin()) return &tag;
    const git::Commit* target = tag.reference->commit();
    if (highest == nullptr && target != nullptr && target->id == *commit && counts(tag)) highest = &tag;
  }
  return highest;
}

}  // namespace seamlint::driver
