#include "adapters/api/rust/pair/pairing.h"
#include "adapters/api/rust/types/compare.h"
#include "adapters/api/rust/types/solver.h"
#include "adapters/api/rust/types/standard.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

template <class Test>
bool header_mentions(const Item& impl, Test test) {
  const auto on_item = [&](const Term& part) { return part.item != nullptr && test(*part.item); };
  const Term* trait = impl.signature->trait;
  if (mentions(*impl.signature->self, on_item)) return true;
  return trait != nullptr &&
         (std::ranges::any_of(trait->parts(), [&](const Term& part) { return mentions(part, on_item); }) ||
          on_item(*trait));
}

bool is_public_impl(const Item& impl, const Item& owner) {
  return !impl.is_out_of_api() && !header_mentions(impl, [&](const Item& item) {
    return item.is_local() && &item != &owner && item.reach != Reach::visible && !item.has_public_alias;
  });
}

/// Equal for most impls that correspond, and unequal for most that do not.
std::size_t header_hash(const Item& impl) {
  std::size_t hash = 0;
  header_mentions(impl, [&](const Item& item) {
    hash = hash * 31 + std::hash<std::string_view>()(item.name);
    return false;
  });
  return hash;
}

bool has_bounds_met(const Item& impl, const Item& old_impl) {
  return std::ranges::all_of(impl.signature->predicates, [&](const Predicate& predicate) {
    return follows_from({&impl, &predicate}, {&old_impl}) != Truth::no;
  });
}

/// The trait impls of one type in the newer version.
class ImplIndex {
 public:
  explicit ImplIndex(std::span<const Item* const> impls) {
    for (const Item* impl : impls) {
      if (!is_trait_impl(*impl)) continue;
      all_.push_back(impl);
      by_hash_.emplace_back(header_hash(*impl), impl);
    }
    std::ranges::sort(by_hash_, {}, &std::pair<std::size_t, const Item*>::first);
  }

  const std::vector<const Item*>& all() const { return all_; }

  /// The impl that takes the place of an older one, and how sure that is.
  std::pair<const Item*, Truth> find(const Item& old_impl) const {
    std::pair<const Item*, Truth> best{nullptr, Truth::no};
    const auto consider = [&](const Item* impl) {
      if (same_item(*impl->signature->trait->item, *old_impl.signature->trait->item) == Truth::no) return;
      const Truth fits = covers(*impl, old_impl);
      if (fits > best.second || (fits == Truth::yes && has_bounds_met(*impl, old_impl))) best = {impl, fits};
    };
    for (const auto& [hash, impl] : std::ranges::equal_range(by_hash_, header_hash(old_impl), {},
                                                             &std::pair<std::size_t, const Item*>::first)) {
      consider(impl);
    }
    if (best.second != Truth::yes) std::ranges::for_each(all_, consider);
    return best;
  }

 private:
  std::vector<const Item*> all_;
  std::vector<std::pair<std::size_t, const Item*>> by_hash_;
};

}  // namespace

const Item* owner_of(const Item& impl) {
  const Item* owner = nullptr;
  header_mentions(impl, [&](const Item& item) {
    if (item.is_local()) owner = &item;
    return owner != nullptr;
  });
  return owner;
}

bool is_trait_impl(const Item& impl) {
  const Term* trait = impl.signature->trait;
  if (trait == nullptr || trait->item == nullptr || impl.is_negative) return false;
  if (impl.is_synthetic) return Standard::is_auto_trait(*trait->item);
  return !trait->item->is_standard ||
         !is_one_of(trait->item->name, {"StructuralPartialEq", "TrivialClone", "Freeze", "UnsafeUnpin"});
}

void MemberPairing::compare_impls(Change& owner) {
  const auto entry_of = [&](const Item& impl, const Entry& parent) {
    return &diff_.keep(
        {.item = &impl, .role = Role::impl, .name = impl.signature->trait->item->name, .parent = &parent});
  };
  const ImplIndex current(impls_of(*owner.current->item));
  // rustdoc lists no auto traits for a hidden type.
  const bool knows_auto_traits = !owner.baseline->item->is_hidden && !owner.current->item->is_hidden;
  const auto is_compared = [&](const Item& impl, const Entry& side) {
    return is_trait_impl(impl) && is_public_impl(impl, *side.item) &&
           (knows_auto_traits || !Standard::is_auto_trait(*impl.signature->trait->item));
  };
  std::set<const Item*> matched;
  for (const Item* impl : impls_of(*owner.baseline->item)) {
    if (!is_compared(*impl, *owner.baseline)) continue;
    const auto [other, fits] = current.find(*impl);
    matched.insert(other);
    if (fits == Truth::yes) {
      Change& change = diff_.record(Change::State::kept, entry_of(*impl, *owner.baseline),
                                    entry_of(*other, *owner.current), &owner);
      if (!impl->members.empty()) compare_declared_members(change);
    } else if (fits == Truth::no && is_still_implemented(*impl) != Truth::yes &&
               !header_mentions(
                   *impl, [](const Item& item) { return item.is_local() && item.successors.empty(); })) {
      diff_.record(Change::State::removed, entry_of(*impl, *owner.baseline), nullptr, &owner);
    }
  }
  for (const Item* impl : current.all()) {
    if (matched.contains(impl) || !is_compared(*impl, *owner.current)) continue;
    diff_.record(Change::State::added, nullptr, entry_of(*impl, *owner.current), &owner);
  }
}

}  // namespace seamlint::rust
