#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

namespace seamlint {

/// Whether `wanted` is an item, or what `key`, a function or a member, gives for one.
template <class Items, class Wanted, class Key = std::identity>
bool has_item(const Items& items, const Wanted& wanted, Key key = {}) {
  return std::any_of(std::begin(items), std::end(items),
                     [&](const auto& item) { return std::invoke(key, item) == wanted; });
}

template <class T, class More>
void add_all(std::vector<T>& items, const More& more) {
  items.insert(items.end(), more.begin(), more.end());
}

/// For short lists: it goes through all items.
template <class T, class Item>
void add_once(std::vector<T>& items, Item&& item) {
  if (!has_item(items, item)) items.emplace_back(std::forward<Item>(item));
}

template <class T>
void sort_unique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Of the items with equal keys, keeps only the last.
template <class T, class Key>
void keep_last(std::vector<T>& items, Key key) {
  std::unordered_set<std::string> seen;
  std::vector<T> kept;
  for (auto item = items.rbegin(); item != items.rend(); ++item) {
    if (seen.emplace(std::invoke(key, *item)).second) kept.push_back(std::move(*item));
  }
  std::ranges::reverse(kept);
  items = std::move(kept);
}

}  // namespace seamlint
