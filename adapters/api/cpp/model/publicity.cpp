#include "adapters/api/cpp/model/publicity.h"

#include <algorithm>

#include "adapters/api/cpp/model/lookup.h"
#include "adapters/api/cpp/packages/builds/platform.h"
#include "adapters/api/cpp/packages/naming.h"
#include "adapters/core/formats/glob.h"
#include "base/error.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

using EntityKind = Entity::Kind;

bool is_hidden_name(const Entity& entity) {
  return entity.name.empty() || entity.name.starts_with('_') || is_version_stamped(entity.name) ||
         entity.is_reserved() || entity.is_internal_type();
}

bool is_hidden_macro(const Entity& macro) {
  if (macro.api->macro(macro.name) != &macro || macro.header->is_guard(macro.name)) return true;
  // What the build found on one machine is no promise.
  if (macro.header->origin != Header::Origin::file &&
      (macro.api->library().build.check_results.contains(macro.name) || usual_check_result(macro.name) ||
       contains(macro.name, "HAVE_")))
    return true;
  if (macro.header->is_public) return false;
  // A macro has no namespace, so in a private header its name has to tell.
  const std::string words = replace_all(to_lower(macro.name), "_", "::");
  return is_hidden_scope(words);
}

/// An unnamed struct or enum that only gives a field or variable its type.
bool is_type_of_declarator(const Entity& tag) {
  const Api::Entities namesakes = tag.api->declared_as(tag.scope, tag.name);
  return !tag.has_tag &&
         std::ranges::any_of(namesakes, [](const Entity* other) { return !other->is_type(); });
}

template <class Visit>
void for_each_tag_in(const Api& api, const Type& type, Visit visit) {
  if (const Entity* tag = api.tag_of(type)) visit(*tag);
  for (const Type& part : type.parts) for_each_tag_in(api, part, visit);
  if (!type.parts.empty() || !contains(type.name, "<")) return;
  for (const std::string_view name : qualified_names_in(type.name)) {
    if (const Entity* tag = api.tag(std::string(name))) visit(*tag);
  }
}

template <class Visit>
void for_each_tag_in_signature(const Entity& entity, Visit visit) {
  if (entity.kind != EntityKind::record) for_each_tag_in(*entity.api, entity.type, visit);
  for (const Parameter& parameter : entity.parameters) for_each_tag_in(*entity.api, parameter.type, visit);
}

class ItemLister {
 public:
  ItemLister(const Api& api, const std::vector<std::string>& excluded) : api_(api) {
    for (const std::string& pattern : excluded) excluded_.emplace_back(pattern, GlobDialect::name);
  }

  std::deque<Item> run() {
    std::vector<const Entity*> opaque;
    for (const Entity& entity : api_.entities()) {
      if (entity.is_member || !has_public_path(entity)) continue;
      if (entity.kind == EntityKind::using_declaration) {
        add_named_by(entity);
      } else if (entity.kind == EntityKind::record && !entity.is_defined && !entity.template_parameters) {
        opaque.push_back(&entity);
      } else if (entity.kind <= EntityKind::concept_definition) {
        add({&entity, nullptr, entity.scope, entity.name, Access::public_access, &entity});
      }
    }
    // A type that is only declared is of no use unless something public mentions it.
    std::set<const Entity*> mentioned;
    for (const Item& item : items_)
      for_each_tag_in_signature(*item.entity, [&](const Entity& tag) { mentioned.insert(&tag); });
    for (const Entity* tag : opaque) {
      if (mentioned.contains(tag)) add({tag, nullptr, tag->scope, tag->name, Access::public_access, tag});
    }
    return std::move(items_);
  }

 private:
  void add_named_by(const Entity& declaration) {
    for (const Found& found : find_in_namespace(api_, declaration.scope, declaration.name)) {
      if (found.source == &declaration)
        add({found.entity, nullptr, declaration.scope, declaration.name, found.access, found.source});
    }
  }

  void add(Item item) {
    const Entity& entity = *item.entity;
    const auto excludes = [&](const Glob& glob) {
      return glob.matches(item.path()) || glob.matches(item.outermost().source->header->name);
    };
    if (entity.is_deleted || entity.is_invalid || is_type_of_declarator(entity) ||
        std::ranges::any_of(excluded_, excludes))
      return;
    if (entity.kind == EntityKind::function && entity.is_specialization) return;
    // Aliases that lead to one hidden class in several ways multiply the paths of its members.
    if (items_.size() == most_items) {
      throw Error(Diagnostic{entity.span, fmt::format("the headers offer more than {} names", most_items),
                             "leave some out with `--header` or `--exclude-api`"});
    }
    const Item& added = items_.emplace_back(std::move(item));

    const Entity* tag = tag_behind(entity);
    if (tag == nullptr || tag->header->is_third_party || tag->is_stand_in()) return;
    // A class with a path of its own lists its members there, and nowhere else.
    const bool is_own_path = tag == &entity && (added.source == tag || !has_public_path(*tag));
    const bool is_only_way =
        entity.kind == EntityKind::alias ? !has_public_path(*tag) : is_type_of_declarator(*tag);
    if ((is_own_path || is_only_way) && open_.insert(tag).second) {
      add_members(*tag, added);
      open_.erase(tag);
    }
  }

