#include "cli/editor/lsp/positions.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/encoding.h"
#include "base/text.h"
#include "cli/editor/lsp/connection.h"
#include "cli/report/formats.h"

namespace seamlint::editor {
namespace {

/// Takes a character off `text`, and gives its units.
std::size_t take_units(std::string_view& text, Encoding encoding) {
  const std::size_t size = text.size();
  const char32_t point = take_code_point(text);
  if (encoding == Encoding::utf8) return size - text.size();
  return encoding == Encoding::utf16 && point > 0xFFFF ? 2 : 1;
}

}  // namespace

std::string position_json(const Source* source, Position position, Encoding encoding) {
  std::size_t units = std::max(position.column, 1U) - 1;
  if (source != nullptr && encoding != Encoding::utf32) {
    std::string_view passed = first_code_points(source->line(position.line), std::exchange(units, 0));
    while (!passed.empty()) units += take_units(passed, encoding);
  }
  return fmt::format(R"({{"line":{},"character":{}}})", std::max(position.line, 1U) - 1, units);
}

std::string range_json(const Source* source, Position start, Position stop, Encoding encoding) {
  return fmt::format(R"({{"start":{},"end":{}}})", position_json(source, start, encoding),
                     position_json(source, stop, encoding));
}

std::size_t offset_at(std::string_view text, const Node& position, Encoding encoding) {
  std::string_view rest = text;
  for (std::uint32_t line = count_in(position, "line"); line > 0 && !rest.empty(); --line) {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size() - 1);
    rest.remove_prefix(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  const std::uint32_t wanted = count_in(position, "character");
  for (std::size_t units = 0; units < wanted && !rest.empty() && rest[0] != '\r' && rest[0] != '\n';)
    units += take_units(rest, encoding);
  return text.size() - rest.size();
}

std::string file_uri(const std::filesystem::path& path) { return "file://" + driver::uri_of(path.native()); }

std::optional<std::filesystem::path> path_of_uri(std::string_view uri) {
  if (!uri.starts_with("file:")) return std::nullopt;
  uri = without_prefix(without_prefix(after(uri, ":"), "//"), "localhost");
  std::string path;
  for (std::size_t at = 0; at < uri.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = uri.data() + at + 1;
    const bool is_escape = uri[at] == '%' && at + 2 < uri.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    path += is_escape ? static_cast<char>(byte) : uri[at];
    if (is_escape) at += 2;
  }
  if (!path.starts_with('/') || path.find('\0') != std::string::npos) return std::nullopt;
  if (path.size() > 1 && path.ends_with('/')) path.pop_back();
  return std::filesystem::path(path).lexically_normal();
}

}  // namespace seamlint::editor
