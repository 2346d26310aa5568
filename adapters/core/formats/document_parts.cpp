#include "adapters/core/formats/document_parts.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "base/text.h"

namespace seamlint {
namespace {

struct Escape {
  std::size_t length = 2;
  bool is_blank = false;
};

/// The escape at the start of `text`, in any of YAML, TOML and JSON.
Escape read_escape(std::string_view text) {
  if (text.size() < 2) return {.length = 1};
  const std::size_t form = std::string_view("xuU").find(text[1]);
  if (form == std::string_view::npos) {
    return {.is_blank = is_space(text[1]) || contains("tnvfr", text.substr(1, 1))};
  }
  const std::string_view digits = text.substr(2, std::size_t{2} << form);
  std::uint32_t value = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
  const bool opens_pair = value >= 0xD800 && value < 0xDC00 && text.substr(2 + digits.size(), 2) == "\\u";
  return {.length = opens_pair ? 12 : 2 + digits.size(),
          .is_blank = value < 0x80 && is_space(static_cast<char>(value))};
}

std::size_t skip_blanks(std::string_view file, std::size_t at, Escapes escapes) {
  while (at < file.size()) {
    if (is_space(file[at])) {
      ++at;
      continue;
    }
    if (escapes != Escapes::backslash || file[at] != '\\') break;
    const Escape escape = read_escape(file.substr(at));
    if (!escape.is_blank) break;
    at += escape.length;
  }
  return at;
}

bool has_repeated_key(const std::vector<Node>& entries) {
  std::vector<std::string_view> keys;
  keys.reserve(entries.size());
  for (const Node& entry : entries) keys.emplace_back(entry.key);
  std::ranges::sort(keys);
  return std::ranges::adjacent_find(keys) != keys.end();
}

bool has_same_value(const Node& left, const Node& right) {
  return left.kind == right.kind && left.key == right.key && left.text == right.text &&
         std::ranges::equal(left.children, right.children, has_same_value);
}

}  // namespace

SyntaxFault SyntaxFault::too_deep(std::size_t offset) {
  return {offset, fmt::format("values are nested more than {} deep", max_document_depth), Cause::unsupported};
}

Diagnostic SyntaxFault::in(const Source& source) const {
  const std::size_t at = std::min(offset, source.text().size());
  return {.span = source.span(at, at), .message = message};
}

Document SyntaxFault::ending(const Source& source, Document document) const {
  if (document.problem) return document;
  document.problem = in(source);
  document.cause = cause;
  return document;
}

std::optional<SyntaxFault> find_nul_byte(std::string_view text) {
  const std::size_t at = text.find('\0');
  if (at == std::string_view::npos) return std::nullopt;
  return SyntaxFault{at, "the file holds a NUL byte, so it is binary or UTF-16 and not UTF-8"};
}

void add_run(Node& node, std::size_t text, std::size_t source) {
  if (!node.runs.empty() && source - node.runs.back().source == text - node.runs.back().text) return;
  node.runs.push_back({static_cast<std::uint32_t>(text), static_cast<std::uint32_t>(source)});
}

std::size_t align_text(Node& node, std::string_view file, std::size_t begin, Escapes escapes) {
  const std::string_view text = node.text;
  std::size_t at = begin;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (is_space(text[index])) continue;
    at = skip_blanks(file, at, escapes);
    if (at >= file.size()) break;
    add_run(node, index, at);
    if (escapes == Escapes::backslash && file[at] == '\\') {
      at += read_escape(file.substr(at)).length;
      index += std::max<std::size_t>(first_code_points(text.substr(index), 1).size(), 1) - 1;
    } else {
      at += escapes == Escapes::doubled_quote && file[at] == '\'' ? 2 : 1;
    }
  }
  return std::min(at, file.size());
}

std::optional<std::size_t> align_quoted(Node& node, std::string_view file, std::size_t begin,
                                        std::string_view quote, Escapes escapes) {
  const std::size_t first = begin + quote.size();
  const std::size_t close = skip_blanks(file, align_text(node, file, first, escapes), escapes);
  if (close > file.size() || !file.substr(close).starts_with(quote)) return std::nullopt;
  if (quote.size() == 1 && file.substr(first, close - first) == node.text) node.runs = {};
  return close + quote.size();
}

std::vector<RepeatedKey> drop_repeated_keys(std::vector<Node>& entries) {
  std::vector<RepeatedKey> repeated;
  if (entries.size() < 2 || !has_repeated_key(entries)) return repeated;
  std::unordered_map<std::string, std::size_t> positions;
  std::vector<Node> kept;
  for (Node& entry : entries) {
    const auto [known, is_new] = positions.emplace(entry.key, kept.size());
    // A key that is a list or a map has no text.
    if (!is_new && !entry.key.empty()) {
      const Node& earlier = kept[known->second];
      repeated.push_back({entry.key, entry.key_span, earlier.key_span, !has_same_value(earlier, entry)});
    }
    (is_new ? kept.emplace_back() : kept[known->second]) = std::move(entry);
  }
  entries = std::move(kept);
  return repeated;
}

}  // namespace seamlint
