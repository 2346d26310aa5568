#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adapters/core/repo/repo.h"

namespace seamlint {

/// A path that a file names, such as a `COPY` source or a `readme`. The schema has it under the same name.
struct WrittenPath {
  /// `text`, which stands at `span`, counted from `directory`.
  static WrittenPath from(Span span, std::string_view text, std::string_view directory);

  /// In a file of a `Repo`.
  Span span;
  std::string text;
  /// From the root. Nothing if it is absolute, leaves the tree or is not known.
  std::optional<std::string> path;

  Truth exists() const;
  Truth is_directory() const;
  Truth is_ignored() const;
  Fact<const File*> target() const;
};

/// The shortest start of `path` that is not in the tree; all of it if it is there.
std::string_view first_absent_part(const Repo& repo, std::string_view path);

}  // namespace seamlint
