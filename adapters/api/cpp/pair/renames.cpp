#include "adapters/api/cpp/pair/renames.h"

#include "adapters/api/cpp/model/lookup.h"
#include "adapters/api/cpp/model/publicity.h"
#include "base/text.h"

namespace seamlint::cpp_api {

using cpp::Entity;

Renames::Renames(const cpp::Api& from, const cpp::Api& to) : from_(from), to_(to) {
  for (const Entity& entity : from.entities()) {
    const bool is_unnamed_field = entity.kind == Entity::Kind::field && !entity.type.declaration.empty();
    if (entity.is_type() || is_unnamed_field) follow(entity);
  }
}

/// A tag is renamed if its own name, or a typedef or field of it, now leads to another.
void Renames::follow(const Entity& naming) {
  const Entity* tag = cpp::tag_behind(naming);
  if (tag == nullptr || tag->is_stand_in() || renamed_.contains(tag->key)) return;
  const bool is_free_to_change = tag != &naming && naming.is_public && !cpp::has_public_path(*tag);
  if (to_.tag(tag->key) != nullptr && !is_free_to_change) return;
  if (naming.kind == Entity::Kind::field && tag->has_tag) return;

  const Entity* owner = naming.owner != nullptr ? counterpart(*naming.owner) : nullptr;
  const Entity* macro = to_.macro(naming.name);
  const std::string& name = macro != nullptr && cpp::is_identifier(macro->value) ? macro->value : naming.name;
  for (const cpp::Found& found :
       owner != nullptr ? cpp::find_member(*owner, name) : cpp::find_in_namespace(to_, naming.scope, name)) {
    const Entity* now =
        found.entity->is_type() == naming.is_type() ? cpp::tag_behind(*found.entity) : nullptr;
    if (now == nullptr || now->kind != tag->kind || now->key == tag->key) continue;
    // A typedef that moves to a type which users could already name has changed; that type is no new name.
    const Entity* earlier = from_.tag(now->key);
    if (tag == &naming || earlier == nullptr || !earlier->is_public) renamed_.emplace(tag->key, now);
  }
}

const Entity* Renames::counterpart(const Entity& tag) const {
  const auto found = renamed_.find(tag.key);
  if (found != renamed_.end()) return found->second;
  for (const Entity* namesake : to_.declared_as(tag.scope, tag.name)) {
    if (namesake->kind == tag.kind && namesake->is_defined && namesake->header->name == tag.header->name)
      return namesake;
  }
  return to_.tag(tag.key);
}

std::string Renames::translate(std::string_view text) const {
  std::string translated;
  std::size_t copied = 0;
  for (const std::string_view name :
       renamed_.empty() ? std::vector<std::string_view>() : cpp::qualified_names_in(text)) {
    const auto found = renamed_.find(std::string(name));
    if (found == renamed_.end()) continue;
    const std::size_t start = name.begin() - text.begin();
    translated.append(text.substr(copied, start - copied)).append(found->second->key);
    copied = start + name.size();
  }
  return translated.append(text.substr(copied));
}

cpp::Type Renames::translate(cpp::Type type) const {
  const Entity* tag = from_.tag_of(type);
  // Users cannot have named a hidden class, so whatever replaces it may do as well.
  if (tag != nullptr && tag->is_cpp && !tag->is_public && !tag->is_stand_in() &&
      !tag->header->is_third_party && counterpart(*tag) == nullptr) {
    type.kind = cpp::Type::Kind::computed;
  }
  // The arguments of a template around it, or of its successor, are not followed.
  if (renamed_.contains(type.declaration) && contains(type.name, ">::"))
    type.kind = cpp::Type::Kind::computed;
  type.name = translate(type.name);
  type.declaration = translate(type.declaration);
  for (cpp::Type& part : type.parts) part = translate(std::move(part));
  return type;
}

}  // namespace seamlint::cpp_api
