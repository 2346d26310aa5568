#pragma once

#include <deque>
#include <string>
#include <vector>

#include "adapters/api/cpp/model/api.h"

namespace seamlint::cpp {

/// Every name that users can write. A member comes after its class. Those of public bases are listed only
/// there.
std::deque<Item> list_items(const Api& api, const std::vector<std::string>& excluded);

/// Sets `is_public` and `is_exposed`.
void mark_publicity(const Api& api, std::deque<Entity>& entities, const std::deque<Item>& items);

/// Whether a class or function has a path of its own that users may write.
bool has_public_path(const Entity& entity);

}  // namespace seamlint::cpp
