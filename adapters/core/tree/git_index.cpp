#include "adapters/core/tree/git_index.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>

#include "adapters/core/tree/index_file.h"
#include "adapters/core/tree/walk_limit.h"
#include "base/descriptor.h"
#include "base/error.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/text.h"

namespace seamlint {
namespace {

constexpr unsigned our_stage = 2;

/// Nothing if there is no such file.
std::optional<IndexFile> load_index_file(const std::filesystem::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file && errno == ENOENT) return std::nullopt;
  struct stat status{};
  const auto bytes =
      file && ::fstat(file.number(), &status) == 0 ? file.read_all(status.st_size) : std::nullopt;
  if (!bytes) throw ReadError(system_reason());

  IndexFile index = parse_index_file(*bytes);
  for (IndexRecord& record : index.records) {
    // A file written in the instant in which the index was may have changed again with the same stamp.
    // Git marks such a file with a size of zero when it next writes the index.
    const bool is_racy = record.stamp->modified >= FileStamp::of(status).modified || record.stamp->size == 0;
    if (is_racy || record.is_only_intended || record.stage != 0) record.stamp.reset();
  }
  return index;
}

std::vector<IndexRecord> join_split_index(IndexFile own, const std::filesystem::path& git_directory) {
  if (!own.link || own.link->shared == ContentId{}) return std::move(own.records);
  std::optional<IndexFile> shared =
      load_index_file(git_directory / ("sharedindex." + to_hex(own.link->shared)));
  if (!shared) throw ReadError("its shared part is missing");

  std::vector<IndexRecord>& records = shared->records;
  const auto shared_record = [&](std::size_t position) -> IndexRecord& {
    if (position >= records.size() || own.link->replaced.size() > own.records.size()) {
      throw ReadError("it does not fit its shared part");
    }
    return records[position];
  };
  auto next = own.records.begin();
  for (const std::size_t position : own.link->replaced) {
    IndexRecord& record = shared_record(position);
    next->entry.path = record.path();
    record = std::move(*next++);
  }
  for (const std::size_t position : own.link->deleted) shared_record(position).entry.path.clear();
  std::erase_if(records, [](const IndexRecord& record) { return record.path().empty(); });
  std::move(next, own.records.end(), std::back_inserter(records));
  std::ranges::sort(records, {},
                    [](const IndexRecord& record) { return std::tie(record.entry.path, record.stage); });
  return std::move(records);
}

class IndexBuilder {
 public:
  IndexBuilder(const GitObjects& objects, std::string_view prefix) : objects_(objects), prefix_(prefix) {}

  GitIndex build(std::vector<IndexRecord> records) && {
    index_.reserve(records.size());
    for (IndexRecord& record : records) {
      if (record.is_folder) {
        const ContentId& id = *record.entry.recorded_id;
        add_folder(id, without_suffix(record.path(), "/"), WalkLimit(objects_, {id}));
      } else {
        add(record, record.stage == our_stage);
      }
    }
    return std::move(index_);
  }

 private:
  void add(IndexEntry& entry, bool wins_conflict) {
    std::string& path = entry.entry.path;
    if (!is_within(path, prefix_) || path == prefix_) return;
    if (!prefix_.empty()) path.erase(0, prefix_.size() + 1);
    if (path.starts_with('/') || (contains(path, "..") && resolve_path({}, path) != path)) {
      throw ReadError(fmt::format("the path `{}` leaves the tree", path));
    }
    if (index_.empty() || index_.back().path() != path) {
      index_.push_back(std::move(entry));
    } else if (wins_conflict) {
      index_.back() = std::move(entry);
    }
  }

  void add_folder(const ContentId& id, std::string_view directory, const WalkLimit& limit) {
    limit.enter(directory, objects_.folder(id));
    for (const GitItem& item : objects_.folder(id)) {
      if (item.kind) {
        IndexEntry entry{.entry = {join_path(directory, item.name), *item.kind, item.id}, .is_skipped = true};
        add(entry, false);
      } else {
        add_folder(item.id, join_path(directory, item.name), limit);
      }
    }
  }

  const GitObjects& objects_;
  std::string_view prefix_;
  GitIndex index_;
};

}  // namespace

FileStamp FileStamp::of(const struct stat& status) {
  const auto packed = [](const timespec& time) {
    return static_cast<std::uint64_t>(time.tv_sec) << 32 | time.tv_nsec;
  };
  return {packed(modified_at(status)), packed(status_changed_at(status)),
          static_cast<std::uint32_t>(status.st_ino), static_cast<std::uint32_t>(status.st_size)};
}

GitIndex read_git_index(const IndexSource& source, std::string_view prefix) {
  try {
    IndexFile file = load_index_file(source.file).value_or(IndexFile());
    return IndexBuilder(source.objects, prefix)
        .build(join_split_index(std::move(file), source.git_directory));
  } catch (const std::runtime_error& error) {
    throw Error(fmt::format("cannot read git's index: {}", error.what()), "see what `git status` says");
  }
}

}  // namespace seamlint
