#include "adapters/api/cpp/pair/matching.h"

#include <algorithm>

#include "adapters/api/cpp/model/publicity.h"
#include "adapters/api/cpp/pair/classes.h"
#include "adapters/api/cpp/pair/overloads.h"
#include "adapters/api/cpp/pair/whereabouts.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

using cpp::Entity;
using cpp::Found;
using cpp::Item;
using Kind = cpp::Entity::Kind;

bool is_callable_object(const Entity& entity) {
  const cpp::Type& type = entity.type;
  const bool is_function_pointer =
      type.kind == cpp::Type::Kind::pointer && type.parts[0].kind == cpp::Type::Kind::function;
  return entity.kind == Kind::variable &&
         (is_function_pointer || type.kind == cpp::Type::Kind::record || type.is_dependent);
}

/// Whether code that uses the name as `before` can get `now` by it.
bool can_stand_for(const Entity& before, const Entity& now) {
  if (before.kind == Kind::macro) return before.is_function_like ? !now.is_type() : true;
  if (before.is_type() != now.is_type()) return false;
  if (before.is_type()) {
    // In C, `struct x` and `x` are two names.
    const auto keyword_of = [](const Entity& type) { return type.has_tag ? type.keyword : ""; };
    return before.is_cpp || keyword_of(before) == keyword_of(now);
  }
  if (before.kind == Kind::function) return now.kind == Kind::function || is_callable_object(now);
  return now.kind != Kind::function && now.kind != Kind::namespace_alias;
}

bool is_operator(std::string_view name) {
  return name.starts_with("operator") && name.size() > 8 && !is_word_char(name[8]) && name[8] != ' ';
}

/// Where the item's own header still has the name, what a header that clashes with it declares is another
/// thing.
void drop_rivals(const Item& item, const Entity* macro, cpp::Lookup& lookup) {
  const auto is_at_home = [&](const Entity* entity) {
    return entity->header->name == item.source->header->name;
  };
  const auto own = std::ranges::find_if(lookup.items, is_at_home, &Found::source);
  const Entity* home = own != lookup.items.end() ? own->source : macro;
  if (home == nullptr || !is_at_home(home)) return;
  std::erase_if(lookup.items, [&](const Found& found) {
    return found.source->unit != home->unit && !home->header->reach().contains(found.source->header);
  });
}

std::vector<Found> only_functions(std::vector<Found> found) {
  std::erase_if(found, [](const Found& one) {
    return one.entity->kind != Kind::function || one.entity->is_specialization;
  });
  return found;
}

}  // namespace

Matching::Matching(const cpp::Api& from, const cpp::Api& to, bool explains)
    : from_(from), to_(to), explains_(explains), renames_(from, to) {
  for (const Item& item : from.items()) {
    ItemPair& pair = pairs_.emplace_back();
    by_item_[&item] = &pair;
    match(item, pair);
    if (explains && pair.definition) match_inherited(pair);
  }
}

cpp::Lookup Matching::find(const Item& item, const std::string& name) const {
  if (item.parent == nullptr) return cpp::find_in_namespace(to_, item.scope, name);
  const Entity* tag = cpp::tag_behind(*by_item_.at(item.parent)->new_entity);
  return tag != nullptr ? cpp::find_member(*tag, name) : cpp::Lookup{.complete = false};
}

