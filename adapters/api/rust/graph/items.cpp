#include "adapters/api/rust/graph/items.h"

#include "adapters/api/rust/graph/parts.h"
#include "adapters/api/rust/model/roles.h"
#include "adapters/api/rust/types/compare.h"
#include "adapters/api/rust/types/standard.h"
#include "adapters/api/rust/witness/examples.h"
#include "base/lists.h"
#include "base/unless_empty.h"

namespace seamlint::rust {

std::string_view name_of(Shape shape) {
  return shape == Shape::unit ? "unit" : shape == Shape::tuple ? "tuple" : "named";
}

std::string_view name_of(Sealing sealing) {
  return sealing == Sealing::open ? "open" : sealing == Sealing::hidden ? "hidden" : "sealed";
}

namespace {

using engine::Arguments;
using engine::Neighbors;

/// The schema's object types, in the order of their names in `bind_items`.
enum class SchemaType : std::uint8_t {
  other,
  data_type,
  variant,
  trait,
  function,
  value,
  alias,
  impl,
  macro,
  reexport
};

SchemaType schema_type(const Entry& entry) {
  switch (entry.role) {
    case Role::structure:
    case Role::enumeration:
    case Role::union_type:
    case Role::unnameable_type:
      return SchemaType::data_type;
    case Role::variant:
      return SchemaType::variant;
    case Role::trait:
      return SchemaType::trait;
    case Role::function:
    case Role::method:
    case Role::trait_method:
    case Role::exported_function:
      return SchemaType::function;
    case Role::constant:
    case Role::static_value:
    case Role::struct_field:
    case Role::union_field:
    case Role::variant_field:
    case Role::associated_constant:
    case Role::trait_constant:
      return SchemaType::value;
    case Role::type_alias:
    case Role::trait_type:
    case Role::impl_type:
      return SchemaType::alias;
    case Role::impl:
      return SchemaType::impl;
    case Role::derive_macro:
      return SchemaType::macro;
    case Role::reexport:
      return SchemaType::reexport;
    default:
      return SchemaType::other;
  }
}

std::optional<Type> type_in(const Entry& entry, const Term* term) {
  return term != nullptr ? std::optional(Type{entry.item, term}) : std::nullopt;
}

std::optional<Definition> reexported_definition(const Entry& entry) {
  const Item* item = entry.item;
  if (item->is(ItemKind::type_alias) && item->is_local() && item->signature->type != nullptr)
    item = item->signature->type->item;
  if (item == nullptr || (!item->is_data_type() && !item->is(ItemKind::trait))) return std::nullopt;
  return Definition{&standard().described(*item)};
}

std::vector<std::string_view> derived_traits(const Entry& entry) {
  std::vector<std::string_view> names;
  for (const Item* impl : entry.item->impls) {
    const Term* trait = impl->signature->trait;
    if (impl->is_derived && trait != nullptr && trait->item != nullptr) names.push_back(trait->item->name);
  }
  return names;
}

bool is_always_unsized(const Entry& entry) {
  return std::ranges::any_of(entry.item->impls, [](const Item* impl) {
    return impl->is_negative && impl->signature->trait != nullptr &&
           impl->signature->trait->item == standard().sized_bound().item;
  });
}

bool is_castable(const Entry& entry) {
  return entry.item->is(ItemKind::enumeration) &&
         std::ranges::all_of(entry.item->members, [](const Item* variant) {
           return variant->members.empty() && !variant->is_non_exhaustive;
         });
}

void bind_data_types(engine::Bindings& bindings) {
  const auto parts_if = [](const Entry& entry, bool is_wanted) {
    return is_wanted ? entry.parts : std::span<const Entry>();
  };
  bindings.extend<Entry>()
      .property("shape", [](const Entry& entry) { return entry.item->shape; })
      .property("is_non_exhaustive", [](const Entry& entry) { return entry.item->is_non_exhaustive; })
      .property("is_exhaustive", &is_exhaustive)
      .property("pattern", &pattern_sample)
      .property("has_constructor", &Entry::has_constructor)
      .property("is_alias", [](const Entry& entry) { return entry.alias != nullptr; })
      .property("is_sized", [](const Entry& entry) { return !is_always_unsized(entry); })
      .property("is_castable", &is_castable)
      .property("derived_traits", &derived_traits)
      .property("is_repr_c", [](const Entry& entry) { return entry.item->details().is_repr_c; })
      .property("is_repr_transparent",
                [](const Entry& entry) { return entry.item->details().is_repr_transparent; })
      .property("repr_int", [](const Entry& entry) { return entry.item->details().repr_int; })
      .property("repr_align", [](const Entry& entry) { return entry.item->details().repr_align; })
      .property("repr_packed", [](const Entry& entry) { return entry.item->details().repr_packed; })
      .property("discriminant", [](const Entry& entry) { return entry.item->discriminant; })
      .edge(
          "field",
          [parts_if](const Entry& entry) { return parts_if(entry, !entry.item->is(ItemKind::enumeration)); })
      .edge("variant", [parts_if](const Entry& entry) {
        return parts_if(entry, entry.item->is(ItemKind::enumeration));
      });
}

void bind_items(engine::Bindings& bindings) {
  bindings
      .types<Entry>({"RustOtherItem", "RustDataType", "RustVariant", "RustTrait", "RustFunction", "RustValue",
                     "RustAlias", "RustImpl", "RustDeriveMacro", "RustReexport"},
                    &schema_type)
      .located(&Entry::span)
      .property("name", &Entry::name)
      .property("path", &Entry::path)
      .property("kind", &Entry::role)
      .property("kind_text", &Entry::role)
      .property("position", &Entry::position)
      .property("is_public", &Entry::is_public)
      .property("is_hidden", &Entry::is_hidden)
      .property("is_deprecated", &Entry::is_deprecated)
      .property("must_use", [](const Entry& entry) { return entry.item->must_use; })
      .property("is_unsafe", [](const Entry& entry) { return entry.item->is_unsafe; })
      .property("has_default", [](const Entry& entry) { return entry.item->has_default; })
      .property("usage", &usage_sample)
      .property("implementation", &implementation_sample)
      .property("sealing", [](const Entry& entry) { return entry.item->sealing; })
      .property("is_dyn_compatible", [](const Entry& entry) { return entry.item->is_dyn_compatible; })
      .property("is_mutable", [](const Entry& entry) { return entry.item->is_mutable; })
      .property("type",
                [](const Entry& entry) {
                  const Signature& signature = *entry.item->signature;
                  return type_in(entry, entry.item->is_data_type() ? signature.self : signature.type);
                })
      .property("self_type", [](const Entry& entry) { return type_in(entry, entry.item->signature->self); })
      .property("trait", [](const Entry& entry) { return Type{entry.item, entry.item->signature->trait}; })
      .property("is_derived", [](const Entry& entry) { return entry.item->is_derived; })
      .property(
          "is_auto",
          [](const Entry& entry) { return Standard::is_auto_trait(*entry.item->signature->trait->item); })
      .property("is_standard",
                [](const Entry& entry) { return entry.item->signature->trait->item->is_standard; })
      .property("helper_attributes",
                [](const Entry& entry) { return std::span(entry.item->details().helper_attributes); })
      .property("is_anonymous", &Entry::is_anonymous)
      .property("target", &reexported_definition)
      .edge("parent", &Entry::parent);
}

template <Change::State State>
void add_members(const Change& change, const Arguments& arguments, Neighbors& out) {
  std::optional<std::vector<Role>> roles;
  for (const Change* member : change.members) {
    if (member->state != State) continue;
    if (!roles) roles = roles_in(arguments);
    if (has_item(*roles, member->subject().role) && !out.add(member)) return;
  }
}

}  // namespace

void bind_api_items(engine::Bindings& bindings) {
  bindings.scalar<Type>("RustType");
  bindings.scalar<Bound>("RustBound");
  bindings.scalar<Bounds>("RustBounds");
  bindings.scalar<Definition>("RustDefinition");
  bindings.filter_operator<Type, Type>("same_as", &same_as);
  bindings.filter_operator<Type, Type>("accepts", &accepts);
  bindings.filter_operator<Type, Type>("serves_as", &serves_as);
  bindings.filter_operator<Bound, Bounds>("follows_from", &follows_from);
  bindings.filter_operator<Definition, Definition>("same_as", &same_definition);

  bind_items(bindings);
  bind_functions(bindings);
  bind_data_types(bindings);
  bindings.type<Change>("RustChange")
      .property("path", [](const Change& change) { return change.subject().path(); })
      .property("kind", [](const Change& change) { return change.subject().role; })
      .property("needs_feature", [](const Change& change) { return !change.lost_with.empty(); })
      .property("lost_with", [](const Change& change) { return unless_empty(change.lost_with); })
      .property("lost_import", &lost_import)
      .edge("baseline", &Change::baseline)
      .edge("current", &Change::current)
      .edge("leftover", &Change::leftover)
      .edge("parent", [](const Change& change) -> const Change* { return change.parent; })
      .edge("kept", &add_members<Change::State::kept>)
      .edge("removed", &add_members<Change::State::removed>)
      .edge("added", &add_members<Change::State::added>);
  bind_generics(bindings);
}

}  // namespace seamlint::rust
