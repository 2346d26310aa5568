#include "cli/driver/live/edited_tree.h"

#include <algorithm>

#include "base/reads.h"

namespace seamlint::driver {

EditedTree::EditedTree(std::unique_ptr<Tree> disk, const std::vector<std::string>& added)
    : disk_(std::move(disk)), entries_(disk_->entries().begin(), disk_->entries().end()) {
  for (const std::string& path : added) {
    const auto next = std::ranges::lower_bound(entries_, path, {}, &TreeEntry::path);
    if (disk_->find(path) == nullptr && !disk_->has_directory(path)) entries_.insert(next, {path});
  }
  auto on_disk = disk_->entries().begin();
  for (const TreeEntry& entry : entries_) {
    Content& content = contents_.emplace_back();
    if (on_disk != disk_->entries().end() && on_disk->path == entry.path) {
      content.on_disk = &*on_disk++;
    } else {
      content.bytes.emplace();
    }
  }
}

void EditedTree::replace(const TreeEntry& entry, std::string bytes) {
  const std::size_t index = &entry - entries_.data();
  if (const MemoRef* read = contents_[index].version.peek()) {
    const MemoRef version = *read;
    forget({&version, 1});
  }
  contents_[index].bytes = std::move(bytes);
  entries_[index].recorded_id.reset();
}

bool EditedTree::has_text(const TreeEntry& entry, const std::string& bytes) const {
  try {
    return read(entry) == bytes;
  } catch (const ReadError&) {
    return false;
  }
}

const EditedTree::Content& EditedTree::read_content(const TreeEntry& entry) const {
  const Content& content = contents_[&entry - entries_.data()];
  content.version.get(current_maker);
  return content;
}

std::string EditedTree::read(const TreeEntry& entry) const {
  const Content& content = read_content(entry);
  return content.bytes ? *content.bytes : disk_->read(*content.on_disk);
}

std::uint64_t EditedTree::size(const TreeEntry& entry) const {
  const Content& content = read_content(entry);
  return content.bytes ? content.bytes->size() : disk_->size(*content.on_disk);
}

std::optional<ContentId> EditedTree::known_id(const TreeEntry& entry) const {
  const Content& content = read_content(entry);
  return content.bytes ? std::nullopt : disk_->known_id(*content.on_disk);
}

}  // namespace seamlint::driver
