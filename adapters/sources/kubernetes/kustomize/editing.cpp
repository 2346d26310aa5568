#include "adapters/sources/kubernetes/kustomize/editing.h"

#include <utility>

namespace seamlint::kubernetes {

Node string_node(std::string text, Span span) {
  return {.kind = Node::Kind::string, .text = std::move(text), .span = span};
}

void set_text(Node& node, std::string text) {
  node.kind = Node::Kind::string;
  node.text = std::move(text);
  node.runs.clear();
  node.children.clear();
}

Node& put(Node& map, std::string_view key, Node value) {
  if (!map.is_map()) map.children.clear();
  map.kind = Node::Kind::map;
  value.key = key;
  if (Node* old = map.find(key)) return *old = std::move(value);
  return map.children.emplace_back(std::move(value));
}

void erase_key(Node& map, std::string_view key) {
  if (map.is_map()) std::erase_if(map.children, [&](const Node& entry) { return entry.key == key; });
}

Node& map_below(Node& map, std::string_view key, Span origin) {
  Node* old = map.find(key);
  return old != nullptr && old->is_map() ? *old : put(map, key, {.kind = Node::Kind::map, .span = origin});
}

}  // namespace seamlint::kubernetes
