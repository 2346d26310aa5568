#pragma once

#include <map>
#include <string>
#include <vector>

#include "adapters/core/tree/tree.h"

namespace seamlint {

class MemoryTree final : public Tree {
 public:
  struct Content {
    std::string bytes;
    TreeEntry::Kind kind = TreeEntry::Kind::file;
    /// Set in place of `bytes` for a file that was too large to hold.
    std::uint64_t refused_size = 0;
  };

  explicit MemoryTree(std::map<std::string, Content> files);

  std::span<const TreeEntry> entries() const override { return entries_; }
  std::string read(const TreeEntry& entry) const override;
  std::uint64_t size(const TreeEntry& entry) const override;

 private:
  std::map<std::string, Content> files_;
  std::vector<TreeEntry> entries_;
};

}  // namespace seamlint
