#include "adapters/core/formats/document.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace seamlint {
namespace {

std::uint32_t source_offset(const Node& node, std::size_t index) {
  const auto next = std::ranges::upper_bound(node.runs, index, {}, &TextRun::text);
  if (next == node.runs.begin()) return next->source;
  const TextRun& run = *(next - 1);
  // White space at the end of a run may be longer in the text than in the file.
  const std::uint32_t limit = (next == node.runs.end() ? node.span.end : next->source) - 1;
  return std::min<std::size_t>(run.source + (index - run.text), limit);
}

int base_of_integer(std::string_view digits) {
  if (digits.starts_with("0x")) return 16;
  if (digits.starts_with("0o")) return 8;
  return digits.starts_with("0b") ? 2 : 10;
}

}  // namespace

const Node& missing_node() {
  static const Node missing;
  return missing;
}

bool Node::is_true() const { return kind == Kind::boolean && equals_ignoring_case(text, "true"); }
bool Node::is_false() const { return kind == Kind::boolean && !is_true(); }

std::optional<std::int64_t> Node::integer() const {
  if (kind != Kind::integer) return std::nullopt;
  const std::string digits = replace_all(without_prefix(text, "+"), "_", "");
  const int base = base_of_integer(digits);
  const char* end = digits.data() + digits.size();
  std::int64_t value = 0;
  const auto [stop, failure] = std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, value, base);
  if (failure != std::errc() || stop != end) return std::nullopt;
  return value;
}

const Node& Node::operator[](std::string_view name) const {
  for (const Node& child : entries()) {
    if (child.key == name) return child;
  }
  return missing_node();
}

const Node& Node::operator[](std::size_t index) const {
  return index < items().size() ? children[index] : missing_node();
}

Node* Node::find(std::string_view name) {
  if (!is_map()) return nullptr;
  const auto found = std::ranges::find(children, name, &Node::key);
  return found == children.end() ? nullptr : &*found;
}

std::span<const Node> Node::items() const { return is_list() ? children : std::span<const Node>(); }
std::span<const Node> Node::entries() const { return is_map() ? children : std::span<const Node>(); }

std::span<const Node> Node::one_or_many() const {
  if (kind == Kind::missing || kind == Kind::null) return {};
  return is_list() ? items() : std::span(this, 1);
}

Span Node::span_of(std::size_t begin, std::size_t end) const {
  if (!is_scalar() || !span.has_lines()) return span;
  end = std::min(end, text.size());
  begin = std::min(begin, end);
  if (!runs.empty()) {
    const std::uint32_t first = source_offset(*this, begin);
    return span.source->span(first, begin == end ? first : source_offset(*this, end - 1) + 1);
  }
  const std::size_t quotes = span.end - span.begin - text.size();
  // The text was changed after parsing, so no part of it has a place of its own.
  if (quotes != 0 && quotes != 2) return span;
  return span.source->span(span.begin + quotes / 2 + begin, span.begin + quotes / 2 + end);
}

std::vector<std::string> texts_of(const Node& node) {
  std::vector<std::string> texts;
  for (const Node& item : node.one_or_many()) {
    if (item.is_scalar()) texts.push_back(item.text);
  }
  return texts;
}

const Node& Document::root() const { return roots.empty() ? missing_node() : roots.front(); }

}  // namespace seamlint
