#include "adapters/links/release/bindings.h"

#include "adapters/links/release/release_groups.h"
#include "adapters/sources/changelog/changelog.h"
#include "adapters/sources/git/shallow_watch.h"
#include "adapters/sources/manifest/package/bindings.h"
#include "adapters/sources/releases/release_tags.h"
#include "base/unless_empty.h"

namespace seamlint::release {
namespace {

using engine::Arguments;
using engine::Neighbors;

void add_release_lines(const Repo& repo, const Arguments& arguments, Neighbors& out) {
  const auto& lines = repo.get<ReleaseLines>();
  if (!lines.all.complete) {
    git::ShallowWatch::note_missing_history(repo.workspace());
    out.mark_incomplete();
  }
  if (const engine::Value directory = arguments["directory"]; directory.is_null()) {
    out.add(lines.all.items);
  } else {
    out.add(lines.find(directory.as_string()));
  }
}

void add_version_tags(const ReleaseLine& line, const Arguments& arguments, Neighbors& out) {
  std::int64_t left = arguments["limit"].is_null() ? INT64_MAX : arguments["limit"].as_integer();
  if (left <= 0) return;
  const bool is_complete =
      line.for_each_tag([&](const VersionTag& tag) { return out.add(tag) && --left > 0; });
  if (!is_complete || !line.repo->get<ReleaseLines>().all.complete) out.mark_incomplete();
}

std::vector<const changelog::Heading*> headings_of(const VersionTag& tag) {
  std::vector<const changelog::Heading*> headings;
  for (const changelog::Changelog* notes : changelog::changelogs_in(*tag.line->repo, tag.line->directory)) {
    for (const changelog::Heading& heading : notes->headings) {
      if (heading.covers(tag.version)) headings.push_back(&heading);
    }
  }
  return headings;
}

void add_tagged_manifests(const VersionTag& tag, const Arguments& /*arguments*/, Neighbors& out) {
  if (const Repo* repo = tag.reference->repo()) {
    manifest::add_manifests(manifest::manifests_in(*repo, tag.line->directory), out);
  } else {
    out.mark_incomplete();
  }
}

}  // namespace

void bind_release_links(engine::Bindings& bindings) {
  bindings.extend<manifest::PackageWorkspace>().edge("release_group", release_groups);
  bindings.type<ReleaseGroup>("ReleaseGroup")
      .property("size", [](const ReleaseGroup& group) { return group.members.size(); })
      .edge("version", &ReleaseGroup::version)
      .edge("member", manifest::to_packages(&ReleaseGroup::members));
  bindings.extend<Repo>().edge("release_line", add_release_lines);
  bindings.type<ReleaseLine>("ReleaseLine")
      .property("directory", &ReleaseLine::directory)
      .edge("tag", add_version_tags)
      .edge("manifest",
            [](const ReleaseLine& line, const Arguments&, Neighbors& out) {
              manifest::add_manifests(manifest::manifests_in(*line.repo, line.directory), out);
            })
      .edge("changelog", [](const ReleaseLine& line) {
        const auto changelogs = changelog::changelogs_in(*line.repo, line.directory);
        return changelogs.empty() ? nullptr : changelogs.front();
      });
  bindings.type<VersionTag>("VersionTag")
      .property("name", [](const VersionTag& tag) { return std::string_view(tag.reference->name); })
      .property("prefix", [](const VersionTag& tag) { return unless_empty(tag.prefix); })
      .property("version", &VersionTag::version)
      .property("versions", [](const VersionTag& tag) { return VersionRange::exact(tag.version); })
      .property("upcoming_version",
                [](const VersionTag& tag) {
                  return tag.version < tag.version.base() ? std::optional(tag.version.base()) : std::nullopt;
                })
      .property("is_final", [](const VersionTag& tag) { return tag.version.is_final(); })
      .edge("same_commit", tags_on_same_commit)
      .edge("repo", [](const VersionTag& tag) { return tag.reference->repo(); })
      .edge("manifest", add_tagged_manifests)
      .edge("changelog_heading", headings_of);
}

}  // namespace seamlint::release
