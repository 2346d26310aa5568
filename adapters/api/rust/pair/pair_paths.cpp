#include "adapters/api/rust/pair/pairing.h"
#include "adapters/api/rust/types/standard.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

/// Modules that re-export each other can have endless paths. The first one covers their content.
constexpr int most_paths_per_module = 8;

std::optional<Role> role_in_module(const Item& item) {
  if (!item.is_local()) return Role::reexport;
  switch (item.kind) {
    case ItemKind::module:
      return Role::module;
    case ItemKind::structure:
      return Role::structure;
    case ItemKind::enumeration:
      return Role::enumeration;
    case ItemKind::union_type:
      return Role::union_type;
    case ItemKind::trait:
      return Role::trait;
    case ItemKind::type_alias:
      return Role::type_alias;
    case ItemKind::function:
      return Role::function;
    case ItemKind::constant:
      return Role::constant;
    case ItemKind::static_value:
      return Role::static_value;
    case ItemKind::macro:
      return Role::macro;
    case ItemKind::function_macro:
      return Role::function_macro;
    case ItemKind::attribute_macro:
      return Role::attribute_macro;
    case ItemKind::derive_macro:
      return Role::derive_macro;
    case ItemKind::variant:
      return Role::reexport;
    default:
      return std::nullopt;
  }
}

/// A constructor is compared with its type, not under its own name.
bool is_constructor(const ModuleScope::Key& key, const Name& name) {
  return key.second == Namespace::values &&
         (name.item->is(ItemKind::structure) || name.item->is(ItemKind::variant));
}

std::optional<Entry> entry_at(const ModuleScope& scope, std::string_view path, PathState state,
                              const ModuleScope::Key& key, const Name& name) {
  const std::optional<Role> role = role_in_module(*name.item);
  if (!role || is_constructor(key, name)) return std::nullopt;
  const Name* value = scope.find_public({key.first, Namespace::values});
  const bool is_api = state.through(name).is_api();
  const bool is_anonymous = key.second == Namespace::anonymous;
  return Entry{.item = name.item,
               .role = is_anonymous && name.item->reach == Reach::visible ? Role::reexport : *role,
               .is_public = is_api,
               .is_hidden = !is_api,
               .is_deprecated = name.item->is_deprecated,
               .has_constructor = value != nullptr && value->item == name.item,
               .is_anonymous = is_anonymous,
               .module_path = path,
               .name = key.first,
               .declaration = name.declaration};
}

/// For a trait imported `as _`, any name will do that keeps its methods callable.
const Name* find_counterpart(const ModuleScope& scope, const ModuleScope::Key& key, const Item& item) {
  const Name* found = scope.find_public(key);
  if (found != nullptr || key.second != Namespace::anonymous) return found;
  for (const auto& [other_key, other] : scope.names) {
    if (!other.is_public || !other.item->is(ItemKind::trait)) continue;
    const auto is_shared = [&](const Item* member) {
      return other.item->find_member(member->kind, member->name) != nullptr;
    };
    if (other.item->name == item.name || std::ranges::any_of(item.members, is_shared)) return &other;
  }
  return nullptr;
}

/// The entry of an alias, as the data type of this crate that it stands for.
std::optional<Entry> through_alias(Entry entry) {
  const Term* target = entry.role == Role::type_alias ? entry.item->signature->type : nullptr;
  if (target == nullptr || !target->is(Term::Kind::named) || !target->item->is_local() ||
      !target->item->is_data_type()) {
    return std::nullopt;
  }
  entry.alias = entry.item;
  entry.item = target->item;
  entry.role = *role_in_module(*entry.item);
  return entry;
}

bool gains_foreign_glob(const ModuleScope& old_scope, const ModuleScope& new_scope) {
  return std::ranges::any_of(new_scope.foreign_globs, [&](const Item* glob) {
    return !has_item(old_scope.foreign_globs, glob->name, &Item::name);
  });
}

bool is_alias_of_foreign_type(const Entry& entry) {
  const Term* target = entry.role == Role::type_alias ? entry.item->signature->type : nullptr;
  return target != nullptr && (target->is(Term::Kind::named) || target->is(Term::Kind::projection) ||
                               target->is(Term::Kind::unknown));
}

/// Whether code that uses an item may also compile with one of another role, so that the two are compared.
bool stands_in_for(const Entry& later, const Entry& earlier) {
  switch (earlier.role) {
    case Role::reexport:
      return true;
    case Role::type_alias:
      return later.item->is_local() && later.item->is_data_type();
    case Role::static_value:
      return later.role == Role::constant;
    case Role::macro:
      return later.role == Role::function_macro;
    case Role::function_macro:
      return later.role == Role::macro;
    default:
      return false;
  }
}

}  // namespace

