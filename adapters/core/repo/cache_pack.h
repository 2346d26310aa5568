#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "adapters/core/tree/tree.h"

namespace seamlint {

using CacheEntries = std::map<ContentId, std::string>;

/// One file of the cache, which never changes: a count, a table sorted by key, then the entries' bytes.
/// A file that is absent or damaged lacks entries; it never gives a wrong one.
class CachePack {
 public:
  static std::string encode(const CacheEntries& entries);

  explicit CachePack(std::filesystem::path path);
  ~CachePack();
  CachePack(const CachePack&) = delete;
  CachePack& operator=(const CachePack&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::optional<std::string_view> find(const ContentId& key) const;
  void copy_into(CacheEntries& entries) const;

 private:
  struct Slot;

  std::span<const Slot> slots() const;
  std::optional<std::string_view> bytes_of(const Slot& slot) const;

  std::filesystem::path path_;
  std::string_view mapped_;
};

}  // namespace seamlint
