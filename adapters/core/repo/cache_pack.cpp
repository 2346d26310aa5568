#include "adapters/core/repo/cache_pack.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <cstring>

#include "base/descriptor.h"

namespace seamlint {
namespace {

std::uint64_t entry_checksum(const ContentId& key, std::string_view bytes) {
  const std::hash<std::string_view> hash;
  return hash(bytes) ^ hash({reinterpret_cast<const char*>(key.data()), key.size()});
}

template <class T>
void append_raw(std::string& bytes, const T& value) {
  static_assert(std::has_unique_object_representations_v<T>);
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

struct CachePack::Slot {
  ContentId key;
  std::uint32_t size;
  std::uint64_t offset;
  std::uint64_t checksum;
};

std::string CachePack::encode(const CacheEntries& entries) {
  std::string pack;
  append_raw(pack, std::uint64_t{entries.size()});
  std::uint64_t offset = pack.size() + entries.size() * sizeof(Slot);
  for (const auto& [key, bytes] : entries) {
    append_raw(pack, Slot{key, static_cast<std::uint32_t>(bytes.size()), offset, entry_checksum(key, bytes)});
    offset += bytes.size();
  }
  pack.reserve(offset);
  for (const auto& [key, bytes] : entries) pack += bytes;
  return pack;
}

CachePack::CachePack(std::filesystem::path path) : path_(std::move(path)) {
  const Descriptor file(::open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.number(), &status) != 0) return;
  const void* start = ::mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, file.number(), 0);
  if (start != MAP_FAILED)
    mapped_ = {static_cast<const char*>(start), static_cast<std::size_t>(status.st_size)};
}

CachePack::~CachePack() {
  if (!mapped_.empty()) ::munmap(const_cast<char*>(mapped_.data()), mapped_.size());
}

std::span<const CachePack::Slot> CachePack::slots() const {
  std::uint64_t count = 0;
  if (mapped_.size() <= sizeof count) return {};
  std::memcpy(&count, mapped_.data(), sizeof count);
  if (count > (mapped_.size() - sizeof count) / sizeof(Slot)) return {};
  return {reinterpret_cast<const Slot*>(&mapped_[sizeof count]), count};
}

std::optional<std::string_view> CachePack::bytes_of(const Slot& slot) const {
  if (slot.offset > mapped_.size()) return std::nullopt;
  const std::string_view bytes = mapped_.substr(slot.offset, slot.size);
  return entry_checksum(slot.key, bytes) == slot.checksum ? std::optional(bytes) : std::nullopt;
}

std::optional<std::string_view> CachePack::find(const ContentId& key) const {
  const std::span<const Slot> all = slots();
  const auto found = std::ranges::lower_bound(all, key, {}, &Slot::key);
  return found != all.end() && found->key == key ? bytes_of(*found) : std::nullopt;
}

void CachePack::copy_into(CacheEntries& entries) const {
  for (const Slot& slot : slots()) {
    if (const auto bytes = bytes_of(slot)) entries.try_emplace(slot.key, *bytes);
  }
}

}  // namespace seamlint
