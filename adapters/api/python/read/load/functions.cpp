#include "adapters/api/python/read/load/functions.h"

#include <algorithm>

#include "adapters/api/python/read/load/values.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

using Receiver = Function::Receiver;
using Result = Function::Result;
using python::FunctionDefinition;

/// These leave a function's calls and results as they are.
bool is_known_wrapper(std::string_view name) {
  return is_one_of(name, {"functools.cache", "functools.lru_cache", "functools.singledispatch",
                          "functools.singledispatchmethod", "functools.wraps", "typing.overload",
                          "typing.override", "typing.no_type_check", "typing.dataclass_transform",
                          "typing.type_check_only", "reprlib.recursive_repr", "atexit.register"});
}

bool has_decorator(const Definition& definition, std::string_view name) {
  const auto* function = definition.as<FunctionDefinition>();
  return function != nullptr && std::ranges::any_of(function->decorators, [&](const Expression& decorator) {
           return decorator.text == name;
         });
}

bool has_yield(const python::Block& body) {
  bool found = false;
  const auto look_in = [&](const Expression& expression) {
    python::for_each_part(
        expression, [&](const Expression& part) { found = found || part.kind == Expression::Kind::yield; });
  };
  python::for_each_statement(body, [&](const python::Statement& statement) {
    if (const auto* assignment = statement.as<python::Assignment>()) look_in(assignment->value);
    if (const auto* simple = statement.as<python::Simple>())
      std::for_each(simple->values.begin(), simple->values.end(), look_in);
    if (const auto* compound = statement.as<python::Compound>()) look_in(compound->arms[0].test);
  });
  return found;
}

Fact<Result> result_of(const FunctionDefinition& function) {
  const bool yields = has_yield(function.body);
  const std::string_view declared = function.returns ? before(function.returns->span.text(), "[") : "";
  if (yields) return function.is_async ? Result::async_generator : Result::generator;
  const bool is_async_iterator = contains(declared, "AsyncIter") || contains(declared, "AsyncGenerator");
  const bool is_awaitable = contains(declared, "Coroutine") || contains(declared, "Awaitable") ||
                            contains(declared, "Future") || declared.ends_with("Task");
  // An abstract async generator is often written without its `yield`.
  if (is_async_iterator || (is_awaitable && !function.is_async)) return unknown;
  return function.is_async ? Result::coroutine : Result::value;
}

void drop_receiver(Signature& signature) {
  auto& parameters = signature.parameters;
  if (!parameters.empty() && parameters[0].kind <= Parameter::Kind::either)
    parameters.erase(parameters.begin());
}

/// Adds the parameters to a signature that has none yet.
Signature with_parameters(Signature signature, std::span<const python::Parameter> parameters,
                          const Definition& definition, Receiver receiver, const Scope& scope,
                          Loader& loader) {
  const bool is_operator = receiver != Receiver::none && is_operator_name(definition.name);
  signature.pythons = definition.runs_on;
  signature.parameters.reserve(parameters.size());
  for (const python::Parameter& written : parameters) {
    Parameter& parameter =
        signature.parameters.emplace_back(Parameter{written.span, written.name, written.kind});
    parameter.is_required = !written.default_value && !parameter.is_variadic();
    if (written.default_value) parameter.default_value = loader.literal_of(*written.default_value, scope);
    parameter.annotation = loader.annotation(*written.annotation, scope);
    if (parameter.kind == Parameter::Kind::either &&
        (is_operator || (written.name.starts_with("__") && !is_dunder(written.name)))) {
      for (Parameter& earlier : signature.parameters) earlier.kind = Parameter::Kind::positional_only;
    }
  }
  if (receiver == Receiver::instance || receiver == Receiver::class_object) drop_receiver(signature);
  signature.arrange();
  return signature;
}

Signature signature_of(const Definition& definition, Receiver receiver, const Scope& scope, Loader& loader) {
  const auto& function = *definition.as<FunctionDefinition>();
  return with_parameters({.span = function.header, .returns = loader.annotation(*function.returns, scope)},
                         function.parameters, definition, receiver, scope, loader);
}

/// The implementation's signature, or where there is none those of the overloads.
Calls calls_of_definition(const Definition& definition, Receiver receiver, const Scope& scope,
                          Loader& loader) {
  if (!has_decorator(definition, "overload")) return {{signature_of(definition, receiver, scope, loader)}};
  Calls calls;
  for (const Definition& overload : scope.history(definition.name)) {
    if (has_decorator(overload, "overload"))
      calls.signatures.push_back(signature_of(overload, receiver, scope, loader));
  }
  return calls;
}

/// What a function's decorators make of it.
struct Decoration {
  enum class Form : std::uint8_t { function, property, cached, descriptor };

