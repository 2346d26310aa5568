#include "adapters/sources/kubernetes/kustomize/strategic_merge.h"

#include <algorithm>
#include <set>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "adapters/sources/kubernetes/kustomize/editing.h"
#include "adapters/sources/kubernetes/tables.h"
#include "adapters/sources/kubernetes/values.h"

namespace seamlint::kubernetes {
namespace {

using MergeKeys = std::span<const std::string_view>;

/// The keys after the first count only if both items state them.
bool is_same_item(const Node& left, const Node& right, MergeKeys keys) {
  if (left.is_scalar()) return left.text == right.text;
  return std::ranges::all_of(keys, [&](std::string_view key) {
    if (!left[key] || !right[key]) return key != keys.front();
    return left[key].text == right[key].text;
  });
}

bool states_second_key(const std::vector<Node>& items, MergeKeys keys) {
  return keys.size() > 1 &&
         std::ranges::any_of(items, [&](const Node& item) { return item[keys[1]].is_scalar(); });
}

/// An item such as `- $patch: replace`, which speaks of its whole list.
bool is_list_directive(const Node& item) { return item.entries().size() == 1 && item["$patch"]; }

bool has_list_directive(const Node& list, std::string_view directive) {
  return std::ranges::any_of(list.items(), [&](const Node& item) {
    return is_list_directive(item) && item["$patch"].text == directive;
  });
}

/// Whether a list at or below `node` has two items with the same merge keys. `name` is as for `merge_map`.
bool has_repeated_items(const Node& node, std::string_view name) {
  return std::ranges::any_of(node.entries(), [&](const Node& entry) {
    const MergeKeys keys = entry.is_list() ? merge_keys(name, entry.key) : MergeKeys();
    std::set<std::vector<std::string_view>> seen;
    for (const Node& item : entry.items()) {
      std::vector<std::string_view> identity{item.text};
      for (const std::string_view key : keys) identity.emplace_back(item[key].text);
      if ((!keys.empty() && !seen.insert(identity).second) || has_repeated_items(item, entry.key))
        return true;
    }
    return has_repeated_items(entry, entry.key);
  });
}

class Merger {
 public:
  explicit Merger(bool has_schema) : has_schema_(has_schema) {}

  bool is_certain() const { return is_certain_; }

  /// `name` is the key of the map, or of the list that it is in.
  void merge_map(Node& map, const Node& patch, std::string_view name) {
    if (!map.is_map() || patch["$patch"].text == "replace")
      map = {.kind = Node::Kind::map, .span = patch.span};
    for (const Node& change : patch.children) {
      if (change.key.starts_with('$') && !change.key.starts_with("${")) continue;
      if (change.kind == Node::Kind::null || is_deletion(change) || has_list_directive(change, "delete")) {
        erase_key(map, change.key);
        continue;
      }
      Node* old = map.find(change.key);
      merge_value(old != nullptr ? *old : put(map, change.key, {}), change, name);
    }
  }

 private:
  void merge_value(Node& value, const Node& change, std::string_view parent) {
    if (change.is_list()) {
      merge_list(value, change, has_schema_ ? merge_keys(parent, change.key) : MergeKeys());
    } else if (change.is_map() && !hides_children(change)) {
      merge_map(value, change, change.key);
    } else {
      value = change;
    }
    // Whoever last changed a selector is the one to ask about it.
    value.span = change.span;
    value.key = change.key;
    value.key_span = change.key_span;
  }

  /// Kustomize puts the items of the patch first. Where some item states a second key, it does so only with
  /// those that are new.
  void merge_list(Node& list, const Node& patch, MergeKeys keys) {
    std::vector<Node> rest;
    if (list.is_list() && !keys.empty() && !has_list_directive(patch, "replace"))
      rest = std::move(list.children);
    const bool keeps_places = states_second_key(rest, keys) || states_second_key(patch.children, keys);
    list = {.kind = Node::Kind::list};
    for (const Node& change : patch.children) {
      if (is_list_directive(change)) continue;
      const auto old =
          std::ranges::find_if(rest, [&](const Node& one) { return is_same_item(one, change, keys); });
      Node item;
      if (old != rest.end()) {
        check_keys(*old, change, keys);
        if (keeps_places && !is_deletion(change)) {
          merge_map(*old, change, patch.key);
          continue;
        }
        item = std::move(*old);
        rest.erase(old);
      }
      if (keys.empty() || !change.is_map()) {
        list.children.push_back(change);
      } else if (!is_deletion(change)) {
        merge_map(item, change, patch.key);
        list.children.push_back(std::move(item));
      }
    }
    for (Node& item : rest) list.children.push_back(std::move(item));
  }

  /// If only one of the two states the second key, Kustomize 5.8 drops the change, which seems a fault.
  void check_keys(const Node& old, const Node& change, MergeKeys keys) {
    if (keys.size() > 1 && !old[keys[1]] != !change[keys[1]] && change.children.size() > 1)
      is_certain_ = false;
  }

  bool has_schema_;
  bool is_certain_ = true;
};

}  // namespace

bool is_deletion(const Node& patch) { return patch["$patch"].text == "delete"; }

bool apply_strategic_merge(Node& object, const Node& patch, bool has_schema) {
  // Kustomize drops such items even from lists that the patch does not name.
  const bool loses_items = has_schema && has_repeated_items(object, "");
  Merger merger(has_schema);
  merger.merge_map(object, patch, "");
  return merger.is_certain() && !loses_items;
}

}  // namespace seamlint::kubernetes
