#include <algorithm>

#include "adapters/api/python/model/standard.h"
#include "adapters/api/python/read/load/classes.h"
#include "adapters/api/python/read/load/models.h"
#include "adapters/sources/python/standard_library.h"
#include "base/text.h"

// The part of `classes.h` that makes a class and finds its ancestors.
namespace seamlint::python_api {
namespace {

using Lineage = std::vector<const Class*>;

const Class& outside_class(std::string_view name, Loader& loader);

void fill_standard(ClassDraft& draft, const StandardClass& standard, Loader& loader) {
  Class& type = *draft.type;
  type.is_structural = standard.is_structural;
  draft.enforces_abstract = standard.is_abstract;
  for (const std::string_view ancestor : standard.ancestors)
    type.ancestors.push_back(&outside_class(ancestor, loader));
  if (type.name != "object") type.ancestors.push_back(&outside_class("object", loader));
  for (const std::string_view entry : standard.members) {
    Variable& item = loader.opaque(entry.substr(0, entry.find_first_of("*!")), {});
    item.is_abstract = entry.ends_with('*');
    if (entry.ends_with('!')) item.literal = "None";
    add_member(draft.on_class, draft, item, loader.store);
  }
}

/// The stand-in for a base that is not in the package. The name must outlive the model.
const Class& outside_class(std::string_view name, Loader& loader) {
  if (const auto known = loader.outside_classes.find(name); known != loader.outside_classes.end())
    return *known->second;
  Class& type = loader.store.make<Class>(name);
  loader.outside_classes.emplace(name, &type);
  ClassDraft& draft = loader.add_draft(type);
  const StandardClass* standard = standard_class(name);
  const bool is_standard =
      contains(name, ".") ? python::is_standard_module(before(name, ".")) : standard != nullptr;
  type.origin = is_standard ? Class::Origin::standard : Class::Origin::outside;
  type.is_readable = standard != nullptr;
  if (standard != nullptr) fill_standard(draft, *standard, loader);
  return type;
}

const Class& base_named(const Expression& written, const Scope& scope, Loader& loader) {
  const Expression& expression = written.kind == Expression::Kind::subscript ? written.parts[0] : written;
  const Item* item = loader.resolve(expression, scope);
  if (const auto* alias = as<Variable>(item)) item = alias->target;
  if (expression.kind == Expression::Kind::call) item = read_class_call(expression, {}, scope, loader);
  if (const auto* type = as<Class>(item)) return *type;
  if (as<Outside>(item) != nullptr) return outside_class(item->name, loader);

  Class& computed = loader.store.make<Class>(loader.store.keep(expression.canonical()), written.span);
  computed.origin = Class::Origin::computed;
  computed.is_readable = false;
  loader.add_draft(computed);
  return computed;
}

/// Python's C3 order. Where the bases allow none, the first that is left goes next.
Lineage linearize(const Lineage& bases, const Class& object) {
  std::vector<Lineage> lists;
  for (const Class* base : bases) {
    lists.push_back(base->ancestors);
    lists.back().insert(lists.back().begin(), base);
  }
  if (bases.size() > 1) lists.push_back(bases);
  const auto is_in_a_tail = [&](const Class* type) {
    return std::ranges::any_of(lists, [&](const Lineage& list) {
      return std::find(list.begin() + 1, list.end(), type) != list.end();
    });
  };
  Lineage order;
  while (!lists.empty()) {
    const auto free =
        std::find_if(lists.begin(), lists.end(), [&](const Lineage& list) { return !is_in_a_tail(list[0]); });
    const Class* next = (free == lists.end() ? lists[0] : *free)[0];
    if (next != &object) order.push_back(next);
    for (Lineage& list : lists) std::erase(list, next);
    std::erase_if(lists, [](const Lineage& list) { return list.empty(); });
  }
  order.push_back(&object);
  return order;
}

void derive(ClassDraft& draft, Lineage bases, Loader& loader) {
  Class& type = *draft.type;
  for (const Class*& base : bases) {
    if (base->name == "typing.Protocol") type.form = Class::Form::protocol;
    if (base->name == "typing.TypedDict" || base->form == Class::Form::typed_dict)
      type.form = Class::Form::typed_dict;
    if (base->derives_from("enum.Enum")) type.form = Class::Form::enumeration;
    if (is_model_base(*base)) type.form = Class::Form::model;
    if (base->name == "typing.NamedTuple" || base->name == "collections.namedtuple") {
      type.form = Class::Form::named_tuple;
      base = &outside_class("tuple", loader);
    }
    draft.enforces_abstract = draft.enforces_abstract || loader.draft_of(*base).enforces_abstract;
    if (type.metaclass == nullptr) type.metaclass = base->metaclass;
  }
  type.is_structural = type.form == Class::Form::protocol;
  // Ordering the ancestors, and later pairing them, sets each against each other.
  std::size_t listed = bases.size();
  for (const Class* base : bases) listed += base->ancestors.size();
  loader.sources.spend(listed * listed * bases.size(), type.span);
  type.ancestors = linearize(bases, outside_class("object", loader));
  type.bases = std::move(bases);
}

}  // namespace

const Class* read_class(const Definition& definition, const Scope& scope, Loader& loader) {
  const auto& written = *definition.as<python::ClassDefinition>();
  Class& type = loader.store.make<Class>(definition.name, written.header);
  ClassDraft& draft = loader.add_draft(type);
  draft.definition = &written;
  draft.outer = &scope;
  Scope& body = loader.sources.read_class(written, scope, definition.runs_on);
  draft.scopes.push_back(&body);
  for (const Definition* twin :
       scope.twin != nullptr && !scope.is_stub ? scope.twin->in_force(definition.name) : Definitions()) {
    if (twin->kind != definition.kind || body.twin != nullptr) continue;
    Scope& stub = loader.sources.read_class(*twin->as<python::ClassDefinition>(), *scope.twin, twin->runs_on);
    stub.twin = &body;
    body.twin = &stub;
    draft.scopes.push_back(&stub);
  }

  Lineage bases;
  for (const Expression& argument : written.arguments) {
    if (argument.is(Expression::Kind::keyword, "metaclass")) {
      type.metaclass = &base_named(argument.parts[0], scope, loader);
      draft.enforces_abstract = type.metaclass->derives_from("abc.ABCMeta");
    } else if (argument.kind != Expression::Kind::keyword) {
      bases.push_back(&base_named(argument, scope, loader));
    }
  }
  derive(draft, std::move(bases), loader);
  return &type;
}

const Class* read_class_call(const Expression& call, std::string_view name, const Scope& scope,
                             Loader& loader) {
  const std::string_view maker = loader.outside_name(call.parts[0], scope);
  const bool is_record =
      is_one_of(maker, {"collections.namedtuple", "typing.NamedTuple", "typing.TypedDict"});
  if (!is_record && !is_standard_subclass(maker, "enum.Enum")) return nullptr;
  Class& type = loader.store.make<Class>(name, call.span);
  ClassDraft& draft = loader.add_draft(type);
  draft.call = &call;
  draft.outer = &scope;
  Lineage bases = {&outside_class(maker, loader)};
  if (const Expression* mixin = is_record ? nullptr : call.keyword("type"))
    bases.insert(bases.begin(), &base_named(*mixin, scope, loader));
  derive(draft, std::move(bases), loader);
  return &type;
}

}  // namespace seamlint::python_api
