#include "adapters/core/tree/index_file.h"

#include <cstring>

#include "adapters/core/tree/libgit2.h"
#include "base/text.h"

namespace seamlint {
namespace {

/// A few bytes of a bitmap can stand for billions of positions.
constexpr std::size_t max_index_records = 5'000'000;

class IndexParser {
 public:
  explicit IndexParser(std::string_view bytes) : rest_(bytes) {}

  IndexFile parse() && {
    require(take(4) == "DIRC");
    version_ = number(4);
    if (version_ < 2 || version_ > 4) throw ReadError(fmt::format("its version, {}, is not known", version_));
    const std::size_t count = number(4);
    require(count <= rest_.size() / 64);
    file_.records.reserve(count);
    while (file_.records.size() < count) file_.records.push_back(record());
    // As for git, the checksum at the end is not worth the time.
    while (rest_.size() > sizeof(ContentId)) extension();
    require(rest_.size() == sizeof(ContentId));
    return std::move(file_);
  }

 private:
  static void require(bool condition) {
    if (!condition) throw ReadError("it is damaged");
  }

  std::string_view take(std::size_t size) {
    require(size <= rest_.size());
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  std::uint64_t number(std::size_t size) {
    std::uint64_t value = 0;
    for (const char byte : take(size)) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
  }

  ContentId id() {
    ContentId value;
    std::memcpy(value.data(), take(value.size()).data(), value.size());
    return value;
  }

  IndexRecord record() {
    const std::size_t start = rest_.size();
    IndexRecord record;
    FileStamp& stamp = record.stamp.emplace();
    stamp.changed = number(8);
    stamp.modified = number(8);
    take(4);  // The device.
    stamp.inode = number(4);
    const std::uint32_t mode = number(4);
    take(8);  // The owner and the group.
    stamp.size = number(4);
    record.entry = {.kind = libgit2::kind_of_mode(mode), .recorded_id = id()};
    record.is_folder = mode == GIT_FILEMODE_TREE;

    const std::uint64_t flags = number(2);
    const std::uint64_t more_flags = (flags & GIT_INDEX_ENTRY_EXTENDED) != 0 ? number(2) : 0;
    record.stage = (flags & GIT_INDEX_ENTRY_STAGEMASK) >> GIT_INDEX_ENTRY_STAGESHIFT;
    record.is_only_intended = (more_flags & GIT_INDEX_ENTRY_INTENT_TO_ADD) != 0;
    record.is_skipped = (more_flags & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0;

    if (version_ == 4) record.entry.path = start_of_previous_path();
    record.entry.path += take(rest_.find('\0'));
    take(version_ == 4 ? 1 : 8 - (start - rest_.size()) % 8);
    return record;
  }

  /// Version 4 gives how much to drop from the end of the path before.
  std::string_view start_of_previous_path() {
    std::uint64_t byte = number(1);
    std::uint64_t dropped = byte & 0x7F;
    while (byte >= 0x80) {
      byte = number(1);
      dropped = (dropped + 1) << 7 | (byte & 0x7F);
    }
    const std::string_view previous =
        file_.records.empty() ? std::string_view() : file_.records.back().path();
    require(dropped <= previous.size());
    return previous.substr(0, previous.size() - dropped);
  }

  void extension() {
    const std::string_view name = take(4);
    IndexParser content(take(number(4)));
    const bool is_optional = name[0] >= 'A' && name[0] <= 'Z';
    if (name == "link") {
      file_.link = {content.id(), content.bitmap(), content.bitmap()};
    } else if (!is_optional && name != "sdir") {
      throw ReadError(fmt::format("its extension `{}` is not known", name));
    }
  }

  /// The set bits of an EWAH bitmap. Each marker word gives a run of equal words, then a count of literal
  /// ones.
  std::vector<std::size_t> bitmap() {
    std::vector<std::size_t> positions;
    if (rest_.empty()) return positions;
    take(4);  // The number of bits.
    IndexParser words(take(number(4) * 8));
    take(4);  // Where the last marker is.
    for (std::size_t position = 0; !words.rest_.empty();) {
      const std::uint64_t marker = words.number(8);
      const std::size_t run_end = position + (marker >> 1 & UINT32_MAX) * 64;
      require(run_end <= max_index_records);
      for (; (marker & 1) != 0 && position < run_end; ++position) positions.push_back(position);
      position = run_end;
      for (std::uint64_t literals = marker >> 33; literals > 0; --literals) {
        const std::uint64_t word = words.number(8);
        for (unsigned bit = 0; bit < 64; ++bit, ++position) {
          if ((word >> bit & 1) != 0) positions.push_back(position);
        }
      }
    }
    return positions;
  }

  std::string_view rest_;
  std::uint64_t version_ = 0;
  IndexFile file_;
};

}  // namespace

IndexFile parse_index_file(std::string_view bytes) { return IndexParser(bytes).parse(); }

}  // namespace seamlint
