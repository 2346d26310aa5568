#include "adapters/sources/helm/charts/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "adapters/sources/helm/values/heap.h"
#include "base/text.h"

namespace seamlint::helm {

std::map<std::string, std::string> unpack_chart(std::string_view bytes, std::size_t& budget) {
  constexpr std::size_t header_size = 512;
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  archive_read_support_format_tar(reader.get());
  archive_read_support_filter_gzip(reader.get());
  const auto expect = [](bool is_whole) {
    if (!is_whole) throw LimitReached{"it is no whole `.tgz` archive"};
  };
  expect(archive_read_open_memory(reader.get(), bytes.data(), bytes.size()) == ARCHIVE_OK);
  std::map<std::string, std::string> files;
  archive_entry* entry = nullptr;
  la_int64_t passed = 0;
  for (int status = 0; (status = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    expect(status >= ARCHIVE_WARN && archive_entry_size(entry) >= 0);
    const auto size = static_cast<std::size_t>(archive_entry_size(entry));
    // Extended headers have a size of their own.
    const std::size_t cost =
        size + std::max<std::size_t>(header_size, archive_filter_bytes(reader.get(), 0) - passed);
    if (cost > budget)
      throw LimitReached{fmt::format("it unpacks to more than {} MiB, or all archives to more than {} MiB",
                                     max_archive_bytes >> 20, max_all_archives_bytes >> 20)};
    budget -= cost;
    std::string content(size, '\0');
    expect(archive_read_data(reader.get(), content.data(), size) == static_cast<la_ssize_t>(size));
    passed = archive_filter_bytes(reader.get(), 0);
    const char* path = archive_entry_pathname(entry);
    if (path != nullptr && archive_entry_filetype(entry) == AE_IFREG)
      files[std::string(after(without_prefix(path, "./"), "/"))] = std::move(content);
  }
  return files;
}

}  // namespace seamlint::helm
