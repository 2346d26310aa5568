#include <algorithm>

#include "adapters/api/python/read/load/exports.h"
#include "adapters/api/python/read/load/functions.h"
#include "adapters/api/python/read/load/loader.h"
#include "base/lists.h"
#include "base/text.h"

// The part of `Loader` that finds the members of modules.
namespace seamlint::python_api {
namespace {

constexpr std::size_t steps_per_starred_name = 300;

Fact<std::unordered_set<std::string_view>> listed_names(const ModuleSource& source, Sources& sources) {
  for (const Scope* scope : source.scopes) {
    if (scope->in_force("__all__").empty()) continue;
    const auto names = sources.strings_in("__all__", *scope);
    if (!names) return unknown;
    return std::unordered_set<std::string_view>(names->begin(), names->end());
  }
  return std::nullopt;
}

/// Why a module may have names that no statement shows, star imports and `__getattr__` apart.
std::string_view doubt_about(const ModuleSource& source) {
  // A stub says what such code makes.
  if (source.stub != nullptr) return {};
  if (source.code == nullptr && source.compiled != nullptr) return "it is compiled and has no stub";
  return !source.scopes.empty() && source.scopes[0]->is_dynamic ? "it binds names at run time" : "";
}

bool shows_all_names(const ModuleSource& source) {
  return !source.is_broken && !source.scopes.empty() && doubt_about(source).empty() &&
         std::ranges::all_of(source.scopes, [](const Scope* scope) {
           return scope->stars.empty() && scope->in_force("__getattr__").empty();
         });
}

}  // namespace

Module* Loader::module(std::string_view name) {
  const ModuleDraft* draft = draft_named(name);
  return draft != nullptr ? draft->module : nullptr;
}

Loader::ModuleDraft* Loader::draft_named(std::string_view name) {
  if (const auto known = module_by_name_.find(name); known != module_by_name_.end()) return known->second;
  const ModuleSource* source = sources.open(name);
  if (source == nullptr) return nullptr;
  const File* file = source->file();
  Module& made =
      store.make<Module>(store.keep(std::string(source->name)), file != nullptr ? file->whole() : Span());
  made.is_implicit = file == nullptr;
  made.is_readable = !source->is_broken;
  made.doubt = doubt_about(*source);
  made.registers_modules = !source->scopes.empty() && source->scopes[0]->writes_sys_modules;
  ModuleDraft& draft = modules_.emplace_back(ModuleDraft{&made, source, listed_names(*source, sources)});
  return module_by_name_[source->name] = &draft;
}

/// Finds the names that come from elsewhere than the module's own statements.
Loader::ModuleDraft& Loader::surveyed(ModuleDraft& draft) {
  if (draft.is_surveyed) return draft;
  draft.is_surveyed = true;
  std::unordered_set<const ModuleSource*> seen = {draft.source};
  add_stars(draft, *draft.source, {}, seen, 0);
  read_getattr(draft);
  return draft;
}

void Loader::read_getattr(ModuleDraft& draft) {
  for (const Scope* scope : draft.source->scopes) {
    if (scope->in_force("__getattr__").empty()) continue;
    const SuppliedNames supplied = supplied_names(*scope, sources);
    for (const SuppliedName& name : supplied) draft.supplied.emplace(name.name, name);
    const ModuleSource* target = sources.open(supplied.forwards_to);
    if (target != nullptr && shows_all_names(*target)) draft.forwards_to = target;
    draft.has_open_getattr = !supplied.complete && draft.forwards_to == nullptr;
    if (draft.has_open_getattr) draft.module->doubt = "its `__getattr__` cannot be read";
    return;
  }
}

/// Adds what the star imports of `from` bring. The last import of a name wins, so they are taken backwards.
void Loader::add_stars(ModuleDraft& draft, const ModuleSource& from, const Starred& path,
                       std::unordered_set<const ModuleSource*>& seen, int depth) {
  for (const Scope* scope : from.scopes) {
    for (auto star = scope->stars.rbegin(); star != scope->stars.rend(); ++star) {
      const ModuleDraft* origin = draft_named(from.target_of(*star->import));
      if (origin == nullptr || depth == max_resolution_depth) {
        if (draft.source->stub == nullptr || scope->is_stub)
          draft.module->doubt =
              fmt::format("it has all names of `{}`, which cannot be read", star->import->span.text());
        continue;
      }
      if (origin->source == draft.source) continue;
      sources.spend(steps_per_starred_name, star->import->span);
      const Starred step{origin->source->name, path.span ? path.span : star->import->span,
                         path.pythons & star->pythons, true};
      const auto add = [&](std::string_view name, bool is_public) {
        sources.spend(steps_per_starred_name, step.span);
        const auto [entry, is_new] =
            draft.starred.try_emplace(name, Starred{step.module, step.span, 0, false});
        entry->second.pythons |= step.pythons;
        entry->second.is_public = entry->second.is_public || is_public;
      };
      if (origin->source->is_broken) draft.module->is_readable = false;
      if (origin->listed) {
        for (const std::string_view name : *origin->listed) add(name, true);
        continue;
      }
      if (!doubt_about(*origin->source).empty())
        draft.module->doubt = fmt::format("it has all names of `{}`, which cannot be read", step.module);
      for (const Scope* origin_scope : origin->source->scopes) {
        for (const std::string_view name : origin_scope->names) {
          const bool is_passed = !name.starts_with('_') || (origin->listed.is_unknown() && name != "__all__");
          if (is_passed && !origin_scope->in_force(name).empty())
            add(name, !name.starts_with('_') && is_exported(name, *origin->source));
        }
      }
      if (seen.insert(origin->source).second) add_stars(draft, *origin->source, step, seen, depth + 1);
    }
  }
}

const Member* Loader::member(ModuleDraft& draft, std::string_view name) {
  const auto [entry, is_new] = surveyed(draft).members.try_emplace(name);
  Member*& slot = entry->second;
  if (!is_new) return slot;
  slot = &store.keep(Member{.name = name});
  Member found = find_member(draft, name);
  if (found.item == nullptr) return slot = nullptr;
  found.owner = draft.module;
  found.is_public = found.is_public && has_public_spelling(name);
  if (draft.listed) found.is_listed = found.is_public = draft.listed->contains(name);
  if (draft.listed.is_unknown()) found.is_listed = unknown;
  return &(*slot = found);
}

Member Loader::find_member(ModuleDraft& draft, std::string_view name) {
  Member found = bound_in(draft.source->scopes, name);
  found.is_public = is_exported(name, *draft.source);
  if (const auto star = draft.starred.find(name); star != draft.starred.end()) {
    const Resolved origin = attribute_of(*module(star->second.module), name);
    const Pythons pythons =
        origin.item != nullptr ? (origin.pythons & star->second.pythons) | ~sources.pythons() : 0;
    if (found.item == nullptr)
      found = {.name = name, .span = star->second.span, .item = origin.item, .pythons = 0};
    found.pythons |= pythons;
    found.is_public = found.is_public || star->second.is_public;
  }
  if (draft.has_open_getattr || draft.supplied.contains(name)) found.pythons = every_python;
  if (found.item == nullptr) found = supplied_member(draft, name);
  if (found.item != nullptr || !draft.source->is_package) return found;
  const Module* child = module(fmt::format("{}.{}", draft.source->name, name));
  return {.name = name, .span = draft.module->span, .item = child};
}

/// A name that only `__getattr__`, or other code that cannot be read, may supply.
Member Loader::supplied_member(ModuleDraft& draft, std::string_view name) {
  if (draft.source->scopes.empty()) return {};
  const Scope& scope = *draft.source->scopes[0];
  const Definitions hints = scope.under_type_checking(name);
  const auto supplied = draft.supplied.find(name);
  const bool is_supplied = supplied != draft.supplied.end();
  const bool is_promised = (draft.has_open_getattr && !hints.empty()) ||
                           (!draft.module->is_complete() && draft.listed && draft.listed->contains(name));
  Fact<const Item*> lazy = unknown;
  if (is_supplied && supplied->second.target) lazy = lazy_item(*supplied->second.target);
  if (!is_supplied && draft.forwards_to != nullptr)
    lazy = lazy_item({std::string(draft.forwards_to->name), std::string(name)});
  if (lazy.is_absent() || (!is_supplied && !is_promised && !lazy)) return {};

  const Definitions getattr = scope.in_force("__getattr__");
  Member found{.name = name,
               .span = !hints.empty()     ? hints[0]->span
                       : !getattr.empty() ? getattr[0]->span
                                          : draft.module->span};
  found.item = lazy ? *lazy : best_of(hints, scope).item;
  found.is_public = is_supplied || is_exported(hints, *draft.source);
  if (is_supplied) {
    const SuppliedName& how = supplied->second;
    found.is_deprecated = how.warns;
    if (found.item == nullptr && how.import != nullptr)
      found.item = imported(*how.import, how.imported, scope).item;
    if (found.item == nullptr && how.value != nullptr) found.item = resolve(*how.value, scope, scope_end);
  }
  if (found.item == nullptr) found.item = module(fmt::format("{}.{}", draft.source->name, name));
  if (found.item == nullptr) found.item = &opaque(name, found.span);
  return found;
}

/// Absent if the module is the package's own, and lacks the attribute.
Fact<const Item*> Loader::lazy_item(const LazyTarget& target) {
  const Module* source = module(target.module);
  if (source == nullptr || depth_ == max_resolution_depth) return unknown;
  if (!target.attribute) return static_cast<const Item*>(source);
  ++depth_;
  const Item* item = attribute_of(*source, store.keep(*target.attribute)).item;
  --depth_;
  if (item != nullptr) return item;
  return shows_all_names(*draft_named(target.module)->source) ? Fact<const Item*>() : unknown;
}

Loader::Resolved Loader::attribute_of(const Module& owner, std::string_view name) {
  const Member* found = member(*draft_named(owner.name), name);
  if (found == nullptr) return {};
  if (found->item != nullptr) return {found->item, found->pythons};
  // The name is being resolved: `from . import name` in a package, or a cycle.
  const Module* child = module(fmt::format("{}.{}", owner.name, name));
  return {child != nullptr ? static_cast<const Item*>(child) : &opaque(name, owner.span)};
}

void Loader::complete(ModuleDraft& draft) {
  surveyed(draft);
  Strings names;
  for (const Scope* scope : draft.source->scopes) {
    for (const std::string_view name : scope->names) {
      names.push_back(name);
      if (const Item* hint = best_of(scope->under_type_checking(name), *scope).item)
        draft.module->typing_names.emplace(name, hint);
    }
  }
  for (const auto& [name, star] : draft.starred) names.push_back(name);
  for (const auto& [name, supplied] : draft.supplied) names.push_back(name);
  for (const std::string_view child : draft.source->children) {
    // The model outlives `sources`, so the name is taken from the module.
    if (module_by_name_.contains(child)) names.push_back(after_last(module(child)->name, "."));
  }
  if (draft.forwards_to != nullptr) {
    for (const Scope* scope : draft.forwards_to->scopes) add_all(names, scope->names);
  }
  if (draft.listed) add_all(names, *draft.listed);
  sort_unique(names);
  for (const std::string_view name : names) {
    if (const Member* found = member(draft, name)) draft.module->members.push_back(found);
  }
  for (const Scope* scope : draft.source->scopes) {
    if (warns_of_deprecation(*scope->body, *scope, *this)) draft.module->is_deprecated = true;
  }
}

}  // namespace seamlint::python_api