  void add_members(const Entity& tag, const Item& parent) {
    std::set<std::string_view> names;
    std::vector<const Entity*> holders = {&tag};
    for (const Base* base : public_bases(tag)) {
      const Entity* record = api_.tag_of(base->type);
      if (record != nullptr && !has_public_path(*record) && !record->header->is_third_party)
        holders.push_back(record);
    }
    const Access least = tag.is_final ? Access::public_access : Access::protected_access;
    for (const Entity* holder : holders) {
      for (const Entity* member : api_.declared_in(holder->key)) {
        if (!member->is_member || is_hidden_name(*member) || !names.insert(member->name).second) continue;
        for (const Found& found : find_member(tag, member->name)) {
          const bool is_listed_here = found.source->owner == &tag || found.source->owner == holder;
          const bool is_opaque = found.entity->kind == EntityKind::record && !found.entity->is_defined;
          if (found.access < least || !is_listed_here || is_opaque || found.entity->is_specialization)
            continue;
          add({found.entity, &parent, qualify(parent.scope, parent.name), member->name, found.access,
               found.source});
        }
      }
    }
  }

  static constexpr std::size_t most_items = 500'000;

  const Api& api_;
  std::vector<Glob> excluded_;
  std::deque<Item> items_;
  /// The classes whose members are being listed, since one may name itself.
  std::set<const Entity*> open_;
};

/// Finds all that the compiled code of a user depends on, from what the user can name.
class Exposure {
 public:
  explicit Exposure(const Api& api) : api_(api) {
    for (const Entity& entity : api.entities()) {
      if (!entity.id.empty() && entity.kind != EntityKind::enumerator) by_id_.emplace(entity.id, &entity);
    }
  }

  const std::unordered_set<const Entity*>& of(const std::deque<Item>& items) {
    for (const Item& item : items) {
      expose(*item.entity);
      if (item.entity->kind != EntityKind::record) expose_signature(*item.entity);
    }
    while (!pending_.empty()) {
      const Entity* entity = pending_.back();
      pending_.pop_back();
      follow(*entity);
    }
    return exposed_;
  }

 private:
  void expose(const Entity& entity) {
    if (!entity.is_stand_in() && !entity.header->is_third_party && exposed_.insert(&entity).second)
      pending_.push_back(&entity);
  }

  void expose_signature(const Entity& entity) {
    for_each_tag_in_signature(entity, [this](const Entity& tag) { expose(tag); });
  }

  void follow(const Entity& entity) {
    for (const std::string& id : entity.uses) {
      if (const auto used = by_id_.find(id); used != by_id_.end()) expose(*used->second);
    }
    if (entity.kind == EntityKind::macro) follow_macro(entity);
    if (entity.kind == EntityKind::record) follow_record(entity);
    // What only inline code passes around never reaches the library.
    const bool crosses = !entity.symbol.empty() || entity.is_virtual;
    if (crosses && entity.owner != nullptr) expose(*entity.owner);
    if (crosses || (entity.kind == EntityKind::field && exposed_.contains(entity.owner)))
      expose_signature(entity);
  }

  void follow_macro(const Entity& macro) {
    for (const std::string_view name : qualified_names_in(macro.value)) {
      for (const Entity* named : api_.declared_as("", without_prefix(name, "::"))) {
        if (!named->is_type()) expose(*named);
      }
      if (const Entity* inner = api_.macro(std::string(name))) expose(*inner);
    }
  }

  void follow_record(const Entity& record) {
    for (const Base& base : record.bases)
      for_each_tag_in(api_, base.type, [this](const Entity& tag) { expose(tag); });
    for (const Entity* member : api_.declared_in(record.key)) {
      const Type& type = member->type;
      const bool is_held = member->kind == EntityKind::field && type.kind != Type::Kind::pointer &&
                           !type.is_reference() && !contains(type.declaration, "_ptr");
      const bool is_called =
          member->is_virtual || (member->name == destructor_name && member->access != Access::private_access);
      if (is_held) expose_signature(*member);
      if (is_held || is_called) expose(*member);
    }
  }

  const Api& api_;
  std::unordered_map<std::string_view, const Entity*> by_id_;
  std::unordered_set<const Entity*> exposed_;
  std::vector<const Entity*> pending_;
};

}  // namespace

bool has_public_path(const Entity& entity) {
  if (entity.is_stand_in() || entity.header->is_third_party || is_hidden_name(entity)) return false;
  if (entity.kind == EntityKind::macro) return !is_hidden_macro(entity);
  if (entity.is_member)
    return entity.access != Access::private_access && entity.owner != nullptr &&
           has_public_path(*entity.owner);
  const Entity* host = entity.kind == EntityKind::function ? entity.api->tag(entity.target) : nullptr;
  return host != nullptr ? has_public_path(*host) : !is_hidden_scope(entity.scope);
}

std::deque<Item> list_items(const Api& api, const std::vector<std::string>& excluded) {
  return ItemLister(api, excluded).run();
}

void mark_publicity(const Api& api, std::deque<Entity>& entities, const std::deque<Item>& items) {
  std::unordered_set<const Entity*> named;
  for (const Item& item : items) {
    named.insert(item.entity);
    if (item.entity->kind == EntityKind::alias) named.insert(tag_behind(*item.entity));
  }
  Exposure exposure(api);
  const std::unordered_set<const Entity*>& exposed = exposure.of(items);
  for (Entity& entity : entities) {
    entity.is_public = named.contains(&entity);
    entity.is_exposed = exposed.contains(&entity);
  }
}

}  // namespace seamlint::cpp