  Form form = Form::function;
  bool is_context_manager = false;
};

Decoration decorate(Function& function, const FunctionDefinition& written, const Scope& scope,
                    Loader& loader) {
  Decoration decoration;
  for (const Expression& expression : written.decorators) {
    const Decorator decorator(expression, scope, loader);
    const std::string_view name = without_prefix(decorator.outside_name, "abc.abstract");
    function.is_abstract = function.is_abstract || name != decorator.outside_name;
    const bool is_accessor = expression.kind == Expression::Kind::attribute &&
                             is_one_of(expression.text, {"setter", "getter", "deleter"});
    if (name == "staticmethod" || name == "classmethod") {
      function.receiver = name == "staticmethod" ? Receiver::static_call : Receiver::class_object;
    } else if (name == "property" || is_accessor) {
      decoration.form = Decoration::Form::property;
    } else if (decorator.name.ends_with("cached_property")) {
      decoration.form = Decoration::Form::cached;
    } else if (is_one_of(name, {"contextlib.contextmanager", "contextlib.asynccontextmanager"})) {
      decoration.is_context_manager = true;
    } else if (!decorator.mark(function) && name != "method" && !is_known_wrapper(name)) {
      if (contains(to_lower(decorator.name), "property") && scope.parent != nullptr)
        decoration.form = Decoration::Form::descriptor;
      function.decorators.push_back(decorator.description());
    }
  }
  return decoration;
}

bool is_setter_or_deleter(const Definition& definition) {
  return has_decorator(definition, "setter") || has_decorator(definition, "deleter");
}

/// A property is written as a getter, and then further accessors of the same name.
const Item* read_accessor(const Definition& accessor, const Scope& scope, Loader& loader) {
  const Definition* getter = nullptr;
  bool has_setter = false;
  for (const Definition& definition : scope.history(accessor.name)) {
    if (definition.from > accessor.from || definition.kind != Definition::Kind::function) continue;
    has_setter = has_setter || has_decorator(definition, "setter");
    if (!is_setter_or_deleter(definition)) getter = &definition;
  }
  const Property* read = getter != nullptr ? as<Property>(read_function(*getter, scope, loader)) : nullptr;
  Property& property =
      read != nullptr ? loader.store.copy(*read) : loader.store.make<Property>(accessor.name, accessor.span);
  if (has_setter) property.is_writable = Truth::yes;
  return &property;
}

const Item* as_property(const Function& getter, Annotation type, Decoration::Form form, Store& store) {
  Property& property = store.make<Property>(getter.name, getter.span);
  property.annotation = type;
  property.decorators = getter.decorators;
  property.is_deprecated = getter.is_deprecated;
  property.is_final = getter.is_final;
  property.is_abstract = getter.is_abstract;
  if (form != Decoration::Form::descriptor) property.is_writable = truth(form == Decoration::Form::cached);
  return &property;
}

bool is_deprecation_category(const Item* category) {
  const auto* type = as<Class>(category);
  const std::initializer_list<std::string_view> names = {"DeprecationWarning", "PendingDeprecationWarning",
                                                         "FutureWarning"};
  return category != nullptr && std::ranges::any_of(names, [&](std::string_view name) {
           return type != nullptr ? type->derives_from(name) : category->name == name;
         });
}

}  // namespace

Decorator::Decorator(const Expression& expression, const Scope& scope, Loader& loader) : written(expression) {
  const Expression& callee = expression.kind == Expression::Kind::call ? expression.parts[0] : expression;
  const Item* item = loader.resolve(callee, scope);
  if (as<Outside>(item) != nullptr) outside_name = item->name;
  name = item != nullptr ? after_last(item->name, ".") : callee.text;
}

std::string Decorator::description() const {
  if (written.kind != Expression::Kind::call) return name.empty() ? written.canonical() : std::string(name);
  return std::string(name) + written.canonical().substr(written.parts[0].canonical().size());
}

bool Decorator::mark(Item& item) const {
  item.is_final = item.is_final || name == "final";
  item.is_deprecated = item.is_deprecated || name == "deprecated";
  return name == "final" || is_one_of(outside_name, {"warnings.deprecated", "typing.deprecated"});
}

