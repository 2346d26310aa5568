#include <fcntl.h>
#include <sys/stat.h>

#include <atomic>
#include <iterator>
#include <utility>
#include <vector>

#include "adapters/core/tree/git_repository.h"
#include "adapters/core/tree/walk_limit.h"
#include "adapters/core/tree/work_tree_walk.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

constexpr std::ptrdiff_t folders_worth_threads = 16;
constexpr off_t least_worth_opening = 2048;

/// A tree whose content is in git's object store.
class StoredTree : public Tree {
 public:
  explicit StoredTree(const GitRepository& git) : objects_(git.objects()), root_(git.top() / git.prefix()) {}

  std::string read(const TreeEntry& entry) const override {
    std::optional<std::string> twin = read_checked_out(entry);
    return twin ? std::move(*twin) : objects_.blob(*entry.recorded_id);
  }
  std::uint64_t size(const TreeEntry& entry) const override { return objects_.blob_size(*entry.recorded_id); }
  std::optional<ContentId> known_id(const TreeEntry& entry) const override {
    return objects_.is_left_out(*entry.recorded_id) ? std::nullopt : entry.recorded_id;
  }

 protected:
  const GitObjects& objects_;

 private:
  /// The work tree mostly has the same bytes, and to hash them is several times quicker than to inflate them.
  std::optional<std::string> read_checked_out(const TreeEntry& entry) const {
    const std::string path = join_path(root_, entry.path);
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size < least_worth_opening)
      return std::nullopt;
    try {
      if (std::cmp_not_equal(status.st_size, size(entry))) return std::nullopt;
      std::string bytes = read_regular_file(AT_FDCWD, path.c_str());
      if (content_id_of(bytes) == *entry.recorded_id) return bytes;
    } catch (const ReadError&) {
      // Git's copy decides whether the file can be read.
      return std::nullopt;
    }
    return std::nullopt;
  }

  std::string root_;
};

class IndexTree final : public StoredTree {
 public:
  explicit IndexTree(const GitRepository& git) : StoredTree(git) {
    for (const IndexEntry& staged : git.index()) {
      if (!staged.is_only_intended) entries_.push_back(staged.entry);
    }
  }

  std::span<const TreeEntry> entries() const override { return entries_; }

 private:
  std::vector<TreeEntry> entries_;
};

class RevisionTree final : public StoredTree {
 public:
  RevisionTree(const GitRepository& git, const ContentId& top)
      : StoredTree(git), top_(top), prefix_(git.prefix()) {}

  std::span<const TreeEntry> entries() const override { return listing().entries; }
  std::map<std::string, std::string> unlisted() const override { return listing().unlisted; }

  const TreeEntry* find(std::string_view path) const override {
    if (listing_.peek() != nullptr) return Tree::find(path);
    const std::optional<GitItem> item = find_item(path);
    if (!item || !item->kind) return nullptr;
    return &found_.get(std::string(path),
                       [&] { return TreeEntry{std::string(path), *item->kind, item->id}; });
  }

  bool has_directory(std::string_view path) const override {
    if (listing_.peek() != nullptr) return Tree::has_directory(path);
    const std::optional<GitItem> item = find_item(path);
    return path.empty() || (item && !item->kind);
  }

 private:
  struct Listing {
    std::vector<TreeEntry> entries;
    std::map<std::string, std::string> unlisted;
  };

  std::optional<GitItem> find_item(std::string_view path) const {
    try {
      return objects_.find(top_, join_path(prefix_, path));
    } catch (const ReadError&) {
      // `unlisted` names the folder and the cause.
      return std::nullopt;
    }
  }

  const Listing& listing() const {
    return listing_.get([this] {
      Listing listing;
      try {
        const std::optional<GitItem> root = objects_.find(top_, prefix_);
        if (root && !root->kind) list(root->id, {}, listing);
      } catch (const ReadError& error) {
        listing.unlisted[{}] = error.what();
      }
      return listing;
    });
  }

  void list(const ContentId& folder, const std::string& directory, Listing& listing) const {
    try {
      const GitFolder& items = objects_.folder(folder);
      limit_.enter(directory, items);
      if (std::ranges::count_if(items, [](const GitItem& item) { return !item.kind; }) <
          folders_worth_threads) {
        for (const GitItem& item : items) list_item(item, directory, listing);
        return;
      }
      std::vector<Listing> parts(items.size());
      parallel_for(items.size(), [&](std::size_t i) { list_item(items[i], directory, parts[i]); });
      for (Listing& part : parts) {
        std::ranges::move(part.entries, std::back_inserter(listing.entries));
        listing.unlisted.merge(part.unlisted);
      }
    } catch (const ReadError& error) {
      listing.unlisted[directory] = error.what();
    }
  }

  void list_item(const GitItem& item, const std::string& directory, Listing& listing) const {
    if (item.kind) {
      listing.entries.push_back({join_path(directory, item.name), *item.kind, item.id});
    } else {
      list(item.id, join_path(directory, item.name), listing);
    }
  }

  ContentId top_;
  std::string prefix_;
  Once<Listing> listing_;
  WalkLimit limit_{objects_, {top_}};
  PureOnceMap<std::string, TreeEntry> found_;
};

}  // namespace

std::unique_ptr<Tree> index_tree(const GitRepository& git) { return std::make_unique<IndexTree>(git); }

std::unique_ptr<Tree> revision_tree(const GitRepository& git, const ContentId& top) {
  return std::make_unique<RevisionTree>(git, top);
}

}  // namespace seamlint
