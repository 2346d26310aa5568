#include "base/embedded.h"

#include <algorithm>
#include <stdexcept>

#include "base/text.h"

namespace seamlint {

std::span<const EmbeddedFile> embedded_files(std::string_view prefix) {
  const auto all = embedded_files();
  const auto first = std::ranges::lower_bound(all, prefix, {}, &EmbeddedFile::path);
  const auto last = std::partition_point(
      first, all.end(), [&](const EmbeddedFile& file) { return file.path.starts_with(prefix); });
  return {first, last};
}

std::string_view embedded_text(std::string_view path) {
  const auto found = embedded_files(path);
  if (found.empty() || found.front().path != path) {
    throw std::logic_error(fmt::format("{} is not embedded", path));
  }
  return found.front().text;
}

std::vector<std::vector<std::string_view>> embedded_table(std::string_view path) {
  std::vector<std::vector<std::string_view>> rows;
  for (const std::string_view line : split_lines(embedded_text(path))) {
    if (!line.empty() && !line.starts_with('#')) rows.push_back(split(line, '\t'));
  }
  return rows;
}

}  // namespace seamlint
