#include "adapters/core/repo/cache.h"

#include <algorithm>
#include <random>
#include <vector>

#include "base/build_id.h"
#include "base/disk.h"
#include "base/error.h"
#include "base/text.h"

namespace seamlint {
namespace {

namespace fs = std::filesystem;

/// A pack of this size is written at once, and is not merged with others.
constexpr std::size_t full_pack_size = std::size_t{16} << 20;
/// Every look-up asks every pack, so this many small ones are merged.
constexpr std::size_t max_small_packs = 12;

struct PackFile {
  fs::path path;
  std::uintmax_t size = 0;
  fs::file_time_type last_use;

  bool is_of_this_build() const {
    return path.extension() == ".pack" && path.filename().native().starts_with(build_id());
  }
};

/// Those of all builds, and drafts that a killed run left. The most recently used come first.
std::vector<PackFile> list_packs(const fs::path& directory) {
  std::vector<PackFile> files;
  std::error_code failure;
  for (fs::directory_iterator item(directory, failure); item != fs::directory_iterator();
       item.increment(failure)) {
    std::error_code gone;
    PackFile file{item->path(), item->file_size(gone), item->last_write_time(gone)};
    if (!gone && contains(file.path.filename().native(), ".pack")) files.push_back(std::move(file));
  }
  std::ranges::sort(files, std::ranges::greater(), &PackFile::last_use);
  return files;
}

/// The smaller half of the small packs, once there are too many.
std::vector<PackFile> packs_to_merge(std::vector<PackFile> files) {
  std::erase_if(files,
                [](const PackFile& file) { return !file.is_of_this_build() || file.size >= full_pack_size; });
  std::ranges::sort(files, {}, &PackFile::size);
  files.resize(files.size() < max_small_packs ? 0 : files.size() - max_small_packs / 2);
  return files;
}

}  // namespace

Cache::Cache(fs::path directory, std::uint64_t size_limit)
    : directory_(std::move(directory)), size_limit_(size_limit) {}

std::optional<std::string> Cache::load(std::string_view key) const {
  const ContentId id = content_id_of(key);
  const std::deque<OpenPack>& packs = packs_.get([this] {
    std::deque<OpenPack> opened;
    for (const PackFile& file : list_packs(packs_directory())) {
      if (file.is_of_this_build()) opened.emplace_back(file.path);
    }
    return opened;
  });
  for (const OpenPack& open : packs) {
    const std::optional<std::string_view> bytes = open.pack.find(id);
    if (!bytes) continue;
    std::error_code read_only;
    if (!open.was_used.exchange(true))
      fs::last_write_time(open.pack.path(), fs::file_time_type::clock::now(), read_only);
    return std::string(*bytes);
  }
  const std::lock_guard lock(mutex_);
  const auto found = unsaved_.find(id);
  return found != unsaved_.end() ? std::optional(found->second) : std::nullopt;
}

void Cache::store(std::string_view key, std::string_view bytes) {
  const ContentId id = content_id_of(key);
  std::unique_lock lock(mutex_);
  unsaved_.try_emplace(id, bytes);
  unsaved_size_ += bytes.size();
  if (unsaved_size_ < full_pack_size) return;
  lock.unlock();
  save();
}

void Cache::save() {
  std::unique_lock lock(mutex_);
  CacheEntries entries = std::exchange(unsaved_, {});
  unsaved_size_ = 0;
  lock.unlock();
  if (entries.empty()) return;
  try {
    tag_directory();
    write_pack(std::move(entries));
  } catch (const Error&) {
    // A full disk or a read-only cache costs the next run time, and nothing else.
    return;
  }
  std::uint64_t total = 0;
  for (const PackFile& file : list_packs(packs_directory())) {
    total += file.size;
    std::error_code gone;
    if (total > size_limit_) fs::remove(file.path, gone);
  }
}

void Cache::write_pack(CacheEntries entries) const {
  const std::vector<PackFile> merged = packs_to_merge(list_packs(packs_directory()));
  for (const PackFile& file : merged) CachePack(file.path).copy_into(entries);
  std::random_device random;
  write_file(packs_directory() / fmt::format("{}-{:08x}{:08x}.pack", build_id(), random(), random()),
             CachePack::encode(entries));
  std::error_code gone;
  for (const PackFile& file : merged) fs::remove(file.path, gone);
}

void Cache::tag_directory() const {
  std::error_code absent;
  if (fs::exists(packs_directory(), absent)) return;
  // A folder that holds other things must not be hidden from backups and from git as a whole.
  const bool is_ours = !fs::exists(directory_, absent) || fs::is_empty(directory_, absent);
  const fs::path tagged = is_ours ? directory_ : packs_directory();
  write_file(
      tagged / "CACHEDIR.TAG",
      "Signature: 8a477f597d28d172789f06886806bc55\n# This is seamlint's cache. It is safe to delete.\n");
  write_file(tagged / ".gitignore", "*\n");
}

}  // namespace seamlint
