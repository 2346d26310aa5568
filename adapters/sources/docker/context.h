#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/glob.h"
#include "adapters/sources/docker/build.h"

namespace seamlint::docker {

/// A line of an ignore file.
struct IgnoreRule {
  Span span;
};

/// The files that a build sends to Docker. Paths are relative to its directory.
class Context {
 public:
  /// Nothing if the build's context is unknown or missing.
  static std::optional<Context> of(const Build& build);
  /// Nothing unless the input is a literal path in a known context.
  static std::optional<Context> of(const Input& input);

  const Repo& repo() const { return *repo_; }
  const std::string& directory() const { return directory_; }
  std::string repo_path(std::string_view path) const;
  /// Equal for contexts that hold the same files.
  std::string identity() const;

  /// Whether a file or directory is tracked, ignored or not.
  Truth has(std::string_view path) const;
  /// Null for a file that is not tracked, or is ignored.
  const File* find(std::string_view path) const;
  bool ignores(std::string_view path) const { return rules_ != nullptr && rules_->ignores(path); }
  /// The line of the ignore file that leaves out `path` and all below it.
  std::optional<Span> exclusion_of(std::string_view path) const;
  /// Visits the files at or below `path` for as long as `visit` returns true, and says whether it always did.
  bool for_each_file(std::string_view path,
                     const std::function<bool(std::string_view, const File&)>& visit) const;
  /// The tracked files and directories that a wildcard of `COPY` matches, whether ignored or not.
  std::vector<std::string> matches(std::string_view pattern) const;

 private:
  Context() = default;

  const Repo* repo_ = nullptr;
  std::string directory_;
  const File* ignore_file_ = nullptr;
  const IgnoreList* rules_ = nullptr;
};

/// The start of `path` that a wildcard of `COPY` matches, so `a/b` of `a/b/c` for `a/*`. Else empty.
std::string_view matched_part(const Glob& pattern, std::string_view path);

/// The directory, from the Dockerfile's own up to the root, in which most of a build's literal sources are.
std::string guess_context(const Build& build);

}  // namespace seamlint::docker
