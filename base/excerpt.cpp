#include "base/excerpt.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint {
namespace {

constexpr std::uint32_t most_excerpt_lines = 4;
/// Generated files have lines of megabytes, so only a window around the place is kept.
constexpr std::size_t window_width = 160;
constexpr std::uint32_t window_lead = 40;

std::string window_of(std::string_view line) {
  const std::string_view kept = first_code_points(line, window_width);
  return printable(kept) + (kept.size() < line.size() ? "..." : "");
}

}  // namespace

Excerpt Excerpt::of(Span span) {
  if (!span.has_lines()) return {};
  const Position start = span.start();
  const Position stop = span.stop();
  const std::uint32_t skipped = start.column > window_width - window_lead ? start.column - window_lead : 0;
  std::string_view first = span.source->line(start.line);
  first.remove_prefix(span.source->offset({start.line, skipped + 1}) - span.source->offset({start.line, 1}));

  const std::string_view lead = first_code_points(first, start.column - 1 - skipped);
  std::string_view marked = first_code_points(first, window_width).substr(lead.size());
  if (stop.line == start.line) marked = first_code_points(marked, stop.column - start.column);
  const std::string dots = skipped > 0 ? "..." : "";
  Excerpt excerpt{.lines = {dots + window_of(first)},
                  .indent = dots.size() + display_width(printable(lead)),
                  .width = std::max<std::size_t>(1, display_width(printable(marked)))};

  const std::uint32_t last =
      std::min(stop.line - (stop.column == 1 ? 1 : 0), start.line + most_excerpt_lines - 1);
  for (std::uint32_t line = start.line + 1; line <= last; ++line) {
    excerpt.lines.push_back(window_of(span.source->line(line)));
  }
  return excerpt;
}

}  // namespace seamlint
