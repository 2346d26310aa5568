#include "cli/report/map_formats.h"

#include <algorithm>

#include "base/json_writer.h"
#include "base/text.h"

namespace seamlint::driver {
namespace {

using MapNode = LinkMap::Node;

std::string map_as_text(const LinkMap& map) {
  std::map<MapNode, std::vector<const LinkMap::Link*>> by_build;
  std::map<MapNode, std::vector<MapNode>> by_dockerfile;
  std::set<MapNode> linked_containers;
  for (const LinkMap::Link& link : map.links) {
    if (link.relation == "builds") by_dockerfile[link.to].push_back(link.from);
    if (link.relation == "runs in") linked_containers.insert(link.to);
    if (link.relation == "runs in" || link.relation == "ships") by_build[link.from].push_back(&link);
  }
  std::string out;
  for (const auto& [dockerfile, builds] : by_dockerfile) {
    out += printable_line(dockerfile.text()) + "\n";
    std::set<std::pair<std::string, MapNode>> ends;
    for (const MapNode& build : builds) {
      if (build.path != dockerfile.path) out += fmt::format("  built by  {}\n", printable(build.text()));
      for (const LinkMap::Link* link : by_build[build]) ends.emplace(link->relation, link->to);
    }
    for (const auto& [relation, end] : ends)
      out += fmt::format("  {:8}  {}\n", relation, printable(end.text()));
    out += "\n";
  }
  for (const LinkMap::LooseEnd& loose : map.loose_ends) {
    out += fmt::format("loose: {}\n", printable(loose.problem));
    for (const MapNode& node : loose.nodes) out += fmt::format("  at {}\n", printable(node.text()));
    if (loose.is_likely_built_here) {
      out += "  if it is built here, add to seamlint.toml:\n";
      for (const std::string_view line : split_lines(loose.setting)) out += fmt::format("    {}\n", line);
    }
    out += "\n";
  }
  if (std::ranges::any_of(map.loose_ends, [](auto& loose) { return !loose.setting.empty(); }))
    out += "`[[images]]` in seamlint.toml, with `name` and `dockerfile`, ties an image to its build\n";
  const std::size_t containers = std::ranges::count(map.nodes, "container", &MapNode::kind);
  return out + fmt::format("{}; {} of {} linked to a build; {}\n", plural(by_dockerfile.size(), "Dockerfile"),
                           linked_containers.size(), plural(containers, "container"),
                           plural(map.loose_ends.size(), "loose end"));
}

std::map<MapNode, std::size_t> numbered_nodes(const LinkMap& map) {
  std::map<MapNode, std::size_t> ids;
  for (const MapNode& node : map.nodes) ids.emplace(node, ids.size());
  return ids;
}

std::string map_as_json(const LinkMap& map) {
  const auto ids = numbered_nodes(map);
  JsonWriter json(JsonWriter::Layout::indented);
  json.begin_object().key("nodes").begin_array();
  for (const auto& [node, id] : ids) {
    json.begin_object().number("id", id).string("kind", node.kind).string("name", node.name);
    json.string("file", node.path);
    (node.line == 0 ? json.key("line").null() : json.number("line", node.line)).end_object();
  }
  json.end_array().key("links").begin_array();
  for (const auto& [from, relation, to] : map.links)
    json.begin_object()
        .number("from", ids.at(from))
        .string("relation", relation)
        .number("to", ids.at(to))
        .end_object();
  json.end_array().key("loose_ends").begin_array();
  for (const auto& [problem, nodes, setting, is_likely_built_here] : map.loose_ends) {
    json.begin_object().string("problem", problem).key("nodes").begin_array();
    for (const MapNode& node : nodes) json.raw(std::to_string(ids.at(node)));
    json.end_array();
    (setting.empty() ? json.key("setting").null() : json.string("setting", setting)).end_object();
  }
  return json.end_array().end_object().text() + "\n";
}

std::set<MapNode> loose_nodes(const LinkMap& map) {
  std::set<MapNode> nodes;
  for (const LinkMap::LooseEnd& loose : map.loose_ends) nodes.insert(loose.nodes.begin(), loose.nodes.end());
  return nodes;
}

/// Mermaid reads markup in a label, and `#35;` as a character.
std::string mermaid_label(std::string_view text) {
  std::string label;
  for (const char c : printable(replace_all(text, "`", "")))
    label +=
        contains("\"#&<>$%*\\[]", {&c, 1}) ? fmt::format("#{};", static_cast<int>(c)) : std::string(1, c);
  return label;
}

std::string map_as_mermaid(const LinkMap& map) {
  const auto ids = numbered_nodes(map);
  const std::set<MapNode> loose = loose_nodes(map);
  std::string out = "flowchart LR\n  classDef loose stroke:#c00,stroke-dasharray:4\n";
  for (const auto& [node, id] : ids)
    out += fmt::format("  n{}[\"{}\"]{}\n", id, mermaid_label(node.name),
                       loose.contains(node) ? ":::loose" : "");
  for (const auto& [from, relation, to] : map.links)
    out += fmt::format("  n{} -->|{}| n{}\n", ids.at(from), relation, ids.at(to));
  return out;
}

std::string dot_label(std::string_view text) {
  return replace_all(replace_all(replace_all(printable(text), "\\", "\\\\"), "\"", "\\\""), "&", "&amp;");
}

std::string map_as_dot(const LinkMap& map) {
  const auto ids = numbered_nodes(map);
  const std::set<MapNode> loose = loose_nodes(map);
  std::string out = "digraph seamlint {\n  rankdir=LR;\n  node [shape=box];\n";
  for (const auto& [node, id] : ids) {
    out += fmt::format("  n{} [label=\"{}\"{}];\n", id, dot_label(node.name),
                       loose.contains(node) ? ", style=dashed, color=red" : "");
  }
  for (const auto& [from, relation, to] : map.links)
    out += fmt::format("  n{} -> n{} [label=\"{}\"];\n", ids.at(from), ids.at(to), relation);
  return out + "}\n";
}

}  // namespace

std::string render_map(const LinkMap& map, std::string_view format) {
  if (format == "json") return map_as_json(map);
  if (format == "mermaid") return map_as_mermaid(map);
  return format == "dot" ? map_as_dot(map) : map_as_text(map);
}

}  // namespace seamlint::driver
