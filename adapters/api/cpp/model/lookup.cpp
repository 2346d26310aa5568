#include "adapters/api/cpp/model/lookup.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

/// One search for one name. It visits each scope once, so cycles end.
class NameSearch {
 public:
  NameSearch(const Api& api, const std::string& name) : api_(api), name_(name) {}

  Lookup in_namespace(const std::string& scope) {
    if (!visited_.insert(scope).second) return {};
    Lookup result = in_scope(scope, nullptr);
    if (!is_empty(result)) return result;
    for (const Entity* directive : api_.declared_as(scope, ""))
      append(result, in_namespace(directive->target));
    if (!is_empty(result) || scope.empty()) return result;

    const std::string last(after_last(scope, "::"));
    const std::string outer(without_suffix(without_suffix(scope, last), "::"));
    for (const Found& found : NameSearch(api_, last).in_namespace(outer)) {
      if (found.entity->kind == Entity::Kind::namespace_alias)
        append(result, in_namespace(found.entity->target));
      const Entity* tag = found.entity->is_type() ? tag_behind(*found.entity) : nullptr;
      if (tag != nullptr) append(result, NameSearch(api_, name_).in_tag(*tag));
    }
    return result;
  }

  Lookup in_tag(const Entity& tag) {
    if (!visited_.insert(tag.key).second) return {};
    Lookup result = in_scope(tag.key, &tag);
    if (!is_empty(result) || name_ == constructor_name || name_ == destructor_name) return result;
    result = in_bases(tag);
    if (is_empty(result) && !tag.is_defined) return in_specializations(tag);
    return result;
  }

 private:
  static bool is_empty(const Lookup& lookup) { return lookup.items.empty() && lookup.complete; }

  static void append(Lookup& all, const Lookup& more, Access limit = Access::public_access) {
    for (const Found& found : more)
      all.items.push_back({found.entity, std::min(found.access, limit), found.source});
    all.complete = all.complete && more.complete;
  }

  Lookup in_scope(const std::string& scope, const Entity* tag) {
    Lookup result;
    for (const Entity* entity : api_.declared_as(scope, name_)) {
      if (entity->kind != Entity::Kind::using_declaration) {
        result.items.push_back({entity, entity->access, entity});
        continue;
      }
      const Lookup named = tag != nullptr ? in_bases(*tag) : in_namespace(entity->target);
      for (const Found& found : named) {
        const bool is_constructor = name_ == constructor_name;
        if (is_constructor && !found.entity->special_member().empty()) continue;
        result.items.push_back(
            {found.entity, is_constructor ? found.entity->access : entity->access, entity});
      }
      result.complete = result.complete && !named.items.empty();
    }
    return result;
  }

  Lookup in_specializations(const Entity& tag) {
    Lookup result;
    for (const Entity* specialization : api_.specializations_of(tag)) {
      if (is_empty(result)) result = in_tag(*specialization);
    }
    return result;
  }

  Lookup in_bases(const Entity& tag) {
    Lookup result;
    for (const Base& base : tag.bases) {
      const Entity* record = api_.tag_of(base.type);
      if (record == nullptr || record->is_stand_in()) {
        const bool is_opaque = base.type.kind != Type::Kind::record || base.type.is_stand_in;
        const bool has_name = has_item(tag.foreign_members, name_);
        if (base.access != Access::private_access && (is_opaque || has_name)) result.complete = false;
        continue;
      }
      const Lookup inherited = in_tag(*record);
      append(result, is_empty(inherited) ? in_specializations(*record) : inherited, base.access);
    }
    return result;
  }

  const Api& api_;
  const std::string& name_;
  std::set<std::string> visited_;
};

}  // namespace

Lookup find_in_namespace(const Api& api, const std::string& scope, const std::string& name) {
  return NameSearch(api, name).in_namespace(scope);
}

Lookup find_member(const Entity& tag, const std::string& name) {
  return NameSearch(*tag.api, name).in_tag(tag);
}

const Entity* tag_behind(const Entity& entity) {
  if (entity.kind == Entity::Kind::record || entity.kind == Entity::Kind::enumeration) return &entity;
  if (entity.kind == Entity::Kind::function) return nullptr;
  const Type* type = &entity.type;
  while (type->kind == Type::Kind::pointer || type->kind == Type::Kind::array) type = type->parts.data();
  return entity.api->tag_of(*type);
}

std::vector<const Base*> public_bases(const Entity& record) {
  std::vector<const Base*> found;
  std::set<const Entity*> visited = {&record};
  for (std::vector<const Entity*> pending = {&record}; !pending.empty();) {
    const Entity* derived = pending.back();
    pending.pop_back();
    for (const Base& base : derived->bases) {
      if (base.access != Access::public_access) continue;
      found.push_back(&base);
      const Entity* next = record.api->tag_of(base.type);
      if (next != nullptr && visited.insert(next).second) pending.push_back(next);
    }
  }
  return found;
}

Truth declares_trait(const Entity& record, std::string_view name) {
  if (name == trait::aggregate || name == trait::trivial_for_calls || name == trait::virtual_destructor)
    return Truth::unknown;
  std::set<std::string_view> declared;
  bool has_constructor = false;
  for (const Entity* member : record.api->declared_in(record.key)) {
    if (member->kind != Entity::Kind::function) continue;
    const bool is_constructor = member->name == constructor_name;
    const std::string_view provided = is_constructor && member->required_argument_count() == 0
                                          ? trait::default_constructor
                                          : member->special_member();
    if (provided == name) return truth(!member->is_deleted && member->access != Access::private_access);
    declared.insert(provided);
    has_constructor = has_constructor || is_constructor;
  }
  if (name == trait::default_constructor) return truth(!has_constructor);
  if (name == trait::move_constructor) return declares_trait(record, trait::copy_constructor);
  if (name == trait::move_assignment) return declares_trait(record, trait::copy_assignment);
  return truth(name == trait::destructor ||
               (!declared.contains(trait::move_constructor) && !declared.contains(trait::move_assignment)));
}

Truth has_trait(const Entity& record, std::string_view name) {
  if (!record.is_cpp || !record.is_defined || record.kind != Entity::Kind::record) return Truth::unknown;
  const auto asked = record.traits.find(name);
  if (asked != record.traits.end()) return truth(asked->second);
  return record.template_parameters || !record.pure_virtuals.empty() ? declares_trait(record, name)
                                                                     : Truth::unknown;
}

}  // namespace seamlint::cpp
