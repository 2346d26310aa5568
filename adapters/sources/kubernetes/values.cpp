#include "adapters/sources/kubernetes/values.h"

#include "adapters/sources/helm/render/rendered.h"
#include "base/text.h"

namespace seamlint::kubernetes {

bool has_placeholder(std::string_view text) {
  for (std::string_view rest = after(text, "$"); !rest.empty(); rest = after(rest, "$")) {
    if (is_word_char(rest[0]) || rest[0] == '{' || rest[0] == '(') return true;
  }
  return contains(text, "{{");
}

std::string expand_references(std::string_view text,
                              const std::function<std::string(std::string_view)>& value_of) {
  // Nothing opens after the last `)`.
  const std::size_t tail_size = after_last(text, ")").size();
  std::string expanded;
  while (!text.empty()) {
    if (text.starts_with("$(") && text.size() > tail_size) {
      expanded += value_of(before(text.substr(2), ")"));
      text = after(text, ")");
    } else {
      expanded += text.front();
      text.remove_prefix(text.starts_with("$$") ? 2 : 1);
    }
  }
  return expanded;
}

Fact<std::string_view> text_of(const Node& node) {
  if (!node || node.kind == Node::Kind::null) return {};
  if (!node.is_scalar() || has_placeholder(node.text)) return unknown;
  return std::string_view(node.text);
}

Fact<std::string_view> text_with_references(const Node& node) {
  if (node.is_scalar() && !has_placeholder(replace_all(node.text, "$(", "")))
    return std::string_view(node.text);
  return text_or(node, "");
}

Fact<std::int64_t> number_of(const Node& node) {
  if (text_of(node).is_absent()) return {};
  const auto number = node.kind == Node::Kind::string ? parse_integer(node.text) : node.integer();
  return number ? Fact<std::int64_t>(number) : unknown;
}

Fact<bool> flag_of(const Node& node) {
  if (text_of(node).is_absent()) return {};
  // Kubernetes reads YAML 1.1, in which these words are booleans.
  const std::string word = to_lower(node.text);
  if (is_one_of(word, {"true", "yes", "on", "y"})) return true;
  if (is_one_of(word, {"false", "no", "off", "n"})) return false;
  return unknown;
}

bool hides_children(const Node& node) {
  // `{{ name }}` parses as a map whose only key is a map.
  return node.is_scalar() || (node.is_map() && !node.children.empty() && node.children.front().key.empty());
}

bool holds_guess(const Node& node) { return node.tag == helm::guess_tag; }

const Node& entry_of(const Node& map, std::string_view key) {
  if (hides_children(map)) return map;
  const Node& entry = map[key];
  return entry ? entry : map[helm::placeholder];
}

Span key_elsewhere(const Node& node) {
  return node.key_span.source != node.span.source ? node.key_span : Span();
}

Fact<std::string_view> text_or(const Node& node, std::string_view fallback) {
  const Fact<std::string_view> text = text_of(node);
  return text.is_absent() ? fallback : text;
}

Span entry_span(const Node& node) {
  const Span key = node.key_span;
  if (!key.has_lines() || key.source != node.span.source || key.end > node.span.begin) return node.span;
  return {key.source, key.begin, node.span.end};
}

std::optional<PortChoice> PortChoice::first_of(std::initializer_list<const Node*> nodes) {
  for (const Node* node : nodes) {
    const Fact<std::string_view> text = text_of(*node);
    if (text.is_unknown()) return PortChoice{node->span, unknown, unknown};
    if (const Fact<std::int64_t> number = number_of(*node))
      return PortChoice{node->span, number, {}, key_elsewhere(*node)};
    if (text && !text->empty()) return PortChoice{node->span, {}, text, key_elsewhere(*node)};
  }
  return std::nullopt;
}

}  // namespace seamlint::kubernetes
