#pragma once

#include <string_view>
#include <vector>

#include "adapters/core/formats/version.h"
#include "adapters/core/repo/repo.h"

namespace seamlint::changelog {

/// A version in a heading. A heading may hold several.
struct Heading {
  /// `1.2` for `1.2.x`.
  Version version;
  /// It stands for all releases that start with this many of its numbers; 0 for one release.
  std::size_t series_parts = 0;
  Span span;

  bool covers(const Version& release) const;
};

/// Release notes in Markdown, reStructuredText or plain text. Get them with `file.get<Changelog>()`.
struct Changelog {
  explicit Changelog(const Source& source);

  /// Null without headings.
  const Heading* lowest() const;
  const Heading* highest() const;

  Span span;
  /// In the order written.
  std::vector<Heading> headings;
  /// Whether the text above the first heading, or under a "Full changelog" title, links to a `/releases`
  /// page, or to where the notes have moved.
  bool links_to_releases = false;
};

/// The changelogs with headings in `directory`, else those below its `docs` or `doc`. The one that is most up
/// to date comes first, and the pages of single releases last.
std::vector<const Changelog*> changelogs_in(const Repo& repo, std::string_view directory);

}  // namespace seamlint::changelog
