#include "adapters/sources/kubernetes/kustomize/json_patch.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "adapters/core/repo/cost.h"
#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/values.h"
#include "base/text.h"

namespace seamlint::kubernetes {
namespace {

/// Where a JSON pointer leads: into a map or list that exists, to a child that may not.
struct Slot {
  Node* parent = nullptr;
  std::string step;

  /// A negative index counts from the end, and `-` is just past it.
  std::optional<std::size_t> position() const {
    const auto size = static_cast<std::int64_t>(parent->children.size());
    std::optional<std::int64_t> index = step == "-" ? size : parse_integer(step);
    if (index && *index < 0) *index += size;
    if (!parent->is_list() || !index || *index < 0 || *index > size) return std::nullopt;
    return *index;
  }

  Node* find() const {
    const auto index = position();
    return index && *index < parent->children.size() ? &parent->children[*index] : parent->find(step);
  }

  std::optional<Node> take() const {
    Node* old = find();
    if (old == nullptr) return std::nullopt;
    Node taken = std::move(*old);
    parent->children.erase(parent->children.begin() + (old - parent->children.data()));
    return taken;
  }

  bool add(Node value) const {
    if (parent->is_map()) {
      // As with a strategic merge, a map is where it was last changed.
      if (!parent->key.empty()) parent->span = parent->key_span = value.span;
      put(*parent, step, std::move(value));
      return true;
    }
    const auto index = position();
    if (!index) return false;
    value.key.clear();
    parent->children.insert(parent->children.begin() + *index, std::move(value));
    return true;
  }
};

std::optional<Slot> find_slot(Node& object, std::string_view pointer) {
  const auto steps = split(after(pointer, "/"), '/');
  if (!contains(pointer, "/") || has_placeholder(pointer) || steps.size() > max_path_steps)
    return std::nullopt;
  std::optional<Slot> slot;
  for (const std::string_view step : steps) {
    Node* parent = slot ? slot->find() : &object;
    if (parent == nullptr) return std::nullopt;
    slot = Slot{parent, replace_all(replace_all(step, "~1", "/"), "~0", "~")};
  }
  return slot;
}

std::optional<Node> operand_of(Node& object, const Node& operation) {
  const std::string& op = operation["op"].text;
  if (is_one_of(op, {"add", "replace"})) {
    return operation["value"] ? operation["value"] : Node{.kind = Node::Kind::null, .span = operation.span};
  }
  const std::optional<Slot> source = find_slot(object, operation["from"].text);
  const Node* value = source ? source->find() : nullptr;
  if (value == nullptr) return std::nullopt;
  if (op == "move") return source->take();
  return op == "copy" && size_in_bytes(*value) <= max_copied_bytes ? std::optional(*value) : std::nullopt;
}

bool apply_operation(Node& object, const Node& operation) {
  const std::string& op = operation["op"].text;
  // A failed test stops the build, so what is deployed has passed it.
  if (op == "test") return true;
  std::optional<Node> value = operand_of(object, operation);
  const std::optional<Slot> slot = find_slot(object, operation["path"].text);
  if (!slot) return false;
  if (op == "remove") return slot->take().has_value();
  if (!value || (op == "replace" && slot->parent->is_list() && !slot->take())) return false;
  return slot->add(std::move(*value));
}

}  // namespace

bool apply_json_patch(Node& object, const Node& operations) {
  return std::ranges::all_of(operations.items(),
                             [&](const Node& operation) { return apply_operation(object, operation); });
}

}  // namespace seamlint::kubernetes
