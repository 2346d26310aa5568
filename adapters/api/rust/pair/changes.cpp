#include "adapters/api/rust/pair/changes.h"

#include <map>

#include "adapters/api/rust/model/names.h"
#include "adapters/api/rust/pair/pairing.h"
#include "adapters/api/rust/types/spelling.h"

namespace seamlint::rust {
namespace {

constexpr std::size_t state_count = 5;

std::size_t list_index(Change::State state, Role role) {
  return static_cast<std::size_t>(role) * state_count + static_cast<std::size_t>(state);
}

/// Tells one removed thing from another, across builds.
std::string removal_key(const Entry& entry) {
  const Signature* impl = entry.role == Role::impl ? entry.item->signature : nullptr;
  return std::string(name_of(entry.role)) + " " + entry.path() +
         (impl != nullptr ? " " + spell(Predicate{*impl->self, *impl->trait}) : "");
}

}  // namespace

std::span<const std::string_view> role_names() {
  static constexpr std::string_view names[] = {
      "module",
      "struct",
      "enum",
      "union",
      "unnameable_type",
      "trait",
      "type_alias",
      "function",
      "constant",
      "static",
      "macro",
      "function_macro",
      "attribute_macro",
      "derive_macro",
      "reexport",
      "variant",
      "struct_field",
      "union_field",
      "variant_field",
      "method",
      "associated_constant",
      "trait_method",
      "trait_constant",
      "trait_type",
      "impl",
      "impl_type",
      "exported_function",
  };
  return names;
}

std::string Entry::path() const {
  if (parent == nullptr) return join_rust_path(module_path, name);
  return role == Role::impl || role == Role::impl_type ? parent->path()
                                                       : join_rust_path(parent->path(), name);
}

Span Entry::span() const {
  if (declaration != nullptr && !item->is_local()) return declaration->span();
  const Item& shown = written_item();
  return shown.file == nullptr && parent != nullptr ? parent->span() : shown.span();
}

ApiDiff::ApiDiff(std::unique_ptr<Crate> baseline, std::unique_ptr<Crate> current)
    : baseline_(std::move(baseline)),
      current_(std::move(current)),
      lists_(role_names().size() * state_count) {
  baseline_->is_baseline = true;
  MemberPairing(*this).run(PathPairing(*this).run());
}

std::span<const Change* const> ApiDiff::changes(Change::State state, Role role) const {
  return lists_[list_index(state, role)];
}

void ApiDiff::mark_feature_gated(const ApiDiff& wider, std::string label) {
  label_ = std::move(label);
  std::multimap<std::string, Change*> removed;
  for (Change& change : changes_) {
    if (change.state == Change::State::removed) removed.emplace(removal_key(*change.baseline), &change);
  }
  if (removed.empty()) return;
  for (const Change& change : wider.changes_) {
    if (change.current == nullptr) continue;
    for (auto [same, end] = removed.equal_range(removal_key(change.subject())); same != end; ++same)
      same->second->lost_with = label_;
  }
}

const Entry& ApiDiff::keep(Entry entry) {
  Entry& kept = arena_.keep(entry);
  const auto add_parts = [this](const auto& self, Entry& owner) -> void {
    const Item& item = *owner.item;
    if ((!item.is_data_type() && !item.is(ItemKind::variant)) || owner.role == Role::type_alias) return;
    const std::span<Entry> parts = arena_.array<Entry>(item.members.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Role role = item.is(ItemKind::enumeration)  ? Role::variant
                        : item.is(ItemKind::variant)    ? Role::variant_field
                        : item.is(ItemKind::union_type) ? Role::union_field
                                                        : Role::struct_field;
      parts[i] = member_entry(*item.members[i], role, owner);
      parts[i].position = i;
      if (role == Role::variant && parts[i].item->is(ItemKind::variant)) self(self, parts[i]);
    }
    owner.parts = parts;
  };
  add_parts(add_parts, kept);
  return kept;
}

Change& ApiDiff::record(Change::State state, const Entry* baseline, const Entry* current, Change* parent) {
  Change& change = changes_.emplace_back(
      Change{.state = state, .baseline = baseline, .current = current, .parent = parent});
  if (parent != nullptr) parent->members.push_back(&change);
  lists_[list_index(state, change.subject().role)].push_back(&change);
  if (baseline != nullptr && current != nullptr) ++compared_;
  return change;
}

}  // namespace seamlint::rust
