#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "adapters/links/prose/prose_file.h"
#include "adapters/sources/git/commits.h"

namespace seamlint::prose {

/// A link or an image whose target would be a file or folder of this repository.
struct Link {
  enum class Form : std::uint8_t { relative, rooted, address };

  /// Also with `.md` added. False for one that climbs out of the repository.
  Truth exists() const;
  bool parent_exists() const;
  bool has_namesake() const;
  /// The document of this tree that it names, or null.
  const ProseFile* target() const;

  Span span;
  /// Without its query and anchor.
  std::string text;
  /// What follows `#`, with its escapes applied.
  std::string anchor;
  Form form = Form::relative;
  bool is_html = false;
  /// From the root. Nothing if it climbs out.
  std::optional<std::string> path;
  /// The branch or tag in an address.
  std::string revision;
  /// Set where that is a tag.
  const git::Reference* tag = nullptr;
};

std::string_view name_of(Link::Form form);

/// `file.get<Links>()`.
struct Links {
  explicit Links(const File& file);

  std::vector<Link> all;
};

}  // namespace seamlint::prose
