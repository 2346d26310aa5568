#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adapters/sources/ci/command.h"
#include "adapters/sources/prose/outline.h"

namespace seamlint::prose {

/// A linted Markdown or reStructuredText file. Get one with `file.get<ProseFile>()`.
struct ProseFile {
  explicit ProseFile(const File& source) : file(&source) {}

  const Outline& outline() const { return outline_of(*file); }
  /// The configuration of the generator that makes a page of it, or null.
  const File* site() const;

  const File* file;
};

/// By path. A symlink is none, since its links count from its target.
std::vector<const ProseFile*> prose_files(const Repo& repo);

}  // namespace seamlint::prose
