#include "adapters/api/rust/model/sealing.h"

#include <set>
#include <unordered_map>

#include "base/lists.h"

namespace seamlint::rust {
namespace {

Sealing sealing_by_name(const Item& item) {
  if (!item.is_local() || item.reach == Reach::visible || item.has_public_alias) return Sealing::open;
  return item.reach == Reach::hidden ? Sealing::hidden : Sealing::sealed;
}

/// What it takes to write a member that every impl must have.
Sealing sealing_by_member(const Item& member) {
  if (member.has_default || member.signature == nullptr) return Sealing::open;
  Sealing level = member.is_out_of_api() ? Sealing::hidden : Sealing::open;
  const auto raise = [&](const Term& term) {
    if (term.is(Term::Kind::named)) level = std::max(level, sealing_by_name(*term.item));
    return false;
  };
  for (const Term& input : member.signature->inputs) mentions(input, raise);
  if (member.signature->type != nullptr) mentions(*member.signature->type, raise);
  return level;
}

/// The traits that a signature asks of one of its parameters.
std::vector<const Item*> traits_on(const Signature& signature, const Term& parameter) {
  std::vector<const Item*> traits;
  for (const Predicate& predicate : signature.predicates) {
    if (predicate.subject.is(Term::Kind::parameter) && predicate.subject.index == parameter.index &&
        predicate.bound.is(Term::Kind::trait)) {
      traits.push_back(predicate.bound.item);
    }
  }
  return traits;
}

bool is_blanket(const Item& impl) {
  return !impl.is_negative && impl.signature->self->is(Term::Kind::parameter);
}

/// Whether a blanket impl already covers every type that meets the supertraits, as for an extension trait.
bool is_implemented_for_all(const Item& trait) {
  const std::vector<const Item*> supertraits = traits_on(*trait.signature, *trait.signature->self);
  const auto is_supertrait = [&](const Item* other) { return has_item(supertraits, other); };
  return trait.written.generics.empty() && std::ranges::any_of(trait.impls, [&](const Item* impl) {
           return is_blanket(*impl) && impl->signature->generics.size() == 1 &&
                  std::ranges::all_of(impl->signature->predicates, [&](const Predicate& predicate) {
                    return predicate.subject.is(Term::Kind::parameter) && is_supertrait(predicate.bound.item);
                  });
         });
}

class SealingSearch {
 public:
  /// What it takes to write an impl.
  Sealing to_implement(const Item& trait) {
    Sealing level = is_implemented_for_all(trait) ? Sealing::sealed : sealing_by_name(trait);
    for (const Item* member : trait.members) level = std::max(level, sealing_by_member(*member));
    if (level == Sealing::sealed) return level;
    std::vector<const Item*> supertraits = traits_on(*trait.signature, *trait.signature->self);
    std::erase(supertraits, &trait);
    being_implemented_.push_back(&trait);
    level = std::max(level, to_obtain_all(supertraits));
    being_implemented_.pop_back();
    return level;
  }

 private:
  /// What it takes for a user's type to have the trait, by an impl of theirs or by a blanket impl.
  Sealing to_obtain(const Item& trait) {
    const auto is_in = [&](const std::vector<const Item*>& list) { return has_item(list, &trait); };
    if (!trait.is_local() || trait.signature == nullptr) return Sealing::open;
    if (is_in(being_implemented_) || is_in(being_obtained_)) {
      ++cycles_;
      return is_in(being_implemented_) ? Sealing::open : Sealing::sealed;
    }
    if (const auto known = obtained_.find(&trait); known != obtained_.end()) return known->second;
    const std::size_t cycles_before = cycles_;
    being_obtained_.push_back(&trait);
    Sealing level = to_implement(trait);
    for (const Item* impl : trait.impls) {
      if (level == Sealing::open || !is_blanket(*impl)) continue;
      level = std::min(level, to_obtain_all(traits_on(*impl->signature, *impl->signature->self)));
    }
    being_obtained_.pop_back();
    if (cycles_ == cycles_before) obtained_.emplace(&trait, level);
    return level;
  }

  Sealing to_obtain_all(const std::vector<const Item*>& traits) {
    Sealing level = Sealing::open;
    for (const Item* trait : traits) {
      if (level != Sealing::sealed) level = std::max(level, to_obtain(*trait));
    }
    return level;
  }

  std::vector<const Item*> being_implemented_;
  std::vector<const Item*> being_obtained_;
  /// Only the answers that met no cycle, since the others depend on where the search came from.
  std::unordered_map<const Item*, Sealing> obtained_;
  std::size_t cycles_ = 0;
};

}  // namespace

void find_sealed_traits(Crate& crate) {
  std::set<const Item*> aliased;
  for (const Item& item : crate.items) {
    const bool is_public_alias = item.is(ItemKind::type_alias) && item.reach == Reach::visible;
    if (is_public_alias && item.signature->type != nullptr) aliased.insert(item.signature->type->item);
  }
  for (Item& item : crate.items) item.has_public_alias = aliased.contains(&item);
  SealingSearch search;
  for (Item& item : crate.items) {
    if (item.is(ItemKind::trait) && item.is_local()) item.sealing = search.to_implement(item);
  }
}

}  // namespace seamlint::rust
