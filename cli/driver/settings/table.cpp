#include "cli/driver/settings/table.h"

#include "adapters/core/formats/likely_cause.h"
#include "base/json_writer.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

void require_kind(const Node& node, Node::Kind kind, std::string_view described) {
  if (!node || node.kind == kind) return;
  const std::string subject = node.key.empty() ? "this" : fmt::format("`{}`", node.key);
  throw Error(Diagnostic{node.span, fmt::format("{} must be {}", subject, described)});
}

std::string nearest_or_all(std::string_view name, std::span<const std::string_view> choices) {
  const std::string nearest = did_you_mean(name, choices);
  return nearest.empty() ? fmt::format("the choices are `{}`", join(choices, "`, `")) : nearest;
}

}  // namespace

Node read_toml(const Source& source) {
  const Document document = parse_toml(source);
  if (document.problem) throw Error(with_likely_cause(*document.problem));
  return document.root();
}

std::span<const Node> read_table(const Node& node) {
  require_kind(node, Node::Kind::map, "a table");
  return node.entries();
}

void require_keys(const Node& table, const std::vector<std::string_view>& known) {
  for (const Node& entry : read_table(table)) {
    if (has_item(known, entry.key)) continue;
    throw Error(Diagnostic{entry.key_span, fmt::format("unknown key `{}`", entry.key),
                           nearest_or_all(entry.key, known)});
  }
}

std::span<const Node> read_list(const Node& node) {
  require_kind(node, Node::Kind::list, "a list");
  return node.items();
}

std::string read_string(const Node& node) {
  require_kind(node, Node::Kind::string, "a string");
  return node.text;
}

std::string read_choice(const Node& node, std::initializer_list<std::string_view> choices) {
  std::string text = read_string(node);
  if (!node || is_one_of(text, choices)) return text;
  throw Error(Diagnostic{node.span, fmt::format("unknown value `{}`", text), nearest_or_all(text, choices)});
}

std::optional<bool> read_flag(const Node& node) {
  require_kind(node, Node::Kind::boolean, "`true` or `false`");
  if (!node) return std::nullopt;
  return node.is_true();
}

std::vector<std::string> read_strings(const Node& node) {
  std::vector<std::string> strings;
  for (const Node& item : read_list(node)) strings.push_back(read_string(item));
  return strings;
}

std::vector<Written> read_written(const Node& node) {
  std::vector<Written> strings;
  for (const Node& item : read_list(node)) strings.push_back({read_string(item), item.span});
  return strings;
}

std::string json_of_node(const Node& node) {
  if (node.kind == Node::Kind::boolean) return node.text;
  if (node.kind == Node::Kind::integer) return std::to_string(node.integer().value_or(0));
  if (node.kind == Node::Kind::real) return replace_all(without_prefix(node.text, "+"), "_", "");
  if (node.kind == Node::Kind::string) return json_quote(node.text);
  require_kind(node, Node::Kind::list, "a value or a list");
  std::vector<std::string> items;
  for (const Node& item : node.items()) items.push_back(json_of_node(item));
  return fmt::format("[{}]", join(items, ","));
}

}  // namespace seamlint::driver
