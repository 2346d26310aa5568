#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adapters/core/tree/tree.h"
#include "base/once.h"

namespace seamlint {

/// One name in a folder of a commit.
struct GitItem {
  std::string name;
  ContentId id{};
  /// Nothing for a folder.
  std::optional<TreeEntry::Kind> kind;
};

/// In git's order, which is that of full paths.
using GitFolder = std::vector<GitItem>;

struct GitSignature {
  std::string name;
  std::string email;
  /// Seconds since 1970.
  std::int64_t time = 0;
};

struct GitCommitObject {
  ContentId tree{};
  std::vector<ContentId> parents;
  GitSignature author;
  GitSignature committer;
  std::string message;
};

/// What a tag's reference leads to.
struct GitTagTarget {
  /// Nothing for a tag on a file or a tree.
  std::optional<ContentId> commit;
  /// Set for an annotated tag.
  std::optional<std::string> message;
};

/// Git's object store. Threads read side by side. What is missing or damaged throws `ReadError`.
class GitObjects {
 public:
  GitObjects(std::filesystem::path directory, bool is_partial);
  ~GitObjects();

  bool is_partial() const { return is_partial_; }
  /// True in a partial clone only, for content that was not fetched.
  bool is_left_out(const ContentId& id) const;
  std::uint64_t blob_size(const ContentId& id) const;
  std::string blob(const ContentId& id) const;
  GitCommitObject commit(const ContentId& id) const;
  GitTagTarget tag_target(const ContentId& id) const;

  GitFolder read_folder(const ContentId& id) const;
  /// Kept for the run, since revisions share most of their folders.
  const GitFolder& folder(const ContentId& id) const;
  /// The file or folder at `path` below the folder `top`.
  std::optional<GitItem> find(const ContentId& top, std::string_view path) const;

 private:
  struct Readers;
  class Lease;

  std::filesystem::path directory_;
  bool is_partial_;
  std::unique_ptr<Readers> readers_;
  PureOnceMap<ContentId, GitFolder, ContentIdHash> folders_;
};

}  // namespace seamlint
