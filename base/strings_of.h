#pragma once

#include <functional>
#include <string>
#include <vector>

namespace seamlint {

/// What `show`, a function or a member, gives for each item.
template <class Items, class Show>
std::vector<std::string> strings_of(const Items& items, Show show) {
  std::vector<std::string> strings;
  strings.reserve(items.size());
  for (const auto& item : items) strings.push_back(std::invoke(show, item));
  return strings;
}

}  // namespace seamlint
