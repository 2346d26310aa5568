#include <archive.h>
#include <archive_entry.h>

#include <clocale>

#include "adapters/core/tree/memory_tree.h"
#include "base/error.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint {
namespace {

constexpr std::uint64_t max_unpacked_size = std::uint64_t{2} << 30;
constexpr std::size_t max_archive_entries = 500'000;

using ArchiveFiles = std::map<std::string, MemoryTree::Content>;

/// libarchive converts names to the thread's locale, and loses those that the locale cannot spell.
class Utf8Locale {
 public:
  Utf8Locale() = default;
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    ::uselocale(previous_);
    if (utf8_ != nullptr) ::freelocale(utf8_);
  }

 private:
  locale_t utf8_ = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t previous_ = ::uselocale(utf8_);
};

class ArchiveReader {
 public:
  explicit ArchiveReader(const std::filesystem::path& path) : path_(path) {
    archive_read_support_format_tar(archive_.get());
    archive_read_support_format_zip(archive_.get());
    archive_read_support_filter_gzip(archive_.get());
    archive_read_support_filter_bzip2(archive_.get());
    archive_read_support_filter_xz(archive_.get());
    archive_read_support_filter_zstd(archive_.get());
    check(archive_read_open_filename(archive_.get(), path.c_str(), 65536));
  }

  ArchiveFiles read_files() && {
    archive_entry* entry = nullptr;
    for (std::size_t count = 0; check(archive_read_next_header(archive_.get(), &entry)) != ARCHIVE_EOF;) {
      if (++count > max_archive_entries)
        fail(fmt::format("it has more than {} entries", max_archive_entries));
      add(entry);
    }
    return std::move(files_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause, std::string help = {}) const {
    throw Error(fmt::format("cannot read the archive `{}`: {}", path_.string(), cause), std::move(help));
  }

  la_ssize_t check(la_ssize_t status) const {
    if (status >= 0 || status == ARCHIVE_WARN) return status;
    fail_with_cause();
  }

  [[noreturn]] void fail_with_cause() const {
    const char* cause = archive_error_string(archive_.get());
    fail(cause != nullptr ? to_lower(trim(cause)) : "it is damaged",
         "give a whole tar or zip file, such as a `.tar.gz`, `.whl` or `.crate`");
  }

  std::string inner_path(const char* written) const {
    if (written == nullptr) fail("the name of an entry is not UTF-8");
    const std::optional<std::string> path = resolve_path({}, written);
    if (!path) fail(fmt::format("the entry `{}` lies outside it", written));
    return *path;
  }

  void count_unpacked(std::uint64_t size) {
    unpacked_size_ += size;
    if (unpacked_size_ > max_unpacked_size) {
      fail(fmt::format("it unpacks to more than {} GiB", max_unpacked_size >> 30));
    }
  }

  void add(archive_entry* entry) {
    const std::string path = inner_path(archive_entry_pathname(entry));
    if (path.empty()) return;
    if (const char* original = archive_entry_hardlink(entry)) {
      const auto found = files_.find(inner_path(original));
      if (found == files_.end()) fail(fmt::format("`{}` is a link to no earlier entry", path));
      count_unpacked(found->second.bytes.size());
      files_[path] = found->second;
    } else if (const char* target = archive_entry_symlink(entry)) {
      files_[path] = {target, TreeEntry::Kind::symlink};
    } else if (archive_entry_filetype(entry) == AE_IFREG) {
      files_[path] = read_content(entry);
    }
  }

  MemoryTree::Content read_content(archive_entry* entry) {
    const auto size = static_cast<std::uint64_t>(archive_entry_size(entry));
    count_unpacked(size);
    MemoryTree::Content content;
    if ((archive_entry_perm(entry) & 0100) != 0) content.kind = TreeEntry::Kind::executable;
    if (size > max_file_size) {
      content.refused_size = size;
      return content;
    }
    content.bytes.resize(size);
    // Even a warning counts here: a wrong checksum is one.
    char surplus = 0;
    if (archive_read_data(archive_.get(), content.bytes.data(), size) != static_cast<la_ssize_t>(size) ||
        archive_read_data(archive_.get(), &surplus, 1) != 0) {
      fail_with_cause();
    }
    return content;
  }

  const std::filesystem::path& path_;
  Utf8Locale locale_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  ArchiveFiles files_;
  std::uint64_t unpacked_size_ = 0;
};

ArchiveFiles without_top_folder(ArchiveFiles files) {
  if (files.empty()) return files;
  const std::string top = std::string(before(files.begin()->first, "/")) + '/';
  if (!files.begin()->first.starts_with(top) || !files.rbegin()->first.starts_with(top)) return files;
  ArchiveFiles inner;
  for (auto& [path, content] : files)
    inner.emplace_hint(inner.end(), path.substr(top.size()), std::move(content));
  return inner;
}

}  // namespace

std::unique_ptr<Tree> archive_tree(const std::filesystem::path& path) {
  return std::make_unique<MemoryTree>(without_top_folder(ArchiveReader(path).read_files()));
}

}  // namespace seamlint
