#include "adapters/api/python/graph/items.h"

#include <algorithm>
#include <array>

#include "adapters/api/python/model/api.h"
#include "adapters/api/python/read/source/bodies.h"
#include "adapters/api/python/types/types.h"
#include "adapters/api/python/witness/examples.h"
#include "base/text.h"
#include "base/unless_empty.h"

namespace seamlint::python_api {
namespace {

using engine::Arguments;
using engine::Bindings;
using engine::Neighbors;
using engine::TypeBinder;

/// Reads a field of a kind of item. The schema gives the field to that kind alone.
template <class T, class Field>
auto field_of(Field T::* field) {
  return [field](const Item& item) -> const Field& { return static_cast<const T&>(item).*field; };
}

const Class& class_of(const Item& item) { return static_cast<const Class&>(item); }
const Namespace& namespace_of(const Item& item) { return static_cast<const Namespace&>(item); }

std::string_view kind_name(const Item& item) {
  if (const auto* function = item.as<Function>())
    return function->receiver == Function::Receiver::none ? "function" : "method";
  if (const auto* variable = item.as<Variable>())
    return variable->role == Variable::Role::plain ? "attribute" : name_of(variable->role);
  if (item.kind == Item::Kind::outside) return "re-export";
  return item.kind == Item::Kind::module     ? "module"
         : item.kind == Item::Kind::property ? "property"
                                             : "class";
}

using Names = std::vector<std::string_view>;

Names base_names(const Item& type) {
  Names names;
  for (const Class* base : class_of(type).bases) {
    if (!base->name.starts_with("typing.") && !is_one_of(base->name, {"object", "abc.ABC"}))
      names.push_back(base->name);
  }
  return names;
}

Names required_names(const Item& type) {
  const auto& members = class_of(type).required_members;
  Names names(members.size());
  std::transform(members.begin(), members.end(), names.begin(),
                 [](const Member* member) { return member->name; });
  return names;
}

Names required_keys(const Item& type) {
  Names names;
  for (const Member* member : class_of(type).members) {
    const auto* key = member->item->as<Variable>();
    if (key != nullptr && key->is_required) names.push_back(member->name);
  }
  return names;
}

const Signature* only_signature(const Function* function) {
  return function != nullptr && function->calls.signatures.size() == 1 ? function->calls.signatures.data()
                                                                       : nullptr;
}

void add_names(const Namespace& scope, Neighbors& out) {
  if (!scope.is_complete()) out.mark_incomplete();
  if (const auto path = out.known("path")) {
    out.add(scope.find(after_last(path->as_string(), ".")));
  } else {
    out.add(scope.members);
  }
}

void bind_classes(TypeBinder<Item>& item) {
  item.property("form", field_of(&Class::form))
      .property("is_frozen", field_of(&Class::is_frozen))
      .property("has_slots", field_of(&Class::has_slots))
      .property("tuple_fields", field_of(&Class::tuple_fields))
      .property("tuple_length", [](const Item& type) { return class_of(type).tuple_fields.size(); })
      .property("base_names", base_names)
      .property("required_names", required_names)
      .property("required_keys", required_keys)
      .edge("required_member", field_of(&Class::required_members))
      .edge("constructor", [](const Item& type) -> const Item* { return class_of(type).constructor; })
      .property("has_initializer", field_of(&Class::has_initializer))
      .edge("metaclass_call", [](const Item& type) -> const Item* { return class_of(type).metaclass_call; })
      .edge("taken_by", field_of(&Class::taken_by));
}

void bind_items(Bindings& bindings) {
  auto item = bindings.types<Item>({"PythonApiModule", "PythonApiClass", "PythonApiFunction",
                                    "PythonApiProperty", "PythonApiVariable", "PythonApiOutside"},
                                   &Item::kind);
  item.located(&Item::span)
      .property("name", &Item::name)
      .property("path", [](const Item& self) { return unless_empty(self.path); })
      .property("kind", kind_name)
      .property("kind_text", kind_name)
      .property("decorators", &Item::decorators)
      .property("type", [](const Item& self) { return type_of(self.annotation); })
      .property("is_class", &Item::is_class)
      .property("is_callable", &Item::is_callable)
      .property("is_writable", &Item::is_writable)
      .property("is_deprecated", &Item::is_deprecated)
      .property("is_final", &Item::is_final)
      .property("is_abstract", &Item::is_abstract)
      .edge("member",
            [](const Item& self, const Arguments&, Neighbors& out) { add_names(namespace_of(self), out); })
      .property("role", field_of(&Variable::role))
      .property("literal", field_of(&Variable::literal))
      .property("is_none",
                [](const Item& self) { return self.as<Variable>()->literal == Fact<std::string>("None"); })
      .property("is_automatic", field_of(&Variable::is_automatic))
      .property("is_argument", field_of(&Variable::is_argument))
      .property("is_required", field_of(&Variable::is_required))
      .property("is_on_class", field_of(&Variable::is_on_class))
      .property("receiver", field_of(&Function::receiver))
      .property("body",
                [](const Item& self) {
                  const Function* code = self.as<Function>()->runtime;
                  return body_at(code != nullptr ? code->span : self.span);
                })
      .property("result", field_of(&Function::result))
      .property("code", [](const Item& self) { return unless_empty(self.as<Function>()->body_text()); })
      .property("calls", field_of(&Function::calls))
      .edge("overload", [](const Item& self) -> const auto& { return self.as<Function>()->calls.signatures; })
      .edge("signature", [](const Item& self) { return only_signature(self.as<Function>()); });
  bind_classes(item);

  bindings.type<Member>("PythonApiName")
      .located(&Member::span)
      .property("name", &Member::name)
      .property("path", path_of)
      .property("owner_path", [](const Member& member) { return unless_empty(member.owner->path); })
      .property("owner_name", [](const Member& member) { return member.owner->name; })
      .property("is_public", &Member::is_public)
      .property("is_listed", &Member::is_listed)
      .property("is_deprecated", &Member::is_deprecated)
      .property("missing_on", [](const Member& member) { return python_names(~member.pythons); })
      .property("missing_range", [](const Member& member) { return describe_pythons(~member.pythons); })
      .edge("item", &Member::item);
}

std::string_view parameter_kind_name(const Parameter& parameter) {
  constexpr std::array<std::string_view, 5> names = {"positional-only", "positional-or-keyword",
                                                     "var-positional", "keyword-only", "var-keyword"};
  return names[static_cast<std::size_t>(parameter.kind)];
}

Names parameter_names(const Signature& signature) {
  Names names;
  for (const Parameter& parameter : signature.parameters) {
    if (!parameter.is_variadic()) names.push_back(parameter.name);
  }
  return names;
}

Names parameter_kinds(const Signature& signature) {
  Names kinds(signature.parameters.size());
  std::transform(signature.parameters.begin(), signature.parameters.end(), kinds.begin(),
                 parameter_kind_name);
  return kinds;
}

std::vector<std::string> return_classes(const Signature& signature) {
  const Type type = type_of(signature.returns).value_or(Type());
  std::vector<std::string> names(type.choices.size());
  std::transform(type.choices.begin(), type.choices.end(), names.begin(),
                 [](const Type::Choice& choice) { return choice.name; });
  return names;
}

void bind_signatures(Bindings& bindings) {
  bindings.scalar<Calls>("PythonCalls");
  bindings.scalar<Type>("PythonType");
  bindings.filter_operator<Calls, Calls>("accepts", &Calls::accepts);
  bindings.filter_operator<Type, Type>("accepts", &Type::accepts);
  bindings.type<Signature>("PythonApiSignature")
      .located(&Signature::span)
      .property("names", parameter_names)
      .property("kinds", parameter_kinds)
      .property("returns", [](const Signature& signature) { return type_of(signature.returns); })
      .property("return_classes", return_classes)
      .edge("parameter", &Signature::parameters);
  bindings.type<Parameter>("PythonApiParameter")
      .located(&Parameter::span)
      .property("name", &Parameter::name)
      .property("kind", parameter_kind_name)
      .property("position", &Parameter::position)
      .property("is_variadic", &Parameter::is_variadic)
      .property("is_private", &Parameter::is_private)
      .property("is_required", &Parameter::is_required)
      .property("default", &Parameter::default_value)
      .property("type", [](const Parameter& parameter) { return type_of(parameter.annotation); });
}

template <class T>
Fact<const T*> unless_in_doubt(const Pair& pair, const T* found) {
  return pair.doubt.empty() ? Fact<const T*>(found) : unknown;
}

struct ParameterPair {
  const Parameter* baseline = nullptr;
  const Parameter* current = nullptr;
};

std::vector<ParameterPair> pair_parameters(const Pair& pair) {
  const Signature* baseline = only_signature(pair.baseline.callee);
  const Signature* current = only_signature(pair.current.callee);
  if (baseline == nullptr || current == nullptr) return {};
  std::vector<ParameterPair> pairs;
  for (const Parameter& before : baseline->parameters) {
    const auto now = std::ranges::find(current->parameters, before.name, &Parameter::name);
    if (now != current->parameters.end()) pairs.push_back({&before, &*now});
  }
  return pairs;
}

void bind_pairs(Bindings& bindings) {
  bindings.type<Pair>("PythonApiPair")
      .property("path", &Pair::path)
      .property("module", &Pair::module)
      .property("local_path", &Pair::local_path)
      .property("name", [](const Pair& pair) { return after_last(pair.path, "."); })
      .property("doubt", [](const Pair& pair) { return unless_empty(pair.doubt); })
      .property("example_import", example_import)
      .property("example_use", example_use)
      .property("example_instance", example_instance)
      .property("example_arguments", example_arguments)
      .edge("baseline", [](const Pair& pair) { return pair.baseline.item; })
      .edge("current", [](const Pair& pair) { return unless_in_doubt(pair, pair.current.item); })
      .edge("baseline_name", [](const Pair& pair) { return pair.baseline.name; })
      .edge("current_name", [](const Pair& pair) { return unless_in_doubt(pair, pair.current.name); })
      .edge("baseline_callee", [](const Pair& pair) -> const Item* { return pair.baseline.callee; })
      .edge("current_callee", [](const Pair& pair) -> const Item* { return pair.current.callee; })
      .edge("current_scope", [](const Pair& pair) -> const Item* { return pair.current_scope; })
      .edge("owner", &Pair::owner)
      .edge("ancestor", &Pair::ancestors)
      .edge("base", &Pair::bases)
      .edge("contest", &Pair::contests)
      .edge("parameter", pair_parameters)
      .edge("rejected_call", rejected_call);
  bindings.type<ParameterPair>("PythonApiParameterPair")
      .property("name", [](const ParameterPair& pair) { return pair.baseline->name; })
      .edge("baseline", &ParameterPair::baseline)
      .edge("current", &ParameterPair::current);
  bindings.type<Contest>("PythonApiContest")
      .edge("baseline", &Contest::baseline)
      .edge("current", &Contest::current);
  bindings.type<Ancestor>("PythonApiAncestor")
      .property("path", &Ancestor::path)
      .property("origin", [](const Ancestor& ancestor) { return ancestor.type->origin; })
      .property("example_import",
                [](const Ancestor& ancestor) {
                  return fmt::format("import {}", ancestor.module.empty() ? "builtins" : ancestor.module);
                })
      .property("in_baseline", [](const Ancestor& ancestor) { return ancestor.in_baseline == Truth::yes; })
      .property("in_current", [](const Ancestor& ancestor) { return ancestor.in_current == Truth::yes; })
      .property("is_certain", [](const Ancestor& ancestor) {
        return ancestor.in_baseline != Truth::unknown && ancestor.in_current != Truth::unknown;
      });
  bindings.type<RejectedCall>("PythonApiCall")
      .property("text", &RejectedCall::text)
      .property("check", &RejectedCall::check);
}

}  // namespace

void bind_api_items(Bindings& bindings) {
  bind_items(bindings);
  bind_signatures(bindings);
  bind_pairs(bindings);
}

}  // namespace seamlint::python_api
