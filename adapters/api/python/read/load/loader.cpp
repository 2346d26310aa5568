#include "adapters/api/python/read/load/loader.h"

#include <algorithm>

#include "adapters/api/python/model/standard.h"
#include "adapters/api/python/read/load/classes.h"
#include "adapters/api/python/read/load/functions.h"
#include "adapters/api/python/read/load/values.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

/// The dotted name of what a star import from the standard library brings, if the model gives it a meaning.
std::string standard_starred(std::string_view name, const Scope& scope) {
  for (const StarImport& star : (scope.parent != nullptr ? *scope.parent : scope).stars) {
    std::string dotted = canonical_name(fmt::format("{}.{}", scope.module->target_of(*star.import), name));
    if (standard_class(dotted) != nullptr ||
        is_one_of(dotted, {"typing.NamedTuple", "typing.overload", "typing.runtime_checkable",
                           "collections.namedtuple", "abc.abstractmethod", "dataclasses.dataclass",
                           "dataclasses.field", "contextlib.contextmanager", "contextlib.asynccontextmanager",
                           "functools.total_ordering"})) {
      return dotted;
    }
  }
  return {};
}

/// Of the arms that bind a name, the one that says most about it stands for it.
int rank_of(const Item& item) {
  if (item.kind == Item::Kind::variable) return 0;
  return item.kind == Item::Kind::outside ? 1 : 2;
}

}  // namespace

void Loader::finish() {
  std::size_t modules = 0;
  std::size_t classes = 0;
  while (modules < modules_.size() || classes < classes_.size()) {
    if (modules < modules_.size()) {
      complete(modules_[modules++]);
    } else {
      complete_class(classes_[classes++], *this);
    }
  }
}

const Item* Loader::resolve(const Expression& expression, const Scope& scope,
                            std::optional<std::uint32_t> offset) {
  if (expression.kind == Expression::Kind::name) {
    return resolve_name(expression, scope,
                        offset.value_or(scope.is_stub ? scope_end : expression.span.begin));
  }
  if (expression.kind != Expression::Kind::attribute) return nullptr;
  const Item* object = resolve(expression.parts[0], scope, offset);
  return object != nullptr ? attribute_of(*object, expression) : nullptr;
}

const Item* Loader::resolve_name(const Expression& name, const Scope& scope, std::uint32_t offset) {
  for (const Scope* level = &scope; level != nullptr; level = level->parent) {
    const Definitions definitions = level->in_force(name.text, offset);
    if (!definitions.empty()) return best_of(definitions, *level).item;
  }
  ModuleDraft& draft = surveyed(*draft_named(scope.module->name));
  if (const auto star = draft.starred.find(name.text); star != draft.starred.end()) {
    return attribute_of(*module(star->second.module), name.text).item;
  }
  if (const std::string starred = standard_starred(name.text, scope); !starred.empty())
    return outside(starred, name.span);
  // Importing a submodule in any way binds it in its package.
  if (scope.module->is_package && standard_class(name.text) == nullptr) {
    if (const Module* child = module(fmt::format("{}.{}", scope.module->name, name.text))) return child;
  }
  const Item*& builtin = builtins_[name.text];
  if (builtin == nullptr) builtin = outside(name.text, name.span);
  return builtin;
}

const Item* Loader::attribute_of(const Item& object, const Expression& attribute) {
  if (const auto* owner = object.as<Module>()) return attribute_of(*owner, attribute.text).item;
  if (object.kind == Item::Kind::outside)
    return outside(fmt::format("{}.{}", object.name, attribute.text), attribute.span);
  const auto* type = object.as<Class>();
  if (type == nullptr) return nullptr;
  const Item* item = bound_in(draft_of(*type).scopes, attribute.text).item;
  for (const Class* ancestor : type->ancestors) {
    if (item == nullptr) item = bound_in(draft_of(*ancestor).scopes, attribute.text).item;
  }
  return item;
}

const Item* Loader::outside(std::string_view dotted_name, Span span) {
  return &store.make<Outside>(store.keep(canonical_name(dotted_name)), span);
}

std::string_view Loader::outside_name(const Expression& expression, const Scope& scope) {
  const Outside* item = as<Outside>(resolve(expression, scope));
  return item != nullptr ? item->name : std::string_view();
}

Fact<std::string> Loader::literal_of(const Expression& expression, const Scope& scope) {
  if (expression.is_literal()) return expression.canonical();
  const Variable* variable = as<Variable>(resolve(expression, scope));
  return variable != nullptr ? variable->literal : unknown;
}

