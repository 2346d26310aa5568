#include "adapters/api/rust/pair/pairing.h"
#include "adapters/api/rust/types/compare.h"
#include "adapters/api/rust/types/solver.h"
#include "adapters/api/rust/types/standard.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

std::optional<Role> role_in(const Item& owner, const Item& member) {
  const bool is_trait = owner.is(ItemKind::trait);
  if (member.is(ItemKind::associated_type) && (is_trait || owner.written.trait != nullptr))
    return is_trait ? Role::trait_type : Role::impl_type;
  if (owner.written.trait != nullptr) return std::nullopt;
  if (member.is(ItemKind::function)) return is_trait ? Role::trait_method : Role::method;
  if (member.is(ItemKind::constant)) return is_trait ? Role::trait_constant : Role::associated_constant;
  return std::nullopt;
}

void add_members(const Item& holder, const Entry& owner, std::vector<Entry>& members) {
  for (const Item* member : holder.members) {
    if (const auto role = role_in(holder, *member)) members.push_back(member_entry(*member, *role, owner));
  }
}

using MembersByName = std::multimap<std::pair<std::string_view, Role>, const Entry*>;

MembersByName index_members(std::span<const Entry> members) {
  MembersByName index;
  for (const Entry& member : members) index.emplace(std::pair(member.name, member.role), &member);
  return index;
}

/// Whether the parameters of two types can be taken to correspond, by what a signature passes for them.
bool has_like_arguments(const Term& left, const Term& right) {
  const auto is_type = [](const Term& part) { return !part.is_lifetime(); };
  const auto is_like = [](const Term& one, const Term& other) {
    return one.kind == other.kind && (one.item == nullptr || same_item(*one.item, *other.item) != Truth::no);
  };
  return std::equal(std::ranges::find_if(left.parts(), is_type), left.parts().end(),
                    std::ranges::find_if(right.parts(), is_type), right.parts().end(), is_like);
}

Entry exported_entry(const Item& function) {
  const Item* owner = function.parent != nullptr && function.parent->is(ItemKind::impl)
                          ? owner_of(*function.parent)
                          : nullptr;
  Entry entry{.item = &function,
              .role = Role::exported_function,
              .module_path = function.crate->root->name,
              .name = *function.details().export_name};
  entry.is_public = owner != nullptr
                        ? owner->reach == Reach::visible && function.is_public && !function.is_out_of_api()
                        : function.reach == Reach::visible;
  if (entry.is_public) {
    entry.name = owner != nullptr ? function.name : after_last(function.path, "::");
    entry.module_path = owner != nullptr ? owner->path : function.path.substr(0, function.path.rfind("::"));
  }
  return entry;
}

}  // namespace

bool is_accessible(const Entry& member) {
  const bool has_visibility = member.role == Role::struct_field || member.role == Role::union_field ||
                              member.role == Role::method || member.role == Role::associated_constant;
  return !has_visibility || member.item->is_public;
}

Entry member_entry(const Item& member, Role role, const Entry& parent) {
  const bool is_in_impl = role == Role::method || role == Role::associated_constant;
  Entry entry{.item = &member,
              .role = role,
              .is_deprecated = member.is_deprecated,
              .name = member.name,
              .parent = &parent};
  entry.is_hidden = (member.is_hidden || (is_in_impl && member.parent->is_hidden)) && !member.is_deprecated;
  entry.is_public = is_accessible(entry) && !entry.is_hidden;
  return entry;
}

MemberPairing::MemberPairing(ApiDiff& diff) : diff_(diff) {
  for (const Crate* crate : {&diff.baseline(), &diff.current()}) {
    for (const Item& item : crate->items) {
      if (item.is(ItemKind::impl) && item.signature != nullptr) impls_[owner_of(item)].push_back(&item);
    }
  }
}

std::span<const Item* const> MemberPairing::impls_of(const Item& owner) const {
  const auto found = impls_.find(&owner);
  return found == impls_.end() ? std::span<const Item* const>() : found->second;
}

void MemberPairing::run(std::vector<Change*> pairs) {
  pending_ = std::move(pairs);
  // Following a signature adds to the list.
  for (std::size_t next = 0; next < pending_.size();) {
    Change& owner = *pending_[next++];
    const Entry& baseline = *owner.baseline;
    follow_signature(owner);
    const bool has_members =
        baseline.role != Role::type_alias && (baseline.item->is_data_type() || baseline.role == Role::trait);
    if (!has_members || (baseline.role == Role::trait) != (owner.current->role == Role::trait)) continue;
    compare_parts(owner);
    if (baseline.role == Role::trait) compare_declared_members(owner);
    compare_inherent_members(owner);
    compare_impls(owner);
  }
  compare_exported_functions();
}

