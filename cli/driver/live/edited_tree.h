#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adapters/core/tree/tree.h"

namespace seamlint::driver {

/// The files on disk, of which some have other content. Its paths stay as they are. It records who reads each
/// file, so that an edit undoes just their work.
class EditedTree final : public Tree {
 public:
  /// `added` are paths that the disk lacks. They are empty until `replace` is called.
  EditedTree(std::unique_ptr<Tree> disk, const std::vector<std::string>& added);

  /// Forgets all that was made from the file. No lint may be running.
  void replace(const TreeEntry& entry, std::string bytes);
  bool is_replaced(const TreeEntry& entry) const { return read_content(entry).bytes.has_value(); }
  /// Whether the file has this text already.
  bool has_text(const TreeEntry& entry, const std::string& bytes) const;

  std::span<const TreeEntry> entries() const override { return entries_; }
  std::string read(const TreeEntry& entry) const override;
  std::uint64_t size(const TreeEntry& entry) const override;
  std::optional<ContentId> known_id(const TreeEntry& entry) const override;
  std::map<std::string, std::string> unlisted() const override { return disk_->unlisted(); }

 private:
  struct Content {
    const TreeEntry* on_disk = nullptr;
    std::optional<std::string> bytes;
    /// What a reader of the file reads.
    Once<MemoRef> version;
  };

  const Content& read_content(const TreeEntry& entry) const;

  std::unique_ptr<Tree> disk_;
  std::vector<TreeEntry> entries_;
  /// For each entry.
  std::deque<Content> contents_;
};

}  // namespace seamlint::driver
