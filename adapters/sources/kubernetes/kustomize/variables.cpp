#include "adapters/sources/kubernetes/kustomize/variables.h"

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/kustomize/targets.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

/// A value is copied to each place that uses it.
constexpr std::size_t max_variable_size = 4096;

/// The value is missing if it is not known.
using VariableValues = std::unordered_map<std::string_view, Node>;

/// Kustomize reads these keys without regard to case.
const Node& entry_in_any_case(const Node& map, std::string_view key) {
  const auto entries = map.entries();
  const auto found =
      std::ranges::find_if(entries, [&](const Node& entry) { return equals_ignoring_case(entry.key, key); });
  return found == entries.end() ? map[key] : *found;
}

/// The path is like `spec.ports[0].port` or `metadata.annotations[example.com/name]`.
const Node& value_of_variable(const Node& variable, const Resource& source) {
  std::string_view path = entry_in_any_case(entry_in_any_case(variable, "fieldRef"), "fieldPath").text;
  if (path.empty()) path = "metadata.name";
  const Node* node = &source.node();
  while (!path.empty() && *node) {
    const bool has_brackets = path.starts_with('[');
    const std::string_view step = has_brackets ? before(path.substr(1), "]") : before(before(path, "."), "[");
    path = without_prefix(has_brackets ? after(path, "]") : path.substr(step.size()), ".");
    const std::optional<std::int64_t> index = node->is_list() ? parse_integer(step) : std::nullopt;
    node = index ? &(*node)[static_cast<std::size_t>(*index)] : &(*node)[step];
  }
  return *node;
}

VariableValues values_of_variables(std::span<const Resource> resources) {
  VariableValues values;
  for (const Resource& resource : resources) {
    for (const Node* variable : resource.trail().variables) {
      const Node& value = value_of_variable(*variable, resource);
      const bool is_known = value.is_scalar() && value.text.size() <= max_variable_size &&
                            !resource.is_in_doubt(Doubt::content);
      values[(*variable)["name"].text] = is_known ? value : Node();
    }
  }
  return values;
}

/// False if it uses a variable whose value is not known.
bool substitute(Node& field, const VariableValues& values) {
  bool is_known = true;
  for (Node& entry : field.children) is_known = substitute(entry, values) && is_known;
  if (field.kind != Node::Kind::string || !contains(field.text, "$")) return is_known;
  Node::Kind kind = field.kind;
  set_text(field, expand_references(field.text, [&](std::string_view name) {
             const auto found = values.find(name);
             if (found != values.end() && !found->second) is_known = false;
             if (found == values.end() || !found->second) return fmt::format("$({})", name);
             // A variable on its own keeps its type.
             if (field.text.size() == name.size() + 3) kind = found->second.kind;
             return found->second.text;
           }));
  field.kind = kind;
  return is_known;
}

}  // namespace

void bind_variables(const Kustomization& kustomization, Rendering& rendering) {
  for (const Node& variable : (*kustomization.node)["vars"].items()) {
    const Node& source = entry_in_any_case(variable, "objRef");
    if (const auto position =
            find_target(source["kind"].text, source["name"].text, source["namespace"].text, rendering)) {
      rendering[*position].trail().variables.push_back(&variable);
    }
  }
}

void substitute_variables(std::span<Resource> resources, const Rendering& rendering) {
  if (!rendering.fields().contains("vars")) return;
  const VariableValues values = values_of_variables(resources);
  for (const FieldSpec& spec : rendering.configuration().fields("varReference")) {
    for (Resource& resource : resources) {
      for (Node* field : spec.edit(resource)) {
        if (!substitute(*field, values)) resource.doubt(Doubt::content);
      }
    }
  }
}

}  // namespace seamlint::kubernetes
