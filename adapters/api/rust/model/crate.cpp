#include "adapters/api/rust/model/crate.h"

namespace seamlint::rust {

const Details& Item::details() const {
  static const Details none;
  return rare != nullptr ? *rare : none;
}

const Item* Item::find_member(ItemKind member_kind, std::string_view member_name) const {
  const auto found = std::ranges::find_if(
      members, [&](const Item* member) { return member->is(member_kind) && member->name == member_name; });
  return found == members.end() ? nullptr : *found;
}

Span Item::span() const {
  if (file != nullptr) return file->span(file->offset(begin), file->offset(end));
  if (parent != nullptr && !is(ItemKind::module)) return parent->span();
  return crate != nullptr ? crate->manifest : Span();
}

const Name* ModuleScope::find_public(const Key& key) const {
  const auto found = names.find(key);
  return found != names.end() && found->second.is_public ? &found->second : nullptr;
}

}  // namespace seamlint::rust
