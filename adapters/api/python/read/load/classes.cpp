#include "adapters/api/python/read/load/classes.h"

#include <algorithm>
#include <iterator>

#include "adapters/api/python/read/load/functions.h"
#include "adapters/api/python/read/load/records.h"
#include "adapters/api/python/read/load/values.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

using Members = std::vector<const Member*>;

/// Special methods that no user's code relies on: hooks of the class's own life, and those of Python 2.
bool is_private_hook(std::string_view name) {
  return name.starts_with("__attrs_") || name.starts_with("__get_pydantic_") ||
         is_one_of(name,
                   {"__init__",       "__new__",           "__post_init__",   "__del__",      "__setstate__",
                    "__getnewargs__", "__getnewargs_ex__", "__getinitargs__", "__prepare__",  "__signature__",
                    "__new_member__", "__unicode__",       "__nonzero__",     "__cmp__",      "__div__",
                    "__rdiv__",       "__idiv__",          "__long__",        "__getslice__", "__setslice__",
                    "__delslice__"});
}

bool is_public_member(const Member& member) {
  if (!is_dunder(member.name)) return !member.name.starts_with('_');
  if (is_private_hook(member.name) || is_disabled(member)) return false;
  // A standard base is dropped along with its type arguments.
  return member.span ? member.item->kind == Item::Kind::function : member.name != "__class_getitem__";
}

class ClassCompleter {
 public:
  ClassCompleter(ClassDraft& draft, Loader& loader) : draft_(draft), type_(*draft.type), loader_(loader) {}

  void run() {
    lineage_ = {&draft_};
    for (const Class* ancestor : type_.ancestors) {
      lineage_.push_back(&loader_.draft_of(*ancestor));
      complete_class(loader_.draft_of(*ancestor), loader_);
    }
    for (const Scope* scope : draft_.scopes) read_body(*scope);
    read_generated_members(draft_, loader_);
    if (draft_.on_class.contains("__eq__") && !draft_.on_class.contains("__hash__") &&
        draft_.definition != nullptr) {
      disable_hash(draft_, draft_.on_class["__eq__"]->span, loader_);
    }
    inherit();
    if (type_.origin != Class::Origin::package) return;
    type_.has_initializer = has_initializer();
    type_.constructor = find_constructor();
    if (type_.constructor == nullptr) return;
    const auto* own = draft_.on_class.contains("__init__") ? draft_.on_class["__init__"] : nullptr;
    type_.is_deprecated = type_.is_deprecated || (own != nullptr && own->item->is_deprecated);
    if (!type_.decorators.empty()) {
      Function& decorated = loader_.store.copy(*type_.constructor);
      add_all(decorated.decorators, type_.decorators);
      decorated.runtime = nullptr;
      type_.constructor = &decorated;
    }
  }

 private:
  void read_body(const Scope& scope) {
    for (const std::string_view name : scope.names) {
      if (draft_.on_class.contains(name)) continue;
      Member bound = loader_.bound_in(draft_.scopes, name);
      if (bound.item == nullptr) {
        read_declaration(name, scope);
        continue;
      }
      bound.owner = &type_;
      const Definitions definitions = scope.in_force(name);
      const bool is_scratch = !definitions.empty() && definitions[0]->kind == Definition::Kind::scratch;
      bound.is_public = !is_scratch && is_public_member(bound);
      draft_.on_class.emplace(name, &loader_.store.keep(bound));
    }
    read_slots(scope);
    for (const Definition* definition : scope.in_force("__init__")) {
      if (const auto* init = definition->as<python::FunctionDefinition>()) read_init(*init, scope);
    }
    if (!scope.in_force("__getattr__").empty() && &scope == draft_.scopes[0]) read_getattr(scope);
    if (scope.is_dynamic) type_.doubt = "its body binds names at run time";
  }

