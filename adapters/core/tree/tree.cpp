#include "adapters/core/tree/tree.h"

#include <cstring>

#include "adapters/core/formats/digest.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {

std::size_t ContentIdHash::operator()(const ContentId& id) const {
  std::size_t hash = 0;
  std::memcpy(&hash, id.data(), sizeof hash);
  return hash;
}

// libgit2's SHA-1 also looks for forged collisions, which takes several times as long.
ContentId content_id_of(std::string_view bytes) {
  return sha1_of({fmt::format("blob {}{}", bytes.size(), '\0'), bytes});
}

std::string to_hex(const ContentId& id) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex;
  for (const std::uint8_t byte : id) hex += {digits[byte >> 4], digits[byte & 15]};
  return hex;
}

void check_file_size(std::uint64_t size) {
  if (size > max_file_size) throw ReadError(fmt::format("it is larger than {} MiB", max_file_size >> 20));
}

const Tree::Folders& Tree::folders() const {
  return folders_.get([this] {
    Folders folders{{"", entries()}};
    for (const TreeEntry& entry : entries()) {
      for (auto folder = parent_path(entry.path); !folders.contains(folder); folder = parent_path(folder)) {
        folders[folder] =
            paths_below(std::span(&entry, entries().data() + entries().size()), folder, &TreeEntry::path);
      }
    }
    return folders;
  });
}

const TreeEntry* Tree::find(std::string_view path) const {
  const auto folder = folders().find(parent_path(path));
  if (folder == folders().end()) return nullptr;
  const auto found = std::ranges::lower_bound(folder->second, path, {}, &TreeEntry::path);
  return found != folder->second.end() && found->path == path ? &*found : nullptr;
}

bool Tree::has_directory(std::string_view path) const { return folders().contains(path); }

}  // namespace seamlint
