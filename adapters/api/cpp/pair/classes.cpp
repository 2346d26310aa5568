#include "adapters/api/cpp/pair/classes.h"

#include <algorithm>

#include "adapters/api/cpp/model/lookup.h"
#include "adapters/api/cpp/model/publicity.h"
#include "adapters/api/cpp/pair/overloads.h"
#include "adapters/api/cpp/read/traits.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

using cpp::Entity;

/// The bases that users can name.
std::vector<const cpp::Base*> ancestors_of(const Entity& record) {
  std::vector<const cpp::Base*> bases = cpp::public_bases(record);
  std::erase_if(bases, [&](const cpp::Base* base) {
    // These only lend typedefs, which are compared as members.
    if (is_one_of(base->type.declaration, {"std::iterator", "std::unary_function", "std::binary_function"}))
      return true;
    const Entity* tag = record.api->tag_of(base->type);
    return base->type.kind != cpp::Type::Kind::record ||
           (tag != nullptr && !tag->is_stand_in() && !cpp::has_public_path(*tag));
  });
  return bases;
}

Truth derives_from(const Entity& record, const cpp::Type& base) {
  Truth derives = Truth::no;
  for (const cpp::Base* ancestor : cpp::public_bases(record)) {
    const cpp::Type& type = ancestor->type;
    if (type.declaration == base.declaration) return Truth::yes;
    const Entity* tag = record.api->tag_of(type);
    const bool may_lead_on =
        type.kind != cpp::Type::Kind::record || type.is_stand_in ||
        (type.is_dependent && tag != nullptr && !record.api->specializations_of(*tag).empty());
    const auto& foreign = record.foreign_members;
    if (tag == nullptr && has_item(foreign, base.declaration)) return Truth::yes;
    if (may_lead_on) derives = Truth::unknown;
  }
  return derives;
}

/// Braces around nothing work for any class that has a default constructor.
bool has_elements(const Entity& record) { return !record.bases.empty() || !record.own_fields().empty(); }

bool has_function(const std::vector<cpp::VirtualFunction>& functions, const cpp::VirtualFunction& function,
                  const Renames& renames) {
  return std::ranges::any_of(functions, [&](const cpp::VirtualFunction& one) {
    const bool is_dependent = contains(one.signature + function.signature, cpp::positional_prefix);
    return one.name == function.name &&
           (is_dependent || renames.translate(one.signature) == function.signature);
  });
}

/// The field of that name, else a new one in its place.
const Entity* successor_of(const Entity& field, const std::vector<const Entity*>& new_fields) {
  const auto named = std::find_if(new_fields.begin(), new_fields.end(),
                                  [&](const Entity* other) { return other->name == field.name; });
  if (named != new_fields.end()) return *named;
  const auto placed = std::find_if(new_fields.begin(), new_fields.end(), [&](const Entity* other) {
    return field.offset && other->offset == field.offset && other->size == field.size &&
           field.api->declared_as(field.scope, other->name).empty();
  });
  return placed != new_fields.end() && field.access == cpp::Access::public_access && field.owner != nullptr &&
                 field.owner->keyword != "union"
             ? *placed
             : nullptr;
}

void pair_slots(LayoutPair& layout, const Renames& renames) {
  const auto& before = layout.old_tag->virtual_table;
  const auto& now = layout.new_tag->virtual_table;
  const auto lacks = [](const auto& table, const std::string& name) {
    return std::ranges::none_of(table, [&](const cpp::VirtualFunction& one) { return one.name == name; });
  };
  for (std::size_t i = 0; i < before.size(); ++i) {
    const bool is_renamed = i < now.size() && lacks(now, before[i].name) && lacks(before, now[i].name) &&
                            before[i].name != cpp::destructor_name && now[i].name != cpp::destructor_name;
    layout.old_slots.push_back((is_renamed ? now[i].name : before[i].name) +
                               renames.translate(before[i].signature));
  }
  for (const cpp::VirtualFunction& function : now)
    layout.new_slots.push_back(function.name + function.signature);
}

}  // namespace

std::optional<ClassPair> pair_classes(const ItemPair& pair, const Renames& renames) {
  const auto tag_of = [](const Entity& entity) {
    return entity.is_type() && entity.type.parts.empty() ? cpp::tag_behind(entity) : nullptr;
  };
  const Entity* old_tag = tag_of(*pair.old_entity);
  const Entity* new_tag = tag_of(*pair.new_entity);
  if (old_tag == nullptr || new_tag == nullptr || new_tag->is_stand_in() || new_tag->is_invalid)
    return std::nullopt;
  if (old_tag != pair.old_entity &&
      (cpp::has_public_path(*old_tag) || old_tag->header->is_third_party || old_tag->is_stand_in()))
    return std::nullopt;
  if (!new_tag->is_defined && !new_tag->api->specializations_of(*new_tag).empty()) return std::nullopt;

  ClassPair definition{old_tag, new_tag};
  if (!old_tag->is_defined || !new_tag->is_defined) return definition;
  for (const auto& [name, test] : cpp::trait_tests) {
    if (name == cpp::trait::trivial_for_calls || (name == cpp::trait::aggregate && !has_elements(*old_tag)))
      continue;
    // The compiler's answer and a reading of the declarations do not mean quite the same.
    if (old_tag->traits.contains(name) != new_tag->traits.contains(name)) continue;
    definition.traits.push_back(
        {&pair, name, cpp::has_trait(*old_tag, name), cpp::has_trait(*new_tag, name)});
  }
  for (const cpp::Base* base : ancestors_of(*old_tag))
    definition.ancestors.push_back({&pair, base, derives_from(*new_tag, renames.translate(base->type))});
  definition.old_ancestor_count = definition.ancestors.size();
  definition.new_ancestor_count = ancestors_of(*new_tag).size();
  for (const cpp::VirtualFunction& function : new_tag->pure_virtuals) {
    if (!has_function(old_tag->pure_virtuals, function, renames))
      definition.new_pure_virtuals.push_back(new_tag->as_written(function.name + function.signature));
  }
  return definition;
}

LayoutPair pair_layouts(const Entity& old_tag, const Entity& new_tag, const Renames& renames) {
  LayoutPair layout{&old_tag, &new_tag};
  const std::vector<const Entity*> new_fields = new_tag.own_fields();
  for (const Entity* field : old_tag.own_fields()) {
    const Entity* type = old_tag.api->tag_of(field->type);
    const bool is_opaque = field->is_reserved() || (type != nullptr && type->is_internal_type());
    const Entity* successor = is_opaque || field->is_invalid ? nullptr : successor_of(*field, new_fields);
    if (successor != nullptr && !successor->is_invalid)
      layout.fields.push_back(pair_declarations(*field, *successor, renames));
  }
  for (const cpp::Base& base : old_tag.bases) {
    for (const cpp::Base& now : new_tag.bases) {
      if (renames.translate(base.type.name) == now.type.name) layout.bases.push_back({&old_tag, &base, &now});
    }
  }
  pair_slots(layout, renames);
  return layout;
}

}  // namespace seamlint::cpp_api