  /// `name: int` says that instances have the attribute, but does not make them have it.
  void read_declaration(std::string_view name, const Scope& scope) {
    for (const Definition& definition : scope.history(name)) {
      if (definition.kind != Definition::Kind::declaration) continue;
      const Expression& annotation = *definition.as<python::Assignment>()->annotation;
      Variable& item = instance_attribute(name, definition.span, annotation, scope);
      if (has_qualifier(annotation, "ClassVar")) item.is_on_class = Truth::unknown;
      const bool is_field = type_.form == Class::Form::protocol || first_unreadable() != nullptr;
      add_member(draft_.on_instance, draft_, item, loader_.store).is_public &= is_field;
      return;
    }
  }

  Variable& instance_attribute(std::string_view name, Span span, const Expression& annotation,
                               const Scope& scope) {
    Variable& item = loader_.opaque(name, span);
    item.annotation = loader_.annotation(annotation, scope);
    item.is_on_class = Truth::no;
    item.is_writable = Truth::yes;
    if (is_plain_data_type(annotation)) item.is_callable = Truth::no;
    return item;
  }

  /// Adds an attribute that instances do have, or makes the declared one public.
  void add_instance_attribute(const Variable& item) {
    if (const auto declared = draft_.on_instance.find(item.name); declared != draft_.on_instance.end()) {
      declared->second->is_public = is_public_member(*declared->second);
    } else {
      add_member(draft_.on_instance, draft_, item, loader_.store);
    }
  }

  void read_slots(const Scope& scope) {
    const Definitions definitions = scope.in_force("__slots__");
    if (definitions.empty() || scope.is_stub) return;
    type_.has_slots = true;
    const Expression* value = definitions[0]->value;
    const bool is_single = value != nullptr && value->kind == Expression::Kind::string;
    const auto names = is_single ? Strings{value->text} : loader_.sources.strings_in("__slots__", scope);
    if (!names) type_.doubt = "its `__slots__` cannot be read";
    for (const std::string_view name : names.value_or(Strings())) {
      if (name == "__dict__") type_.has_slots = false;
      add_instance_attribute(instance_attribute(name, definitions[0]->span, {}, scope));
    }
  }

  void read_init(const python::FunctionDefinition& init, const Scope& scope) {
    if (init.parameters.empty()) return;
    python::for_each_statement(init.body, [&](const python::Statement& statement) {
      const auto* assignment = statement.as<python::Assignment>();
      if (assignment == nullptr || assignment->kind != python::Assignment::Kind::plain || !assignment->value)
        return;
      for (const Expression& target : assignment->targets) {
        python::for_each_target(target, [&](const Expression& leaf) {
          if (leaf.kind != Expression::Kind::attribute ||
              !leaf.parts[0].is(Expression::Kind::name, init.parameters[0].name))
            return;
          Variable& item = instance_attribute(leaf.text, assignment->span, *assignment->annotation, scope);
          if (&leaf == &target) note_initial_value(item, assignment->value, init);
          add_instance_attribute(item);
        });
      }
    });
  }

  static void note_initial_value(Variable& item, const Expression& value,
                                 const python::FunctionDefinition& init) {
    // `None` often stands in for a function that is set later.
    if (is_plain_data(value) && !value.is(Expression::Kind::constant, "None")) item.is_callable = Truth::no;
    for (const python::Parameter& parameter : init.parameters) {
      if (!value.is(Expression::Kind::name, parameter.name)) continue;
      item.is_argument = !contains(parameter.annotation->canonical(), "Callable");
      if (is_plain_data_type(*parameter.annotation)) item.is_callable = Truth::no;
    }
  }

  void read_getattr(const Scope& scope) {
    const SuppliedNames supplied = supplied_names(scope, loader_.sources);
    if (!supplied.complete) type_.doubt = "its `__getattr__` cannot be read";
    for (const SuppliedName& name : supplied) {
      if (draft_.on_instance.contains(name.name)) continue;
      const Variable& item = loader_.opaque(name.name, scope.in_force("__getattr__")[0]->span);
      add_member(draft_.on_instance, draft_, item, loader_.store).is_deprecated = name.warns;
    }
    // Python never asks `__getattr__` for itself, so it is no more than the names that it supplies.
    if (supplied.complete) draft_.on_class["__getattr__"]->is_public = false;
  }