/// Records a public member of the baseline. Gives the pair if its own members are to be compared.
Change* MemberPairing::pair(const Entry& baseline, const Entry* current, Change& parent) {
  if (current == nullptr || !is_accessible(*current)) {
    diff_.record(Change::State::removed, &baseline, nullptr, &parent).leftover = current;
    return nullptr;
  }
  Change& change = diff_.record(Change::State::kept, &baseline, current, &parent);
  if (!current->is_public) return nullptr;
  follow_signature(change);
  return &change;
}

void MemberPairing::compare_parts(Change& owner) {
  const Entry& baseline = *owner.baseline;
  const Entry& current = *owner.current;
  const auto is_enum = [](const Entry& entry) { return entry.item->is(ItemKind::enumeration); };
  // Users cannot write the variants of an unnameable enum, and a change of kind is reported as such.
  if (baseline.role == Role::unnameable_type ? is_enum(baseline) : is_enum(baseline) != is_enum(current))
    return;
  std::unordered_map<std::string_view, const Entry*> unmatched;
  for (const Entry& part : current.parts) unmatched.emplace(part.name, &part);
  for (const Entry& part : baseline.parts) {
    const auto found = unmatched.find(part.name);
    const Entry* other = found == unmatched.end() ? nullptr : found->second;
    if (other != nullptr && (part.is_public || !other->is_public)) unmatched.erase(found);
    if (!part.is_public) continue;
    Change* change = pair(part, other, owner);
    if (change != nullptr && part.role == Role::variant) compare_parts(*change);
  }
  for (const Entry& part : current.parts) {
    if (unmatched.contains(part.name)) diff_.record(Change::State::added, nullptr, &part, &owner);
  }
}

void MemberPairing::compare_declared_members(Change& owner) {
  std::vector<Entry> baseline;
  std::vector<Entry> current;
  add_members(*owner.baseline->item, *owner.baseline, baseline);
  add_members(*owner.current->item, *owner.current, current);
  MembersByName unmatched = index_members(current);
  for (const Entry& member : baseline) {
    if (!member.is_public) continue;
    const auto node = unmatched.extract({member.name, member.role});
    // An impl follows its trait, whose change is reported; and of a kind that is not known, nothing can be
    // said.
    const bool is_explained = member.role == Role::impl_type ||
                              owner.current->item->find_member(ItemKind::unknown, member.name) != nullptr;
    if (node || !is_explained) pair(diff_.keep(member), node ? &diff_.keep(*node.mapped()) : nullptr, owner);
  }
  for (const auto& [key, member] : unmatched) {
    if (member->is_public && member->role != Role::impl_type)
      diff_.record(Change::State::added, nullptr, &diff_.keep(*member), &owner);
  }
}

std::vector<Entry> MemberPairing::inherent_members(const Entry& owner) const {
  std::vector<Entry> members;
  for (const Item* impl : impls_of(*owner.item)) {
    if (impl->written.trait == nullptr) add_members(*impl, owner, members);
  }
  return members;
}

const Term* MemberPairing::deref_target(const Item& type) const {
  for (const Item* impl : impls_of(type)) {
    if (!is_trait_impl(*impl) || impl->signature->trait->item != standard().deref_bound().item) continue;
    if (const Item* target = impl->find_member(ItemKind::associated_type, "Target"))
      return target->signature->type;
  }
  return nullptr;
}

/// Whether a call of a method that is gone may still find one: in a trait that needs no import, or through
/// `Deref`.
bool MemberPairing::is_supplied_otherwise(const Change& owner, const Item& member) const {
  const auto has_it = [&](const Item* impl) {
    const Item* found = impl->find_member(member.kind, member.name);
    if (found == nullptr) return false;
    return is_trait_impl(*impl) ? standard().is_in_prelude(*impl->signature->trait->item) : found->is_public;
  };
  const auto impls = impls_of(*owner.current->item);
  const auto may_supply = [&](const Item* impl) {
    return impl->find_member(ItemKind::unknown, member.name) != nullptr ||
           (is_trait_impl(*impl) && has_it(impl));
  };
  if (std::ranges::any_of(impls, may_supply)) return true;
  const Term* target = member.has_receiver() ? deref_target(*owner.current->item) : nullptr;
  if (target == nullptr) return false;
  if (target->item != nullptr && target->item->is_local())
    return std::ranges::any_of(impls_of(*target->item), has_it);
  // The methods of a foreign type are not known. A `Deref` that is new may be there to supply them.
  return deref_target(*owner.baseline->item) == nullptr;
}

