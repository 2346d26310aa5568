#include "adapters/sources/kubernetes/kustomize/replacements.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "adapters/core/repo/cost.h"
#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/kustomize/targets.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

constexpr std::string_view default_field_path = "metadata.name";

/// `spec.containers.[name=api].image`. A dot that is escaped or in brackets belongs to its step.
std::vector<std::string> field_steps(std::string_view path) {
  std::vector<std::string> steps;
  for (const std::string_view piece : split(without_prefix(path, "."), '.')) {
    if (steps.empty() ||
        !(steps.back().ends_with('\\') || (steps.back().starts_with('[') && !steps.back().ends_with(']')))) {
      steps.emplace_back(piece);
    } else {
      steps.back() = fmt::format("{}.{}", without_suffix(steps.back(), "\\"), piece);
    }
  }
  for (std::string& step : steps) {
    if (step.starts_with('[')) step = std::string(without_suffix(step.substr(1), "]"));
  }
  return steps;
}

bool is_item_for(std::string_view step, const Node& item, std::size_t index) {
  if (!contains(step, "=")) return step == "*" || step == std::to_string(index);
  const std::string_view key = before(step, "=");
  return (key.empty() ? item : item[key]).text == after(step, "=");
}

/// With an `origin`, a child that is absent is made.
std::vector<Node*> children_for(std::string_view step, Node& node, Span origin) {
  const Node blank{.kind = Node::Kind::null, .span = origin};
  const bool is_for_list = step == "*" || contains(step, "=") || parse_integer(step).has_value();
  if (origin && node.kind == Node::Kind::null) node.kind = is_for_list ? Node::Kind::list : Node::Kind::map;
  if (Node* child = node.find(step)) return {child};
  if (origin && node.is_map()) return {&put(node, step, blank)};
  std::vector<Node*> found;
  for (std::size_t index = 0; index < node.items().size(); ++index) {
    if (is_item_for(step, node[index], index)) found.push_back(&node.children[index]);
  }
  if (!found.empty() || !origin || !node.is_list() || step == "*") return found;
  Node& item = node.children.emplace_back(blank);
  if (contains(step, "=")) put(item, before(step, "="), string_node(std::string(after(step, "=")), origin));
  return {&item};
}

std::vector<Node*> fields_at(Node& object, std::string_view path, Span origin) {
  const std::vector<std::string> steps = field_steps(path);
  if (steps.size() > max_path_steps) return {};
  std::vector<Node*> found = {&object};
  for (const std::string& step : steps) {
    std::vector<Node*> next;
    for (Node* node : found) {
      for (Node* child : children_for(step, *node, origin)) next.push_back(child);
    }
    found = std::move(next);
  }
  return found;
}

std::vector<std::string_view> split_at(std::string_view text, std::string_view delimiter) {
  std::vector<std::string_view> parts = {before(text, delimiter)};
  while (contains(text, delimiter)) {
    text = after(text, delimiter);
    parts.push_back(before(text, delimiter));
  }
  return parts;
}

std::optional<Node> source_value(const Node& replacement, Rendering& rendering) {
  if (const Node& value = replacement["sourceValue"]) return value;
  const Node& source = replacement["source"];
  const Partial<std::size_t> selected = select_targets(source, rendering);
  if (selected.items.size() != 1) return std::nullopt;
  Node object = rendering[selected.items.front()].node();
  const std::vector<Node*> fields =
      fields_at(object, text_or(source["fieldPath"], default_field_path).value_or(""), {});
  if (fields.empty() || size_in_bytes(*fields.front()) > max_copied_bytes) return std::nullopt;
  Node value = std::move(*fields.front());
  const Node& options = source["options"];
  if (options["delimiter"].text.empty()) return value;
  const std::vector<std::string_view> parts = split_at(value.text, options["delimiter"].text);
  const auto index = static_cast<std::size_t>(options["index"].integer().value_or(0));
  if (index >= parts.size()) return std::nullopt;
  return string_node(std::string(parts[index]), value.span);
}

/// `text` with `part` in place of one of its pieces, or before or after them all if the index is outside.
std::string with_part(std::string_view text, std::string_view part, const Node& options) {
  std::vector<std::string_view> parts = split_at(text, options["delimiter"].text);
  const std::int64_t index = options["index"].integer().value_or(0);
  if (index >= 0 && index < std::ssize(parts)) {
    parts[index] = part;
  } else {
    parts.insert(index < 0 ? parts.begin() : parts.end(), part);
  }
  return join(parts, options["delimiter"].text);
}

/// False if the field is not there.
bool write_field(Node& object, std::string_view path, const Node& value, const Node& target) {
  const Node& options = target["options"];
  const std::vector<Node*> fields =
      fields_at(object, path, options["create"].is_true() ? target.span : Span());
  for (Node* field : fields) {
    set_text(*field,
             options["delimiter"].text.empty() ? value.text : with_part(field->text, value.text, options));
    field->children = value.children;
    if (options["delimiter"].text.empty()) field->kind = value.kind;
  }
  return !fields.empty();
}

std::vector<std::size_t> targets_of_replacement(const Node& target, Rendering& rendering) {
  std::vector<std::size_t> positions = select_targets(target["select"], rendering).items;
  for (const Node& rejection : target["reject"].items()) {
    const std::vector<std::size_t> rejected = select_targets(rejection, rendering).items;
    std::erase_if(positions,
                  [&](std::size_t position) { return std::ranges::binary_search(rejected, position); });
  }
  return positions;
}

void apply_replacement(const Node& replacement, Rendering& rendering) {
  const std::optional<Node> value = source_value(replacement, rendering);
  if (!value) rendering.mark_incomplete();
  for (const Node& target : replacement["targets"].items()) {
    std::vector<std::string_view> paths;
    for (const Node& path : target["fieldPaths"].items()) paths.emplace_back(path.text);
    if (paths.empty()) paths.push_back(default_field_path);
    const std::vector<std::size_t> positions = targets_of_replacement(target, rendering);
    if (value && !rendering.can_afford(positions.size() * paths.size() * size_in_bytes(*value))) return;
    for (const std::size_t position : positions) {
      const Resource::Identity former = rendering[position].identity();
      for (const std::string_view path : paths) {
        if (!value || !write_field(rendering[position].edit(), path, *value, target))
          rendering[position].doubt(Doubt::content);
      }
      rendering.note_change(position, former);
    }
  }
}

}  // namespace

void apply_replacements(const Kustomization& kustomization, Rendering& rendering) {
  for (const Node& entry : (*kustomization.node)["replacements"].items()) {
    if (!entry["path"]) {
      apply_replacement(entry, rendering);
    } else if (const auto* documents = path_entry(kustomization, "replacements", entry["path"]).documents()) {
      for (const Node& document : *documents) {
        for (const Node& replacement : document.one_or_many()) apply_replacement(replacement, rendering);
      }
    } else {
      rendering.mark_incomplete();
    }
  }
}

}  // namespace seamlint::kubernetes
