#include "adapters/api/cpp/pair/comparison.h"

#include <algorithm>
#include <unordered_set>

#include "adapters/api/cpp/pair/classes.h"
#include "adapters/api/cpp/pair/overloads.h"
#include "adapters/api/cpp/pair/whereabouts.h"
#include "adapters/api/cpp/read/load.h"
#include "base/parallel.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

using cpp::Entity;

std::vector<cpp::Library> libraries_of(const PackagePair& pair) {
  std::vector<cpp::Library> libraries;
  for (const Package* package : {&pair.baseline, &pair.current})
    libraries.push_back(cpp::library_in(*package->repo, package->directory));
  return libraries;
}

bool is_untouched(const ItemPair& pair) {
  const auto is_clear = [&](const Call& call) {
    return call.target == pair.new_entity && call.new_rivals.empty();
  };
  return pair.status == Status::found && pair.new_access == pair.item->access && !pair.definition &&
         static_cast<const cpp::Shape&>(*pair.old_entity) ==
             static_cast<const cpp::Shape&>(*pair.new_entity) &&
         std::ranges::all_of(pair.calls, is_clear);
}

bool has_stand_in(const Entity& entity) {
  return entity.type.is_stand_in ||
         std::ranges::any_of(entity.parameters, [](auto& one) { return one.type.is_stand_in; });
}

/// Whether the absence of a symbol from the new headers shows that the library has lost it.
bool is_surely_lost(const Entity& entity, const ItemPair* item, const cpp::Api& api) {
  if (item == nullptr) {
    const cpp::Header* header = counterpart_of(*entity.header, api);
    const bool is_unread = header != nullptr && (header->state == cpp::Header::State::skipped ||
                                                 is_in_inactive_code(*header, entity.name));
    return !is_unread && !is_in_unparsed_code(api, entity.name);
  }
  if (item->status == Status::undecided || item->status == Status::opt_in) return false;
  return item->new_entity == nullptr || has_stand_in(entity) == has_stand_in(*item->new_entity);
}

}  // namespace

Comparison::Comparison(const PackagePair& pair) : apis_(cpp::load_apis(libraries_of(pair), pair.options)) {
  std::optional<Matching> backwards;
  parallel_for(2, [&](std::size_t step) {
    if (step == 1) {
      backwards.emplace(current(), baseline(), false);
      pair_headers();
      conditional = conditional_functions(baseline(), current());
      return;
    }
    matching_ = std::make_unique<Matching>(baseline(), current(), true);
    sort_by_kind();
    pair_symbols();
    pair_tags();
  });
  find_additions(*backwards);
}

void Comparison::sort_by_kind() {
  for (const ItemPair& pair : matching_->pairs()) {
    if (pair.new_entity == nullptr || is_untouched(pair)) continue;
    changed[""].push_back(&pair);
    if (pair.old_entity->kind == pair.new_entity->kind)
      changed[name_of(pair.old_entity->kind)].push_back(&pair);
  }
}

void Comparison::find_additions(const Matching& backwards) {
  std::unordered_set<std::string_view> successors;
  for (const ItemPair& pair : matching_->pairs()) {
    if (pair.new_entity != nullptr) successors.insert(pair.new_entity->id);
  }
  for (const ItemPair& pair : backwards.pairs()) {
    const Entity& entity = *pair.old_entity;
    const bool was_found = pair.status == Status::found;
    const bool is_new_overload =
        was_found && pair.has_same_signature == Truth::no && !successors.contains(entity.id);
    const bool was_unreadable =
        pair.status == Status::missing && is_in_unparsed_code(baseline(), entity.name);
    const bool is_new = pair.status == Status::missing || is_new_overload ||
                        (was_found && pair.new_access < pair.item->access);
    if (is_new && !was_unreadable && entity.special_member().empty()) additions.push_back(pair.item);
  }
}

void Comparison::pair_symbols() {
  std::unordered_map<const Entity*, ItemPair*> items;
  for (ItemPair& pair : matching_->pairs()) items.try_emplace(pair.old_entity, &pair);
  for (const Entity& entity : baseline().entities()) {
    if (!entity.is_exposed || entity.is_invalid) continue;
    ItemPair* item = items.contains(&entity) ? items.at(&entity) : nullptr;
    const bool is_reached_by_slot = entity.symbol.empty() && entity.is_virtual && item != nullptr &&
                                    item->new_entity != nullptr && item->new_entity->is_virtual;
    if (entity.symbol.empty() && !is_reached_by_slot) continue;
    const Entity* holder = is_reached_by_slot ? item->new_entity : current().symbol_holder(entity.symbol);
    const bool is_sound = holder != nullptr && !holder->is_invalid;
    symbols.push_back(
        {is_sound ? pair_declarations(entity, *holder, matching_->renames()) : DeclarationPair{&entity}, item,
         is_sound || (holder == nullptr && is_surely_lost(entity, item, current()))});
    if (item != nullptr) item->symbol = &symbols.back();
  }
}

void Comparison::pair_tags() {
  // A template has a layout to keep only where an instance of it passes through a symbol.
  std::unordered_set<std::string_view> passed;
  const auto note = [&](const cpp::Type& type) {
    for (const std::string_view name : cpp::qualified_names_in(type.text)) passed.insert(name);
  };
  for (const SymbolPair& symbol : symbols) {
    if (symbol.old_entity->symbol.empty()) continue;
    note(symbol.old_entity->type);
    for (const cpp::Parameter& parameter : symbol.old_entity->parameters) note(parameter.type);
  }
  // Of an internal type that only fills a public one, old programs know no more than their inline code does.
  std::unordered_set<std::string_view> used;
  for (const Entity& entity : baseline().entities()) used.insert(entity.uses.begin(), entity.uses.end());
  const auto is_filler = [&](const Entity& tag) {
    return tag.is_internal_type() && !passed.contains(tag.key) &&
           std::ranges::none_of(tag.own_fields(),
                                [&](const Entity* field) { return used.contains(field->id); });
  };
  for (const Entity& tag : baseline().entities()) {
    const bool is_tag = tag.kind == Entity::Kind::record || tag.kind == Entity::Kind::enumeration;
    if (!is_tag || !tag.is_exposed || !tag.is_defined || tag.is_invalid || is_filler(tag)) continue;
    const Entity* now = matching_->renames().counterpart(tag);
    const bool is_template = !tag.size && (tag.template_parameters || tag.is_specialization ||
                                           (tag.owner != nullptr && !tag.owner->size));
    if (now == nullptr || !now->is_defined || now->is_invalid || now->is_stand_in() ||
        (is_template && !passed.contains(tag.key)))
      continue;
    layouts.push_back(pair_layouts(tag, *now, matching_->renames()));
  }
}

void Comparison::pair_headers() {
  for (const cpp::Header& header : baseline().stage().headers()) {
    if (header.is_public && header.state == cpp::Header::State::parsed &&
        baseline().declares_anything(header)) {
      headers.push_back({&baseline(), &current(), &header, counterpart_of(header, current())});
    }
  }
}

}  // namespace seamlint::cpp_api