void link_successor(const Item& earlier, const Item& later, Arena& arena) {
  if (!earlier.is_local() || has_item(earlier.successors, &later)) return;
  std::vector<const Item*> all(earlier.successors.begin(), earlier.successors.end());
  all.push_back(&later);
  // The diff owns both crates, and nothing else sees them until it is built.
  const_cast<Item&>(earlier).successors = keep_all(arena, all);
}

std::vector<Change*> PathPairing::run() {
  const Item* root = diff_.baseline_->root;
  // A library that is renamed loses every path. Its content is still worth comparing.
  if (root->name != diff_.current_->root->name) remove({.item = root, .name = root->name});
  queue_.push({{root, {}}, {diff_.current_->root, {}}, root->name, {root}});
  for (; !queue_.empty(); queue_.pop()) compare_modules(queue_.front());
  link_targets_of_aliases();
  link_unnameable_items();
  return std::move(owners_);
}

void PathPairing::compare_modules(const Visit& visit) {
  const ModuleScope& old_scope = visit.baseline.scope();
  for (const auto& [key, name] : old_scope.names) {
    if (name.is_public && !is_constructor(key, name)) compare_name(visit, key, name);
  }
  for (const auto& [key, name] : visit.current.scope().names) {
    if (!name.is_public) continue;
    const Name* before = find_counterpart(old_scope, key, *name.item);
    if (before != nullptr ? visit.baseline.state.through(*before).is_api() : !old_scope.foreign_globs.empty())
      continue;
    const auto entry = entry_at(visit.current.scope(), visit.path, visit.current.state, key, name);
    if (entry && entry->is_public) diff_.record(Change::State::added, nullptr, &diff_.keep(*entry));
  }
  compare_foreign_globs(visit);
}

void PathPairing::compare_name(const Visit& visit, const ModuleScope::Key& key, const Name& name) {
  const ModuleScope& new_scope = visit.current.scope();
  const Name* after = find_counterpart(new_scope, key, *name.item);
  if (after != nullptr && key.second != Namespace::values && key.second != Namespace::macros) {
    link_successor(*name.item, standard().described(*after->item), diff_.arena_);
    enter(visit, key.first, name, *after);
  }
  const auto baseline = entry_at(visit.baseline.scope(), visit.path, visit.baseline.state, key, name);
  if (!baseline || !baseline->is_public) return;
  if (after == nullptr) {
    // The namespace of an item of an unknown kind is not known either.
    const Name* namesake = new_scope.find_public({key.first, Namespace::types});
    if (namesake != nullptr && namesake->item->is_local() && namesake->item->is(ItemKind::unknown)) return;
    // A private item shadows what a foreign glob would supply.
    if (new_scope.foreign_globs.empty() || new_scope.names.contains(key)) {
      remove(*baseline);
    } else {
      ++diff_.now_foreign_;
      if (!gains_foreign_glob(visit.baseline.scope(), new_scope))
        diff_.record(Change::State::forwarded, &diff_.keep(*baseline), nullptr);
    }
  } else if (const auto current = entry_at(new_scope, visit.path, visit.current.state, key, *after)) {
    pair(*baseline, *current);
  }
}

void PathPairing::compare_foreign_globs(const Visit& visit) {
  const ModuleScope& old_scope = visit.baseline.scope();
  const ModuleScope& new_scope = visit.current.scope();
  const auto record_unmatched = [&](Change::State state, const Side& side, const ModuleScope& other) {
    for (const Item* glob : side.scope().foreign_globs) {
      if (!side.state.is_api() || glob->is_out_of_api()) continue;
      if (std::ranges::any_of(other.foreign_globs,
                              [&](const Item* kept) { return kept->name == glob->name; }))
        continue;
      const Entry* entry = &diff_.keep({.item = glob,
                                        .role = Role::reexport,
                                        .is_anonymous = true,
                                        .module_path = visit.path,
                                        .name = "*"});
      diff_.record(state, state == Change::State::removed ? entry : nullptr,
                   state == Change::State::added ? entry : nullptr);
    }
  };
  // What a glob supplied is not known, so any name or glob that is new may stand in for it.
  const auto has_own_names = [](const ModuleScope& scope, const ModuleScope& other) {
    return std::ranges::any_of(scope.names, [&](const auto& entry) {
      return entry.second.is_public && other.find_public(entry.first) == nullptr;
    });
  };
  const bool has_new_glob = gains_foreign_glob(old_scope, new_scope);
  if (!old_scope.foreign_globs.empty() && !has_new_glob && !has_own_names(new_scope, old_scope)) {
    record_unmatched(Change::State::removed, visit.baseline, new_scope);
  }
  if (has_new_glob && !has_own_names(old_scope, new_scope))
    record_unmatched(Change::State::added, visit.current, old_scope);
}