/// `#define old_name new_name` makes the one mean the other.
cpp::Lookup Matching::find_through_macros(const Item& item) const {
  constexpr int most_steps = 8;
  // The name of a conversion or a specialization holds types, which may have been renamed.
  std::string name = cpp::is_identifier(item.name) ? item.name : renames_.translate(item.name);
  const Entity* macro = nullptr;
  cpp::Lookup lookup;
  for (int step = 0; step < most_steps; ++step) {
    const Entity* next = to_.macro(name);
    if (item.entity->kind == Kind::macro && next != nullptr) return {{{next, next->access, next}}};
    lookup = item.entity->kind == Kind::macro ? cpp::find_in_namespace(to_, "", name) : find(item, name);

    std::erase_if(lookup.items,
                  [&](const Found& found) { return !can_stand_for(*item.entity, *found.entity); });
    drop_rivals(item, next, lookup);
    if (!lookup.items.empty() || next == nullptr) break;
    if (macro == nullptr) macro = next;
    if (next->is_function_like || !cpp::is_identifier(next->value)) break;
    name = next->value;
  }
  if (macro == nullptr) return lookup;
  for (Found& found : lookup.items) found.source = macro;
  if (lookup.items.empty()) lookup.items.push_back({macro, macro->access, macro});
  return lookup;
}

void Matching::take(const Item& item, const Found& found, ItemPair& pair) {
  const Entity& entity = *found.entity;
  if (entity.is_stand_in() || entity.is_invalid) {
    pair.status = entity.kind == Kind::macro ? Status::supplied : Status::undecided;
    return;
  }
  static_cast<DeclarationPair&>(pair) =
      explains_ ? pair_declarations(*item.entity, entity, renames_) : DeclarationPair{item.entity, &entity};
  pair.new_access = found.access;
  pair.status = explains_ && item.parent == nullptr ? reach_of(item, *found.source) : Status::found;
  if (explains_) pair.definition = pair_classes(pair, renames_);
}

void Matching::match_function(const Item& item, std::vector<Found> candidates, ItemPair& pair) {
  const Entity& function = *item.entity;
  const Entity* tag = item.parent != nullptr ? cpp::tag_behind(*item.parent->entity) : nullptr;
  const std::vector<Found> siblings =
      only_functions((tag != nullptr ? cpp::find_member(*tag, item.name)
                                     : cpp::find_in_namespace(from_, item.scope, item.name))
                         .items);
  // Overloads that the old header does not lead to are no part of a user's call.
  const auto is_out_of_reach = [&](const Found& found) {
    return reach_of(item, *found.source) == Status::out_of_reach;
  };
  if (explains_ && item.parent == nullptr && candidates.size() > 1) {
    const std::vector<Found> all = candidates;
    const Overloads nearest(function, siblings, all, renames_);
    const bool has_moved = nearest.counterpart() != nullptr && nearest.has_same_signature() == Truth::yes;
    if (!has_moved) std::erase_if(candidates, is_out_of_reach);
  }
  if (is_operator(item.name))
    add_other_operator_forms(function, item.name, to_, renames_, rewritten_operators_, candidates);
  // A special member is not replaced by just any constructor: the compiler may supply it instead.
  if (const std::string_view special = function.special_member(); !special.empty()) {
    std::erase_if(candidates, [&](const Found& found) {
      const bool has_defaults =
          special == cpp::trait::default_constructor && found.entity->required_argument_count() == 0;
      return found.entity->special_member() != special && !has_defaults;
    });
  } else if (item.name == cpp::constructor_name) {
    std::erase_if(candidates, [](const Found& found) {
      return !found.entity->special_member().empty() && !found.entity->parameters.empty();
    });
  }
  const Overloads overloads(function, siblings, candidates, renames_);
  if (overloads.counterpart() == nullptr) return;
  take(item, *overloads.counterpart(), pair);
  if (pair.new_entity == nullptr) return;
  pair.has_same_signature = overloads.has_same_signature();
  if (explains_) pair.calls = overloads.calls();
}

