#include "base/source.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint {
namespace {

/// A generated file may be one line with a finding in each entry, so a far column is not counted from its
/// start.
constexpr std::size_t bytes_per_block = 1024;

}  // namespace

std::string_view Span::path() const { return source != nullptr ? source->path() : std::string_view(); }

std::string_view Span::text() const {
  if (source == nullptr) return {};
  const std::string_view all = source->text();
  return has_lines() ? all.substr(std::min<std::size_t>(begin, all.size()), end - begin) : all;
}

Position Span::start() const { return has_lines() ? source->position(begin) : Position(); }
Position Span::stop() const { return has_lines() ? source->position(end) : Position(); }

Span Source::span(std::size_t begin, std::size_t end) const {
  return {this, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(std::max(begin, end))};
}

Span Source::span_of(std::string_view part) const {
  const auto begin = static_cast<std::size_t>(part.data() - text().data());
  return span(begin, begin + part.size());
}

const std::vector<std::uint32_t>& Source::line_starts() const {
  return line_starts_.get([this] {
    const std::string_view all = text();
    std::vector<std::uint32_t> starts{0};
    for (auto at = all.find('\n'); at != std::string_view::npos; at = all.find('\n', at + 1)) {
      starts.push_back(static_cast<std::uint32_t>(at + 1));
    }
    return starts;
  });
}

/// The code points before each block.
const std::vector<std::uint32_t>& Source::block_counts() const {
  return block_counts_.get([this] {
    const std::string_view all = text();
    std::vector<std::uint32_t> counts{0};
    for (std::size_t at = 0; at + bytes_per_block <= all.size(); at += bytes_per_block)
      counts.push_back(counts.back() + count_code_points(all.substr(at, bytes_per_block)));
    return counts;
  });
}

std::size_t Source::code_points_before(std::size_t offset) const {
  const std::size_t block = std::min(offset, text().size()) / bytes_per_block;
  return block_counts()[block] + count_code_points(text().substr(0, offset).substr(block * bytes_per_block));
}

Position Source::position(std::uint32_t offset) const {
  const auto& starts = line_starts();
  const auto line = static_cast<std::uint32_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
  const std::uint32_t start = starts[line - 1];
  const std::size_t before = offset - start < bytes_per_block
                                 ? count_code_points(text().substr(start, offset - start))
                                 : code_points_before(offset) - code_points_before(start);
  return {line, static_cast<std::uint32_t>(before + 1)};
}

std::uint32_t Source::offset(Position position) const {
  const auto& starts = line_starts();
  if (position.line == 0) return 0;
  if (position.line > starts.size()) return static_cast<std::uint32_t>(text().size());
  std::size_t from = starts[position.line - 1];
  const std::size_t line_end = from + line(position.line).size();
  std::size_t ahead = position.column == 0 ? 0 : position.column - 1;
  if (ahead >= bytes_per_block) {
    const auto& counts = block_counts();
    const std::size_t wanted = code_points_before(from) + ahead;
    const auto block = std::ranges::upper_bound(counts, wanted) - 1;
    from = (block - counts.begin()) * bytes_per_block;
    ahead = wanted - *block;
  }
  return static_cast<std::uint32_t>(
      std::min(from + first_code_points(text().substr(from), ahead).size(), line_end));
}

std::uint32_t Source::line_count() const {
  const auto& starts = line_starts();
  return static_cast<std::uint32_t>(starts.size() - (starts.back() == text().size() ? 1 : 0));
}

std::string_view Source::line(std::uint32_t number) const {
  const auto& starts = line_starts();
  if (number == 0 || number > starts.size()) return {};
  const std::size_t end = number < starts.size() ? starts[number] - 1 : text().size();
  return text().substr(0, end).substr(starts[number - 1]);
}

std::string normalize_text(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (bytes.find('\r') == std::string::npos) return bytes;
  return replace_all(bytes, contains(bytes, "\n") ? "\r\n" : "\r", "\n");
}

}  // namespace seamlint