const Item* read_function(const Definition& definition, const Scope& scope, Loader& loader) {
  if (is_setter_or_deleter(definition)) return read_accessor(definition, scope, loader);
  const auto& written = *definition.as<FunctionDefinition>();
  Function function;
  function.name = definition.name;
  function.span = written.header;
  function.is_from_stub = scope.is_stub;
  if (scope.parent != nullptr) function.receiver = Receiver::instance;
  const Decoration decoration = decorate(function, written, scope, loader);
  if (is_one_of(function.name, {"__new__", "__init_subclass__", "__class_getitem__"}))
    function.receiver = Receiver::class_object;
  function.is_deprecated = function.is_deprecated || warns_of_deprecation(written.body, scope, loader);
  if (decoration.form != Decoration::Form::function) {
    return as_property(function, loader.annotation(*written.returns, scope), decoration.form, loader.store);
  }
  function.result = result_of(written);
  if (decoration.is_context_manager)
    function.result = written.is_async ? Result::async_context_manager : Result::context_manager;
  Function& kept = loader.store.copy(function);
  kept.calls = calls_of_definition(definition, function.receiver, scope, loader);
  return &kept;
}

const Function* read_lambda(const Definition& definition, const Scope& scope, Loader& loader) {
  Function function;
  function.name = definition.name;
  function.span = definition.span;
  if (scope.parent != nullptr) function.receiver = Receiver::instance;
  // Any other body may hand on a coroutine or a generator.
  function.result = is_plain_data(definition.value->parts.back()) ? Fact<Result>(Result::value) : unknown;
  Function& kept = loader.store.copy(function);
  kept.calls = {{with_parameters({.span = definition.span}, definition.as<python::Assignment>()->parameters,
                                 definition, function.receiver, scope, loader)}};
  return &kept;
}

const Function* united(std::span<const std::pair<const Function*, Pythons>> arms, Store& store) {
  Function& all = store.copy(*arms[0].first);
  all.calls = {};
  all.runtime = nullptr;
  for (const auto& [arm, pythons] : arms) {
    if (arm->result != all.result) all.result = unknown;
    all.is_deprecated = all.is_deprecated && arm->is_deprecated;
    for (Signature signature : arm->calls.signatures) {
      signature.pythons &= pythons;
      all.calls.signatures.push_back(std::move(signature));
    }
  }
  return &all;
}

const Function* as_method(const Function& function, Receiver receiver, Store& store) {
  Function& method = store.copy(function);
  method.receiver = receiver;
  method.runtime = nullptr;
  if (receiver == Receiver::static_call) return &method;
  for (Signature& signature : method.calls.signatures) {
    drop_receiver(signature);
    signature.arrange();
  }
  return &method;
}

bool is_operator_name(std::string_view name) {
  return is_dunder(name) && !is_one_of(name, {"__init__", "__new__", "__call__"});
}

const Function* as_operator(const Function& method, Store& store) {
  Function& function = store.copy(method);
  for (Signature& signature : function.calls.signatures) {
    for (Parameter& parameter : signature.parameters) {
      if (parameter.kind == Parameter::Kind::either) parameter.kind = Parameter::Kind::positional_only;
    }
  }
  return &function;
}

const Item* with_stub(const Item& code, const Item& stub, Store& store) {
  const auto* declared = stub.as<Function>();
  const auto* defined = code.as<Function>();
  if (declared != nullptr && defined != nullptr && declared->is_from_stub && declared->runtime == nullptr &&
      declared != defined) {
    Function& merged = store.copy(*defined);
    merged.span = declared->span;
    merged.calls = declared->calls;
    merged.is_deprecated = merged.is_deprecated || declared->is_deprecated;
    merged.is_from_stub = true;
    merged.runtime = defined->runtime != nullptr ? defined->runtime : defined;
    return &merged;
  }
  const bool is_opaque = code.is_callable == Truth::unknown && code.is_class == Truth::unknown;
  return is_opaque && stub.kind != Item::Kind::variable ? &stub : &code;
}

bool warns_of_deprecation(const python::Block& block, const Scope& scope, Loader& loader) {
  for (const python::Statement& statement : block) {
    // What follows a possible `return` is conditional.
    if (const auto* compound = statement.as<python::Compound>()) {
      bool may_return = false;
      for (const python::Arm& arm : compound->arms) {
        python::for_each_statement(arm.body, [&](const python::Statement& inner) {
          const auto* simple = inner.as<python::Simple>();
          may_return = may_return || (simple != nullptr && simple->kind == python::Simple::Kind::returns);
        });
      }
      if (may_return) return false;
    }
    const auto* simple = statement.as<python::Simple>();
    if (simple == nullptr || simple->values.empty()) continue;
    const Expression& call = simple->values[0];
    if (call.kind != Expression::Kind::call || call.parts[0].text != "warn") continue;
    const Expression* category = call.argument(1) != nullptr ? call.argument(1) : call.keyword("category");
    if (category == nullptr) category = call.argument(0);
    if (category != nullptr && category->kind == Expression::Kind::call) category = category->parts.data();
    if (category != nullptr && is_deprecation_category(loader.resolve(*category, scope, scope_end)))
      return true;
  }
  return false;
}

}  // namespace seamlint::python_api