/// Whether the language gives users what the declaration did, or the class's traits tell that it does not.
bool Matching::is_implied(const Item& item) const {
  const Entity& entity = *item.entity;
  if (entity.is_specialization)
    return to_.tag(cpp::qualify(entity.scope, before(entity.name, "<"))) != nullptr ||
           entity.template_parameters;
  if (const std::string_view special = entity.special_member(); !special.empty()) {
    const Entity* tag = cpp::tag_behind(*by_item_.at(item.parent)->new_entity);
    return item.access == cpp::Access::public_access || tag == nullptr ||
           cpp::declares_trait(*tag, special) == Truth::yes;
  }
  const bool is_ordering = is_one_of(item.name, {"operator<", "operator>", "operator<=", "operator>="});
  if (!contains(to_.flags().cpp_standard, "++2") || (!is_ordering && item.name != "operator!=")) return false;
  const std::string base = is_ordering ? "operator<=>" : "operator==";
  std::vector<Found> candidates = find(item, base).items;
  std::deque<Entity> rewritten;
  add_other_operator_forms(entity, base, to_, renames_, rewritten, candidates);
  const std::vector<Found> no_siblings;
  const Overloads overloads(entity, no_siblings, candidates, renames_);
  return overloads.counterpart() != nullptr && overloads.calls().back().target != nullptr;
}

void Matching::match(const Item& item, ItemPair& pair) {
  pair.item = &item;
  pair.old_entity = item.entity;
  if (item.parent != nullptr) {
    const ItemPair& parent = *by_item_.at(item.parent);
    const Entity* tag = parent.new_entity != nullptr ? cpp::tag_behind(*parent.new_entity) : nullptr;
    const bool is_opaque = tag != nullptr && !tag->is_defined && to_.specializations_of(*tag).empty();
    if (parent.new_entity == nullptr || is_opaque) {
      pair.status = parent.status == Status::found || parent.status == Status::missing ? Status::scope_missing
                                                                                       : parent.status;
      return;
    }
  }

  const cpp::Lookup lookup = find_through_macros(item);
  const std::vector<Found> functions = only_functions(lookup.items);
  if (item.entity->kind == Kind::function && (!functions.empty() || lookup.items.empty())) {
    match_function(item, functions, pair);
  } else if (!lookup.items.empty()) {
    const auto defined = std::find_if(lookup.begin(), lookup.end(),
                                      [](const Found& found) { return found.entity->is_defined; });
    take(item, defined != lookup.end() ? *defined : lookup.items[0], pair);
  }
  if (is_supplied(pair, lookup.complete)) {
    pair = {{item.entity}, &item, Status::supplied};
  } else if (pair.status == Status::missing && explains_) {
    pair.status = absence_of(item, to_);
  }
}

/// Whether the uses that no declaration of the project takes may be taken by something else.
bool Matching::is_supplied(const ItemPair& pair, bool is_lookup_complete) const {
  const bool is_missing = pair.status == Status::missing;
  const bool loses_calls =
      std::ranges::any_of(pair.calls, [](const Call& call) { return call.target == nullptr; });
  if (!is_missing && (!loses_calls || pair.new_entity->is_deleted)) return false;
  const bool is_other_operator = is_operator(pair.item->name) && pair.has_same_signature != Truth::yes;
  return !is_lookup_complete || ((is_missing || is_other_operator) && is_implied(*pair.item));
}

void Matching::match_inherited(const ItemPair& pair) {
  const Entity& old_tag = *pair.definition->old_tag;
  if (old_tag.bases.empty()) return;
  std::set<std::string_view> names = {"operator="};
  for (const Entity* member : to_.declared_in(pair.definition->new_tag->key)) {
    if (!from_.declared_as(old_tag.key, member->name).empty() || !names.insert(member->name).second) continue;
    for (const Found& found : cpp::find_member(old_tag, member->name)) {
      if (found.access != cpp::Access::public_access || found.entity->is_deleted ||
          !cpp::has_public_path(*found.entity))
        continue;
      inherited_items_.push_back({found.entity, pair.item, cpp::qualify(pair.item->scope, pair.item->name),
                                  member->name, found.access, found.source});
      match(inherited_items_.back(), inherited_.emplace_back());
    }
  }
}

}  // namespace seamlint::cpp_api
