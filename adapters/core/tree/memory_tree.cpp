#include "adapters/core/tree/memory_tree.h"

namespace seamlint {

MemoryTree::MemoryTree(std::map<std::string, Content> files) : files_(std::move(files)) {
  for (const auto& [path, content] : files_) entries_.push_back({path, content.kind});
}

std::string MemoryTree::read(const TreeEntry& entry) const {
  check_file_size(size(entry));
  return files_.at(entry.path).bytes;
}

std::uint64_t MemoryTree::size(const TreeEntry& entry) const {
  const Content& content = files_.at(entry.path);
  return content.bytes.size() + content.refused_size;
}

std::unique_ptr<Tree> memory_tree(std::map<std::string, std::string> files) {
  std::map<std::string, MemoryTree::Content> contents;
  for (auto& [path, bytes] : files) contents[path].bytes = std::move(bytes);
  return std::make_unique<MemoryTree>(std::move(contents));
}

}  // namespace seamlint