Annotation Loader::annotation(const Expression& expression, const Scope& scope) {
  return expression ? Annotation{&expression, module(scope.module->name)} : Annotation();
}

Variable& Loader::opaque(std::string_view name, Span span) { return store.make<Variable>(name, span); }

ClassDraft& Loader::add_draft(Class& type) {
  return *(draft_by_class_[&type] = &classes_.emplace_back(ClassDraft{.type = &type}));
}

Loader::Resolved Loader::define(const Definition& definition, const Scope& scope) {
  const auto [entry, is_new] = defined_.try_emplace(&definition, Resolved{nullptr, 0});
  Resolved& resolved = entry->second;
  const bool is_under_way = !is_new && resolved.item == nullptr && resolved.pythons == 0;
  if (is_under_way || (is_new && depth_ == max_resolution_depth))
    return {&opaque(definition.name, definition.span)};
  if (is_new) {
    ++depth_;
    resolved = define_once(definition, scope);
    --depth_;
  }
  return resolved;
}

Loader::Resolved Loader::define_once(const Definition& definition, const Scope& scope) {
  switch (definition.kind) {
    case Definition::Kind::import:
      return imported(*definition.as<python::Import>(), definition.imported, scope);
    case Definition::Kind::function:
      return {read_function(definition, scope, *this)};
    case Definition::Kind::assignment:
      return {read_assigned(definition, scope, *this)};
    case Definition::Kind::class_type:
      // A class of the code takes in its twin from the stub.
      if (scope.is_stub && scope.twin != nullptr) {
        const Definitions twins = scope.twin->in_force(definition.name);
        if (!twins.empty() && twins[0]->kind == definition.kind) return define(*twins[0], *scope.twin);
      }
      return {read_class(definition, scope, *this)};
    default:
      return {&opaque(definition.name, definition.span)};
  }
}

Loader::Resolved Loader::imported(const python::Import& import, const python::ImportedName* name,
                                  const Scope& scope) {
  const std::string target = name == nullptr && import.alias.empty() ? std::string(import.top_level())
                                                                     : scope.module->target_of(import);
  const Module* source = module(target);
  if (source != nullptr && name == nullptr) return {source};
  const Span span = name != nullptr ? name->span : import.span;
  if (source != nullptr) {
    const Resolved found = attribute_of(*source, name->name);
    // A package may have generated or compiled submodules that the tree does not show.
    const bool is_certain =
        source->is_complete() && !source->is_implicit && !draft_named(target)->source->is_package;
    return found.item != nullptr || is_certain ? found : Resolved{&opaque(name->name, span)};
  }
  const Module* top = module(before(target, "."));
  if (import.level > 0 || (top != nullptr && !top->is_implicit))
    return {&opaque(name != nullptr ? name->name : import.module, span)};
  return {outside(name != nullptr ? name->path : target, span)};
}

Loader::Resolved Loader::best_of(const Definitions& definitions, const Scope& scope) {
  Resolved best{nullptr, 0};
  Pythons best_pythons = 0;
  std::vector<std::pair<const Function*, Pythons>> functions;
  for (const Definition* definition : definitions) {
    const auto [item, reach] = define(*definition, scope);
    if (item == nullptr) continue;
    const Pythons pythons = reach & definition->lasts_on;
    best.pythons |= pythons;
    if (const auto* function = item->as<Function>()) functions.emplace_back(function, pythons);
    // Between equals, the arm for the newest Python wins.
    if (best.item == nullptr ||
        std::pair(rank_of(*item), pythons) > std::pair(rank_of(*best.item), best_pythons)) {
      best.item = item;
      best_pythons = pythons;
    }
  }
  if (as<Function>(best.item) != nullptr && functions.size() > 1) best.item = united(functions, store);
  if (as<Variable>(best.item) != nullptr && definitions.size() > 1) {
    Variable& variable = store.copy(*best.item->as<Variable>());
    variable.literal = unknown;
    variable.is_class = variable.is_callable = Truth::unknown;
    variable.target = nullptr;
    best.item = &variable;
  }
  return best;
}

Member Loader::bound_in(std::span<const Scope* const> scopes, std::string_view name) {
  Member bound{.name = name};
  for (const Scope* scope : scopes) {
    const Definitions definitions = scope->in_force(name);
    const auto [item, pythons] = best_of(definitions, *scope);
    if (item == nullptr) continue;
    if (bound.item == nullptr) {
      bound = {
          .name = name, .span = definitions[0]->span, .item = item, .pythons = pythons | ~scope->pythons};
    } else {
      bound.item = with_stub(*bound.item, *item, store);
    }
  }
  return bound;
}

}  // namespace seamlint::python_api