  const Class* first_unreadable() const {
    const auto found = std::find_if(type_.ancestors.begin(), type_.ancestors.end(),
                                    [](const Class* ancestor) { return !ancestor->is_readable; });
    return found == type_.ancestors.end() ? nullptr : *found;
  }

  /// Adds the layer's members to the class's, unless it has their names already.
  void merge(const std::map<std::string_view, Member*>& layer, bool may_be_hidden) {
    if (layer.empty()) return;
    const std::size_t most = type_.members.size() + layer.size();
    loader_.sources.spend(most + layer.size() * sizeof(void*), type_.span);
    Members merged;
    merged.reserve(most);
    auto held = type_.members.begin();
    for (const auto& [name, member] : layer) {
      for (; held != type_.members.end() && (*held)->name < name; ++held) merged.push_back(*held);
      if ((held != type_.members.end() && (*held)->name == name) || (may_be_hidden && name == "__hash__"))
        continue;
      merged.push_back(member);
      if (!may_be_hidden && member->item->is_abstract && draft_.enforces_abstract)
        type_.required_members.push_back(member);
    }
    merged.insert(merged.end(), held, type_.members.end());
    type_.members = std::move(merged);
  }

  /// What a class object has comes first, since `self.name = value` goes through an inherited property.
  void inherit() {
    bool may_be_hidden = false;
    for (const ClassDraft* ancestor : lineage_) {
      const Class& base = *ancestor->type;
      may_be_hidden = may_be_hidden || !base.is_readable;
      merge(ancestor->on_class, may_be_hidden);
      if (type_.doubt.empty())
        type_.doubt = base.is_readable ? base.doubt : fmt::format("its base `{}` cannot be read", base.name);
      if (type_.tuple_fields.empty()) type_.tuple_fields = base.tuple_fields;
      if (base.form != Class::Form::plain && type_.form == Class::Form::plain)
        type_.is_frozen = either(type_.is_frozen, base.is_frozen);
    }
    for (const ClassDraft* ancestor : lineage_) merge(ancestor->on_instance, true);
    if (type_.form != Class::Form::protocol) return;
    type_.required_members.clear();
    std::copy_if(type_.members.begin(), type_.members.end(), std::back_inserter(type_.required_members),
                 [](const Member* member) {
                   if (!member->span) return member->item->is_abstract;
                   return !is_dunder(member->name) || member->is_public;
                 });
  }

  static const Function* own_function(const ClassDraft& draft, std::string_view name, bool& is_opaque) {
    const auto found = draft.on_class.find(name);
    if (found == draft.on_class.end()) return nullptr;
    const auto* function = found->second->item->as<Function>();
    is_opaque = is_opaque || function == nullptr;
    return function;
  }

  static bool takes_anything(const Function* function) {
    const auto& parameters = function->calls.signatures[0].parameters;
    return parameters.size() == 2 && parameters[0].is_variadic() && parameters[1].is_variadic();
  }

  /// Both `__new__` and `__init__` get the arguments. The nearer one decides, unless it takes anything.
  const Function* find_constructor() {
    const bool is_called = type_.form != Class::Form::protocol && type_.form != Class::Form::typed_dict &&
                           type_.form != Class::Form::enumeration;
    const Fact<const Function*> call = is_called ? metaclass_call() : unknown;
    if (!call.is_absent()) return type_.metaclass_call = call.value_or(nullptr);
    const Function* open_init = nullptr;
    const Function* open_new = nullptr;
    bool is_opaque = false;
    for (const ClassDraft* ancestor : lineage_) {
      const Class& base = *ancestor->type;
      const Function* init = open_init == nullptr ? own_function(*ancestor, "__init__", is_opaque) : nullptr;
      const Function* create = open_new == nullptr ? own_function(*ancestor, "__new__", is_opaque) : nullptr;
      if (is_opaque) return nullptr;
      if (init != nullptr && !takes_anything(init)) return init;
      if (create != nullptr && !takes_anything(create)) return create;
      if (init != nullptr) open_init = init;
      if (create != nullptr) open_new = create;
      if (open_init != nullptr) continue;
      // A decorator that is not known may generate one.
      if (!base.decorators.empty() || !base.is_readable) return nullptr;
      if (base.origin == Class::Origin::standard && !base.is_structural &&
          !loader_.draft_of(base).enforces_abstract && base.name != "typing.Generic") {
        return open_new != nullptr ? open_new : standard_constructor(base);
      }
    }
    return open_init;
  }