void PathPairing::enter(const Visit& visit, std::string_view segment, const Name& old_name,
                        const Name& new_name) {
  const auto is_module = [](const Name& name) {
    return name.item->is_local() && name.item->is(ItemKind::module);
  };
  if (!is_module(old_name) || !is_module(new_name)) return;
  if (has_item(visit.ancestors, old_name.item)) return;
  Visit next{{old_name.item, visit.baseline.state.through(old_name)},
             {new_name.item, visit.current.state.through(new_name)}};
  if (++visits_[{old_name.item, new_name.item, next.baseline.state, next.current.state}] >
      most_paths_per_module)
    return;
  next.path = diff_.arena_.copy(join_rust_path(visit.path, segment));
  next.ancestors = visit.ancestors;
  next.ancestors.push_back(old_name.item);
  queue_.push(std::move(next));
}

void PathPairing::pair(Entry baseline, Entry current) {
  const auto old_target = through_alias(baseline);
  const auto new_target = through_alias(current);
  if (old_target && old_target->item->reach == Reach::none && (new_target || current.item->is_data_type())) {
    // The alias is the only name of its target, so it is where the target's members are reported.
    pair(*old_target, new_target.value_or(current));
  }
  if (stands_in_for(current, baseline)) {
    current.role = baseline.role;
  } else if (baseline.item->is_data_type() && new_target) {
    current = *new_target;
  } else if (current.role == Role::reexport ||
             (baseline.item->is_data_type() && is_alias_of_foreign_type(current))) {
    ++diff_.now_foreign_;
    return;
  }

  const auto is_type = [](const Entry& entry) {
    return entry.item->is_data_type() || entry.role == Role::trait;
  };
  const bool is_kept = baseline.role == current.role;
  if (!is_kept && (!is_type(baseline) || !is_type(current) ||
                   (baseline.role == Role::structure && current.role == Role::trait))) {
    remove(baseline).leftover = &diff_.keep(current);
    if (current.is_public) diff_.record(Change::State::added, nullptr, &diff_.keep(current));
    return;
  }
  // An item is compared at its shortest path, and again at any path that itself has changed.
  const bool has_lost_name =
      (baseline.has_constructor && !current.has_constructor) || baseline.alias != current.alias;
  const bool is_first =
      paired_.emplace(baseline.item, &current.written_item(), baseline.role, current.is_public, has_lost_name)
          .second;
  if (!is_first && current.is_public) return;
  Change& change = diff_.record(is_kept ? Change::State::kept : Change::State::replaced,
                                &diff_.keep(baseline), &diff_.keep(current));
  if (current.is_public && baseline.role != Role::reexport) owners_.push_back(&change);
}

Change& PathPairing::remove(Entry baseline) {
  if (baseline.is_anonymous) baseline.role = Role::reexport;
  Change& change = diff_.record(Change::State::removed, &diff_.keep(baseline), nullptr);
  if (baseline.role != Role::macro) return change;
  for (const Item& item : diff_.current_->items) {
    if (!item.is(ItemKind::macro) || !item.is_local() || item.is_public || item.name != baseline.item->name)
      continue;
    change.leftover = &diff_.keep({.item = &item,
                                   .role = Role::macro,
                                   .is_public = false,
                                   .module_path = baseline.module_path,
                                   .name = item.name});
    break;
  }
  return change;
}

/// A type that has lost all of its own paths is still what its aliases name.
void PathPairing::link_targets_of_aliases() {
  for (const Change* change : diff_.changes(Change::State::kept, Role::type_alias)) {
    const auto old_target = through_alias(*change->baseline);
    const Item& new_target = *through_alias(*change->current).value_or(*change->current).item;
    if (old_target && old_target->item->successors.empty() && new_target.is_data_type()) {
      link_successor(*old_target->item, new_target, diff_.arena_);
    }
  }
}

void PathPairing::link_unnameable_items() {
  const auto is_definition = [](const Item& item) {
    return item.is_local() && (item.is_data_type() || item.is(ItemKind::trait));
  };
  std::unordered_multimap<std::string_view, const Item*> by_name;
  for (const Item& item : diff_.current_->items) {
    if (is_definition(item)) by_name.emplace(item.name, &item);
  }
  for (const Item& item : diff_.baseline_->items) {
    if (!is_definition(item) || item.reach == Reach::visible || !item.successors.empty()) continue;
    const auto module_name = [](const Item& held) { return held.parent != nullptr ? held.parent->name : ""; };
    const auto [first, last] = by_name.equal_range(item.name);
    for (const bool needs_same_module : {true, false}) {
      for (auto other = first; other != last; ++other) {
        const bool fits = other->second->is_data_type() == item.is_data_type() &&
                          (!needs_same_module || module_name(*other->second) == module_name(item));
        if (fits) link_successor(item, *other->second, diff_.arena_);
      }
      if (!item.successors.empty()) break;
    }
  }
}

}  // namespace seamlint::rust
