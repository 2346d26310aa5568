#include "adapters/api/rust/types/solver.h"
#include "adapters/api/rust/types/standard.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

bool succeeds(const Item& later, const Item& earlier) { return has_item(earlier.successors, &later); }

/// `serde` for an item of `serde` or `serde_core`, between which items move.
std::string_view crate_family(const Item& item) { return before(before(item.path, "::"), "_"); }

Truth same_foreign_item(const Item& left, const Item& right) {
  if (left.path.empty() || right.path.empty()) return Truth::unknown;
  if (left.path == right.path) return Truth::yes;
  if (left.name != right.name || left.is_standard != right.is_standard) return Truth::no;
  // Where an item is defined is private to its crate, and changes between releases.
  const bool may_have_moved = left.is_standard ? standard_module(left) == standard_module(right)
                                               : crate_family(left) == crate_family(right);
  return may_have_moved ? Truth::unknown : Truth::no;
}

/// Whether an item of the older version may have become `other`, though no path says so.
bool may_have_become(const Item& item, const Item& other) {
  if (item.is_local() && item.crate->is_baseline) {
    return item.reach != Reach::visible || (item.successors.empty() && item.name == other.name);
  }
  // A dependency may re-export the newer version's type.
  return !item.is_local() && !item.is_standard && !other.crate->is_baseline && item.name == other.name;
}

}  // namespace

Truth same_item(const Item& left, const Item& right) {
  if (&left == &right || succeeds(left, right) || succeeds(right, left)) return Truth::yes;
  if (!left.is_local() && !right.is_local()) return same_foreign_item(left, right);
  if (left.crate == right.crate) return Truth::no;
  return may_have_become(left, right) || may_have_become(right, left) ? Truth::unknown : Truth::no;
}

const Item& newest(const Item& item) { return item.successors.empty() ? item : *item.successors.front(); }

}  // namespace seamlint::rust
