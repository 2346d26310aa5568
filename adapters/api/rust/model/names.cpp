#include "adapters/api/rust/model/names.h"

#include <queue>
#include <set>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::rust {
namespace {

Namespace namespace_of(const Item& item) {
  switch (item.kind) {
    case ItemKind::function:
    case ItemKind::constant:
    case ItemKind::static_value:
      return Namespace::values;
    case ItemKind::macro:
    case ItemKind::function_macro:
    case ItemKind::attribute_macro:
    case ItemKind::derive_macro:
      return Namespace::macros;
    default:
      return Namespace::types;
  }
}

void declare_name(ModuleScope& scope, std::string_view name, Item& item, const Item& declaration) {
  const Name entry{
      .item = &item,
      .declaration = &declaration,
      .is_public = declaration.is_public || declaration.is(ItemKind::variant),
      .is_hidden = item.is_hidden || declaration.is_hidden,
      .is_deprecated = item.is_deprecated || declaration.is_deprecated,
  };
  if (name == "_") {
    if (item.is(ItemKind::trait)) scope.names[{item.name, Namespace::anonymous}] = entry;
    return;
  }
  scope.names[{name, namespace_of(item)}] = entry;
  if (item.shape != Shape::named) {
    // A constructor that users cannot call still shadows what a glob brings.
    Name& constructor = scope.names[{name, Namespace::values}] = entry;
    constructor.is_public &=
        item.is(ItemKind::variant) ||
        std::ranges::all_of(item.members, [](const Item* field) { return field->is_public; });
  }
}

void declare_members(Crate& crate, const Item& holder) {
  ModuleScope& scope = crate.scopes[&holder];
  for (Item* member : holder.members) {
    if (member->is_glob || member->is(ItemKind::impl)) continue;
    // An unexported `macro_rules!` is in no namespace of its module.
    if (member->is(ItemKind::macro) && !member->is_public) continue;
    if (member->is(ItemKind::use) && member->target == nullptr) {
      member->target = &crate.items.emplace_back(Item{.name = member->name});
    }
    declare_name(scope, member->name, member->is(ItemKind::use) ? *member->target : *member, *member);
  }
}

/// Whether that changed `held`.
bool merge_glob_name(Name& held, const Name& brought) {
  const Name before = held;
  if (held.item == nullptr) {
    held = brought;
  } else if (held.is_from_glob && (held.item != brought.item || !brought.is_public)) {
    held.is_public = false;
  } else if (held.is_from_glob) {
    held.is_hidden &= brought.is_hidden;
  }
  return held != before;
}

/// Whether that changed the scope of the glob's module.
bool apply_glob(Crate& crate, const Item& glob) {
  ModuleScope& scope = crate.scopes[glob.parent];
  bool has_changed = false;
  const auto add_foreign = [&](const Item* foreign) {
    if (has_item(scope.foreign_globs, foreign)) return;
    scope.foreign_globs.push_back(foreign);
    has_changed = true;
  };
  if (glob.target == nullptr || !glob.target->is_local()) {
    add_foreign(&glob);
  } else if (glob.target != glob.parent) {
    const ModuleScope& source = crate.scopes[glob.target];
    std::ranges::for_each(source.foreign_globs, add_foreign);
    for (auto [key, name] : source.names) {
      // A name that two globs cancel stays cancelled in modules that import it.
      if (!name.is_public && !name.is_from_glob) continue;
      name.is_from_glob = true;
      name.is_hidden |= glob.is_hidden;
      name.is_deprecated |= glob.is_deprecated;
      has_changed |= merge_glob_name(scope.names[key], name);
    }
  }
  return has_changed;
}

/// Breadth first, so that each item gets its shortest path. A module is entered once in each state, which
/// ends cycles.
void find_paths(Crate& crate) {
  struct Visit {
    const Item* module;
    std::string_view path;
    PathState state;
  };
  crate.root->path = crate.root->name;
  crate.root->reach = Reach::visible;
  std::queue<Visit> queue({{crate.root, crate.root->name, {}}});
  std::set<std::pair<const Item*, PathState>> seen{{crate.root, {}}};
  for (; !queue.empty(); queue.pop()) {
    const Visit& visit = queue.front();
    for (const auto& [key, name] : crate.scopes[visit.module].names) {
      Item& item = *name.item;
      if (!name.is_public || !item.is_local() || key.second == Namespace::anonymous) continue;
      const PathState state = visit.state.through(name);
      const Reach reach = state.is_api() ? Reach::visible : Reach::hidden;
      const bool is_entered = item.is(ItemKind::module) && seen.emplace(&item, state).second;
      if (reach <= item.reach && !is_entered) continue;
      const std::string_view path = crate.arena.copy(join_rust_path(visit.path, key.first));
      if (reach > item.reach) std::tie(item.reach, item.path) = std::pair(reach, path);
      if (is_entered) queue.push({&item, path, state});
    }
  }
}

}  // namespace

void resolve_names(Crate& crate) {
  std::vector<const Item*> holders;
  std::vector<const Item*> globs;
  for (const Item& item : crate.items) {
    if (item.is(ItemKind::module) && item.is_local()) holders.push_back(&item);
    if (!item.is_glob || !item.is_public || item.parent == nullptr) continue;
    globs.push_back(&item);
    if (item.target != nullptr && item.target->is(ItemKind::enumeration)) holders.push_back(item.target);
  }
  for (const Item* holder : holders) declare_members(crate, *holder);
  // Globs may import each other.
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (const Item* glob : globs) has_changed |= apply_glob(crate, *glob);
  }
  find_paths(crate);
}

std::string identifier(std::string_view name) {
  const bool is_keyword =
      is_one_of(name, {"abstract", "as",      "async",  "await",   "become",   "box",    "break", "const",
                       "continue", "do",      "dyn",    "else",    "enum",     "extern", "false", "final",
                       "fn",       "for",     "if",     "impl",    "in",       "let",    "loop",  "macro",
                       "match",    "mod",     "move",   "mut",     "override", "priv",   "pub",   "ref",
                       "return",   "static",  "struct", "trait",   "true",     "try",    "type",  "typeof",
                       "unsafe",   "unsized", "use",    "virtual", "where",    "while",  "yield"});
  return (is_keyword ? "r#" : "") + std::string(name);
}

std::string join_rust_path(std::string_view prefix, std::string_view name) {
  return prefix.empty() ? identifier(name) : fmt::format("{}::{}", prefix, identifier(name));
}

}  // namespace seamlint::rust
