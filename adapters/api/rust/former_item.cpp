#include "adapters/api/rust/former_item.h"

#include <algorithm>
#include <map>

#include "adapters/api/rust/language.h"
#include "adapters/api/rust/model/names.h"

namespace seamlint::rust_api {
namespace {

using rust::Change;
using rust::Role;

/// The changes of all that the baseline has, less impls, which have no path of their own.
struct ChangesByPath {
  explicit ChangesByPath(const PackagePair& pair) {
    for (const auto& diff : loaded_comparison(pair)->diffs) {
      for (std::size_t index = 0; index < rust::role_names().size(); ++index) {
        const auto role = static_cast<Role>(index);
        if (role == Role::impl || role == Role::impl_type) continue;
        for (const auto state : {Change::State::removed, Change::State::replaced, Change::State::kept}) {
          for (const Change* change : diff->changes(state, role))
            all.emplace(change->baseline->path(), change);
        }
      }
    }
  }

  std::multimap<std::string, const Change*, std::less<>> all;
};

bool holds_only_deprecated(const rust::Item& module) {
  const auto is_in_use = [](const rust::Item* member) {
    const bool leads_to_deprecated = member->target != nullptr && member->target->is_deprecated;
    return member->is_public && !member->is_hidden && !member->is_deprecated && !leads_to_deprecated;
  };
  return !module.members.empty() && std::ranges::none_of(module.members, is_in_use);
}

bool is_marked(const rust::Entry& entry) {
  return entry.is_deprecated || (entry.declaration != nullptr && entry.declaration->is_deprecated) ||
         (entry.role == Role::module && holds_only_deprecated(*entry.item)) ||
         (entry.parent != nullptr && is_marked(*entry.parent));
}

}  // namespace

FormerItem former_item(const PackagePair& pair, std::string_view path, std::uint32_t line) {
  // A function and a module or macro may share a path.
  const auto rank = [&](const Change* change) {
    return std::pair(change->baseline->span().start().line == line, change->state == Change::State::removed);
  };
  const Change* best = nullptr;
  for (auto [next, end] = pair.get<ChangesByPath>().all.equal_range(path); next != end; ++next) {
    if (best == nullptr || rank(next->second) > rank(best)) best = next->second;
  }
  if (best == nullptr) return {};

  const rust::Item* item = best->baseline->item;
  FormerItem former{.is_removed = best->state == Change::State::removed && best->lost_with.empty(),
                    .was_deprecated = is_marked(*best->baseline)};
  if (item->is_local() && item->parent != nullptr && item->parent->is(rust::ItemKind::module) &&
      !item->parent->path.empty()) {
    former.home = rust::join_rust_path(item->parent->path, item->name);
  }
  return former;
}

}  // namespace seamlint::rust_api
