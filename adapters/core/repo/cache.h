#pragma once

#include <atomic>
#include <deque>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "adapters/core/repo/cache_pack.h"
#include "base/once.h"

namespace seamlint {

/// Bytes by key, kept on disk for this very build. A run adds one pack file, so nothing is ever changed
/// in place or locked. No failure is an error: what cannot be read is a miss, and what cannot be written is
/// lost.
class Cache {
 public:
  static constexpr std::uint64_t default_size_limit = std::uint64_t{512} << 20;

  explicit Cache(std::filesystem::path directory, std::uint64_t size_limit = default_size_limit);

  std::optional<std::string> load(std::string_view key) const;
  void store(std::string_view key, std::string_view bytes);
  /// Writes what was stored, and drops the least recently used packs beyond the limit.
  void save();

 private:
  struct OpenPack {
    explicit OpenPack(std::filesystem::path path) : pack(std::move(path)) {}

    CachePack pack;
    mutable std::atomic<bool> was_used = false;
  };

  std::filesystem::path packs_directory() const { return directory_ / "facts"; }
  void write_pack(CacheEntries entries) const;
  void tag_directory() const;

  std::filesystem::path directory_;
  std::uint64_t size_limit_;
  Once<std::deque<OpenPack>> packs_;

  /// Guards the two below.
  mutable std::mutex mutex_;
  CacheEntries unsaved_;
  std::size_t unsaved_size_ = 0;
};

}  // namespace seamlint