  /// Absent if the metaclass hands the arguments on as they are.
  Fact<const Function*> metaclass_call() const {
    const Class* metaclass = type_.metaclass;
    if (metaclass == nullptr) return std::nullopt;
    complete_class(loader_.draft_of(*metaclass), loader_);
    if (!metaclass->is_complete()) return unknown;
    const Member* member = metaclass->find("__call__");
    if (member == nullptr || !member->span) return std::nullopt;
    const auto* call = member->item->as<Function>();
    if (call == nullptr) return unknown;
    const auto& parameters = call->calls.signatures[0].parameters;
    if (std::ranges::none_of(parameters, &Parameter::is_variadic)) return call;
    if (!takes_anything(call)) return unknown;
    const std::string handed_on = fmt::format("__call__(*{}, **{})", parameters[0].name, parameters[1].name);
    const std::string rest = replace_all(call->body_text(), handed_on, "");
    const bool only_hands_on = contains(call->body_text(), handed_on) &&
                               !contains(rest, parameters[0].name) && !contains(rest, parameters[1].name);
    return only_hands_on ? Fact<const Function*>() : unknown;
  }

  Truth has_initializer() const {
    for (const ClassDraft* ancestor : lineage_) {
      const Class& base = *ancestor->type;
      if (base.origin == Class::Origin::package && ancestor->on_class.contains("__init__")) return Truth::yes;
      const bool is_plain = base.origin == Class::Origin::package
                                ? base.decorators.empty()
                                : is_one_of(base.name, {"object", "abc.ABC", "typing.Generic"});
      if (!is_plain) return Truth::unknown;
    }
    return Truth::no;
  }

  /// `object` takes nothing, and a plain exception any positional arguments. Others are not known.
  const Function* standard_constructor(const Class& base) {
    const bool is_exception = base.derives_from("BaseException") && !contains(base.name, ".") &&
                              !contains(base.name, "Unicode") && !contains(base.name, "Group");
    if (!is_exception && base.name != "object") return nullptr;
    const auto& bases = type_.bases;
    if (!bases.empty() && bases[0]->constructor != nullptr && bases[0]->constructor->name == base.name)
      return bases[0]->constructor;
    Function& constructor = loader_.store.make<Function>(base.name, type_.span);
    constructor.is_built_in = true;
    Signature& signature = constructor.calls.signatures.emplace_back(Signature{.span = type_.span});
    if (is_exception)
      signature.parameters.push_back({.name = "args", .kind = Parameter::Kind::var_positional});
    signature.arrange();
    return &constructor;
  }

  ClassDraft& draft_;
  Class& type_;
  Loader& loader_;
  /// The class and then its ancestors.
  std::vector<const ClassDraft*> lineage_;
};

}  // namespace

void complete_class(ClassDraft& draft, Loader& loader) {
  if (draft.is_complete) return;
  draft.is_complete = true;
  ClassCompleter(draft, loader).run();
}

Member& add_member(std::map<std::string_view, Member*>& layer, const ClassDraft& draft, const Item& item,
                   Store& store) {
  Member& member = store.keep({.name = item.name, .span = item.span, .item = &item, .owner = draft.type});
  member.is_public = is_public_member(member);
  return *(layer[item.name] = &member);
}

}  // namespace seamlint::python_api