void MemberPairing::compare_inherent_members(Change& owner) {
  const std::vector<Entry> baseline = inherent_members(*owner.baseline);
  const std::vector<Entry> current = inherent_members(*owner.current);
  const MembersByName by_name = index_members(current);
  std::vector<bool> is_matched(current.size());
  // Impls for different arguments may each have a member of one name. Those that fit are paired first.
  std::vector<const Entry*> unfitted;
  const auto take = [&](const Entry& member, const auto& is_wanted) {
    const auto [first, last] = by_name.equal_range({member.name, member.role});
    const auto found = std::find_if(first, last, [&](const auto& entry) { return is_wanted(*entry.second); });
    if (found == last) return false;
    is_matched[found->second - current.data()] = true;
    pair(diff_.keep(member), &diff_.keep(*found->second), owner);
    return true;
  };
  for (const Entry& member : baseline) {
    if (!member.is_public) continue;
    if (!take(member, [&](const Entry& other) { return covers(*other.item, *member.item) != Truth::no; }))
      unfitted.push_back(&member);
  }
  for (const Entry* member : unfitted) {
    if (take(*member, [&](const Entry& other) { return !is_matched[&other - current.data()]; })) continue;
    if (!is_supplied_otherwise(owner, *member->item)) pair(diff_.keep(*member), nullptr, owner);
  }
  for (std::size_t i = 0; i < current.size(); ++i) {
    if (!is_matched[i] && current[i].is_public)
      diff_.record(Change::State::added, nullptr, &diff_.keep(current[i]), &owner);
  }
}

void MemberPairing::compare_exported_functions() {
  const auto exports_of = [](const Crate& crate) {
    std::map<std::string_view, const Item*> exports;
    for (const Item& item : crate.items) {
      if (item.is(ItemKind::function) && item.details().export_name && item.signature != nullptr)
        exports[*item.details().export_name] = &item;
    }
    return exports;
  };
  auto current = exports_of(diff_.current());
  std::map<const Item*, const Entry*> counterparts;
  for (const Role role : {Role::function, Role::method}) {
    for (const Change* change : diff_.changes(Change::State::kept, role)) {
      if (change->baseline->item->details().export_name)
        counterparts.emplace(change->baseline->item, change->current);
    }
  }
  for (const auto& [name, function] : exports_of(diff_.baseline())) {
    const Entry* baseline = &diff_.keep(exported_entry(*function));
    if (const auto node = current.extract(name)) {
      diff_.record(Change::State::kept, baseline, &diff_.keep(exported_entry(*node.mapped())));
    } else {
      diff_.record(Change::State::removed, baseline, nullptr).leftover = counterparts[function];
    }
  }
  for (const auto& [name, function] : current)
    diff_.record(Change::State::added, nullptr, &diff_.keep(exported_entry(*function)));
}

void MemberPairing::follow_signature(const Change& change) {
  const Term* baseline = change.baseline->item->signature->type;
  const Term* current = change.current->item->signature->type;
  if (baseline != nullptr && current != nullptr) follow_types(*baseline, *current, change);
}

void MemberPairing::follow_types(const Term& baseline, const Term& current, const Change& through) {
  if (baseline.kind != current.kind) return;
  if (baseline.is(Term::Kind::named)) {
    const Item& old_type = *baseline.item;
    const Item& new_type = *current.item;
    const bool is_unnameable = old_type.is_local() && old_type.reach == Reach::none &&
                               !old_type.has_public_alias && !old_type.is_hidden;
    if (is_unnameable && has_like_arguments(baseline, current) && new_type.is_local() &&
        old_type.is_data_type() && new_type.is_data_type() &&
        followed_.emplace(&old_type, &new_type).second) {
      link_successor(old_type, new_type, diff_.arena_);
      Entry entry{.item = &old_type,
                  .role = Role::unnameable_type,
                  .module_path = diff_.arena_.copy(through.baseline->path()),
                  .name = diff_.arena_.copy(fmt::format("{{{}}}", old_type.name))};
      const Entry& kept = diff_.keep(entry);
      entry.item = &new_type;
      pending_.push_back(&diff_.record(Change::State::kept, &kept, &diff_.keep(entry)));
    }
    if (same_item(old_type, new_type) != Truth::yes) return;
  }
  if (baseline.count != current.count) return;
  for (std::size_t i = 0; i < baseline.count; ++i) follow_types(baseline[i], current[i], through);
}

}  // namespace seamlint::rust
