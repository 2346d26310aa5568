#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/tree/tree.h"
#include "base/doubt.h"
#include "base/error.h"
#include "base/once.h"
#include "base/source.h"

namespace seamlint {

class Repo;
class Workspace;

/// A file of a `Repo`. It is read when first asked for, and then once.
class File final : public Source {
 public:
  File(const Repo& repo, const TreeEntry& entry);

  const Repo& repo() const { return repo_; }
  const TreeEntry& entry() const { return entry_; }

  /// Follows a symlink that stays in the tree. A file that cannot be read is empty, and gets a notice.
  std::string_view text() const override;
  std::string_view origin() const override;
  bool is_readable() const;
  /// False for a binary file, an LFS pointer and a symlink to nothing, which a search passes over.
  bool may_be_text() const;
  ContentId content_id() const;
  /// As `content_id`, but nothing for a file that had to be read for it and could not be.
  std::optional<ContentId> readable_id() const;
  /// The text, or nothing for a file that cannot be read, with no notice: for a search through many files.
  std::optional<std::string_view> text_if_readable() const;
  /// As `contains` on that text, for a search through all files: it keeps none that it has to read.
  bool holds(std::string_view part) const;
  /// In bytes.
  Fact<std::uint64_t> size() const;

  /// False in test data, vendored code and what the settings exclude. Adapters do not look for their
  /// files there, but still follow a reference into it.
  bool is_linted() const;

  /// The `T(file)` of this file, made once. See `cached.h` for facts that outlast the run.
  template <class T>
  const T& get() const {
    return facts_.get<T>([this] { return T(*this); });
  }

 private:
  struct Content {
    std::string text;
    /// Why there is no text.
    std::string problem;
    bool may_be_text = true;
  };

  const Content& content() const;
  Content read_content() const;
  /// The file that a symlink leads to, or this one. Null if that is no file of the tree.
  const File* target() const;

  const Repo& repo_;
  const TreeEntry& entry_;
  Once<Content> content_;
  Once<std::optional<ContentId>> id_;
  mutable std::atomic<Truth> is_linted_ = Truth::unknown;
  Once<bool> was_noticed_;
  OncePerType facts_;
};

/// One tree as the graph shows it: the work tree, a revision, the index, a folder or an archive.
class Repo {
 public:
  /// `origin` names the revision or archive, and is empty for the tree under check.
  Repo(const Workspace& workspace, std::unique_ptr<Tree> tree, std::string origin);
  ~Repo();

  const Workspace& workspace() const { return workspace_; }
  const Tree& tree() const { return *tree_; }
  const std::string& origin() const { return origin_; }

  /// These lists are sorted by path, and hold files that are not linted too.
  std::span<const File* const> files() const;
  std::span<const File* const> files_under(std::string_view directory) const;
  std::span<const File* const> files_named(std::string_view name) const;
  /// With its dot.
  std::span<const File* const> files_with_extension(std::string_view extension) const;

  /// The file for an entry of `tree()`.
  const File& file_for(const TreeEntry& entry) const;

  /// These three follow symlinks that stay in the tree.
  const File* find(std::string_view path) const;
  bool has_directory(std::string_view path) const;
  /// Whether a file or folder is there. Unknown for an absent one that git ignores, and for one in a
  /// submodule or behind a symlink that leaves the tree.
  Truth exists(std::string_view path) const;

  /// `path` with each symlink in it followed. Nothing if one leaves the tree or they form a cycle.
  std::optional<std::string> real_path(std::string_view path) const;

  /// Folders whose files are not known, each with the cause.
  const std::map<std::string, std::string>& unlisted() const;

  /// By the repository's `.gitignore` files, and not by the user's private ones.
  bool git_ignores(std::string_view path) const;
  bool is_in_submodule(std::string_view path) const;

  /// Changes whenever a path or content below `directory` does.
  ContentId content_id(std::string_view directory = {}) const;

  /// A folder with this tree's files, for tools that need real ones: the work tree itself or a temporary
  /// copy. Never write there.
  const std::filesystem::path& on_disk() const;

  /// The `T(repo)` of this tree, made once: an adapter's model.
  template <class T>
  const T& get() const {
    return facts_.get<T>([this] { return T(*this); });
  }

  /// Names input that could not be read, and the revision that it is in.
  void notice(Diagnostic problem) const;
  /// Count towards the summary: `checked("Dockerfile", path)`, `left_out("Helm chart", directory)`.
  void checked(std::string_view noun, std::string_view path) const;
  void left_out(std::string_view noun, std::string_view path) const;

 private:
  struct Listing;
  struct State;

  const Listing& listing() const;

  const Workspace& workspace_;
  std::unique_ptr<Tree> tree_;
  std::string origin_;
  std::unique_ptr<State> state_;
  OncePerType facts_;
};

/// The file, and the tree, that a span of an adapter's fact points into.
inline const File& file_of(Span span) { return static_cast<const File&>(*span.source); }
inline const Repo& repo_of(Span span) { return file_of(span).repo(); }

}  // namespace seamlint
