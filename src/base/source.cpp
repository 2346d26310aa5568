#include "base/source.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint {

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

Position Source::position(std::uint32_t offset) const {
  const auto& starts = line_starts();
  const auto line = static_cast<std::uint32_t>(std::ranges::upper_bound(starts, offset) - starts.begin());
  const std::string_view before = text().substr(starts[line - 1], offset - starts[line - 1]);
  return {line, static_cast<std::uint32_t>(count_code_points(before) + 1)};
}

std::uint32_t Source::offset(Position position) const {
  const auto& starts = line_starts();
  if (position.line == 0) return 0;
  if (position.line > starts.size()) return static_cast<std::uint32_t>(text().size());
  const std::size_t before = position.column == 0 ? 0 : position.column - 1;
  return starts[position.line - 1] +
         static_cast<std::uint32_t>(first_code_points(line(position.line), before).size());
}

std::uint32_t Source::line_count() const {
  const auto& starts = line_starts();
  return static_cast<std::uint32_t>(starts.size() - (starts.back() == text().size() ? 1 : 0));
}

std::string_view Source::line(std::uint32_t number) const {
  const auto& starts = line_starts();
  if (number == 0 || number > starts.size()) return {};
  return before(text().substr(starts[number - 1]), "\n");
}

std::string normalize_text(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (bytes.find('\r') == std::string::npos) return bytes;
  return replace_all(bytes, contains(bytes, "\n") ? "\r\n" : "\r", "\n");
}

}  // namespace seamlint
