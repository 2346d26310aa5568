#include "adapters/api/python/read/source/sources.h"

#include <unordered_set>
#include <utility>

#include "adapters/api/python/read/source/version_guard.h"
#include "adapters/core/formats/likely_cause.h"
#include "adapters/sources/python/names.h"
#include "adapters/sources/python/resolve.h"
#include "base/lists.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::python_api {
namespace {

constexpr std::size_t base_steps = 300'000'000;
constexpr std::size_t steps_per_module = 50'000;
constexpr std::size_t steps_per_string = 50;

/// Counts one evaluation inside another. Past either limit nothing is known, so cycles end.
class Evaluation {
 public:
  Evaluation(int& depth, int& steps) : depth_(++depth), steps_(steps) {
    steps_ = depth_ == 1 ? 0 : steps_ + 1;
  }
  ~Evaluation() { --depth_; }
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;

  bool is_too_long() const { return depth_ > 200 || steps_ > 100'000; }

 private:
  int& depth_;
  int& steps_;
};

/// The scope in which a name written in `scope` is bound.
const Scope& binding_scope(std::string_view name, const Scope& scope) {
  return scope.parent != nullptr && scope.history(name).empty() ? *scope.parent : scope;
}

}  // namespace

std::string ModuleSource::target_of(const python::Import& import) const {
  const std::string_view package = is_package ? name : python::parent_name(name);
  return python::absolute_name(package, import.level, import.module).value_or("");
}

Sources::Sources(const std::vector<SourceFile>& files, Pythons pythons, const Outlines& outlines)
    : outlines_(outlines), pythons_(pythons) {
  for (const auto& [name, file] : files) {
    ModuleSource& module = add_module(name);
    const std::string_view suffix = extension(file->path());
    const File*& slot = suffix == ".py" ? module.code : suffix == ".pyi" ? module.stub : module.compiled;
    // A package hides a module of the same name.
    const bool is_package = file_name(file->path()).starts_with("__init__.");
    if (slot == nullptr || is_package) slot = file;
    module.is_package = module.is_package || is_package;
  }
}

ModuleSource& Sources::add_module(std::string_view name) {
  const auto [entry, is_new] = modules_.try_emplace(std::string(name));
  if (!is_new) return entry->second;
  name = entry->second.name = entry->first;
  if (contains(name, ".")) add_module(python::parent_name(name)).children.push_back(name);
  return entry->second;
}

const ModuleSource* Sources::open(std::string_view name) {
  const auto found = modules_.find(name);
  if (found == modules_.end()) return nullptr;
  ModuleSource& module = found->second;
  if (std::exchange(module.is_open, true)) return &module;
  Scope* code = nullptr;
  for (const File* file : {module.code, module.stub}) {
    if (file == nullptr) continue;
    const python::Syntax& syntax = outlines_.of(*file);
    if (syntax.problem || !file->is_readable()) {
      problems_.push_back(syntax.problem ? with_likely_cause(*syntax.problem)
                                         : Diagnostic{file->whole(), "could not be read"});
      module.is_broken = true;
      continue;
    }
    Scope& scope =
        scopes_.emplace_back(Scope{.module = &module, .twin = code, .is_stub = file == module.stub});
    if (code != nullptr) code->twin = &scope;
    code = &scope;
    module.scopes.push_back(&scope);
    read_scope(scope, syntax.body, pythons_);
  }
  return &module;
}

Scope& Sources::read_class(const python::ClassDefinition& definition, const Scope& outer, Pythons pythons) {
  const Scope* module_level = outer.parent != nullptr ? outer.parent : &outer;
  Scope& scope =
      scopes_.emplace_back(Scope{.module = outer.module, .parent = module_level, .is_stub = outer.is_stub});
  read_scope(scope, definition.body, pythons);
  return scope;
}

void Sources::spend(std::size_t steps, Span place) {
  spent_ += steps;
  const std::size_t max_steps = base_steps + steps_per_module * modules_.size();
  if (spent_ <= max_steps) return;
  throw Error(Diagnostic{place, fmt::format("the API takes more than {} steps to work out", max_steps),
                         "if it is no public module, list it in the setting `semver.exclude`"});
}

void Sources::read_scope(Scope& scope, const python::Block& body, Pythons pythons) {
  scope.read(body, pythons, [&](const Expression& test) { return outcomes_of(test, scope); });
}

const Scope* Sources::first_scope(std::string_view module) {
  const ModuleSource* source = open(module);
  return source == nullptr || source->scopes.empty() ? nullptr : source->scopes[0];
}

const Scope* Sources::module_scope(const Expression& expression, const Scope& scope) {
  const std::string dotted = expression.dotted_name();
  const std::string_view head = before(dotted, ".");
  const std::string rest = dotted.substr(head.size());
  const Definitions definitions = binding_scope(head, scope).in_force(head, expression.span.begin);
  // Importing a submodule in any way binds it in its package.
  if (definitions.empty()) return first_scope(fmt::format("{}.{}", scope.module->name, dotted));
  const auto* import = definitions.back()->as<python::Import>();
  if (import == nullptr) return nullptr;
  if (const python::ImportedName* imported = definitions.back()->imported) {
    return first_scope(fmt::format("{}.{}{}", scope.module->target_of(*import), imported->name, rest));
  }
  return first_scope(import->alias.empty() ? dotted : import->module + rest);
}

Sources::Value Sources::follow(Value value) {
  const Evaluation evaluation(depth_, steps_);
  const Expression& expression = *value.expression;
  std::string_view name = expression.text;
  std::uint32_t offset = scope_end;
  const Scope* scope = nullptr;
  if (expression.kind == Expression::Kind::attribute) scope = module_scope(expression.parts[0], *value.scope);
  if (expression.kind == Expression::Kind::name) {
    scope = &binding_scope(name, *value.scope);
    offset = expression.span.begin;
  }
  std::unordered_set<const Definition*> seen;
  while (scope != nullptr && !evaluation.is_too_long()) {
    const Definitions definitions = scope->in_force(name, offset);
    if (definitions.size() != 1 || !seen.insert(definitions[0]).second) break;
    const Definition& definition = *definitions[0];
    if (definition.value != nullptr) return follow({definition.value, scope});
    if (definition.imported == nullptr) break;
    name = definition.imported->name;
    offset = scope_end;
    scope = first_scope(scope->module->target_of(*definition.as<python::Import>()));
  }
  return value;
}

Outcomes Sources::outcomes_of(const Expression& test, const Scope& scope) {
  const Evaluation evaluation(depth_, steps_);
  if (evaluation.is_too_long()) return {};
  const auto [expression, home] = follow({&test, &scope});
  const auto& parts = expression->parts;
  if (expression->kind == Expression::Kind::constant && expression == &test)
    return test.text == "True" ? Outcomes{.fails = 0} : Outcomes{.holds = 0};
  if (expression->kind != Expression::Kind::operation) return {};
  if (expression->text == "not") {
    const Outcomes inner = outcomes_of(parts[0], *home);
    return {inner.fails, inner.holds};
  }
  if (parts.size() != 2) return {};
  if (expression->text == "and" || expression->text == "or") {
    const Outcomes left = outcomes_of(parts[0], *home);
    const Outcomes right = outcomes_of(parts[1], *home);
    if (expression->text == "and") return {left.holds & right.holds, left.fails | right.fails};
    return {left.holds | right.holds, left.fails & right.fails};
  }
  return compare_outcomes(*follow({parts.data(), home}).expression, expression->text,
                          *follow({&parts[1], home}).expression);
}

std::optional<Strings> Sources::strings_of(const Expression& expression, const Scope& scope) {
  using enum Expression::Kind;
  const Evaluation evaluation(depth_, steps_);
  if (evaluation.is_too_long()) return std::nullopt;
  const auto& parts = expression.parts;
  if (expression.kind == call) return strings_of_call(expression, scope);
  if (expression.kind == name) {
    const Scope& home = binding_scope(expression.text, scope);
    return strings_in(expression.text, home, expression.span.begin);
  }
  if (expression.kind == attribute) {
    const Scope* home = module_scope(parts[0], scope);
    return home != nullptr ? strings_in(expression.text, *home) : std::nullopt;
  }
  const bool is_union = (expression.is(operation, "+") || expression.is(operation, "|")) && parts.size() == 2;
  if (!is_union && !expression.is_sequence() && expression.kind != dict) return std::nullopt;
  Strings strings;
  for (const Expression& part : parts) {
    const Expression& item = part.kind == pair || part.kind == starred ? part.parts[0] : part;
    if (is_union || part.kind == starred) {
      if (!append(strings, strings_of(item, scope), item.span)) return std::nullopt;
    } else if (item.kind == string) {
      strings.push_back(item.text);
    } else {
      return std::nullopt;
    }
  }
  return strings;
}

std::optional<Strings> Sources::strings_of_call(const Expression& call, const Scope& scope) {
  const Expression& callee = call.parts[0];
  if (callee.kind == Expression::Kind::attribute && call.parts.size() == 1) {
    const Expression& object = callee.parts[0];
    if (callee.text == "split" && object.kind == Expression::Kind::string) return split_words(object.text);
    return is_one_of(callee.text, {"keys", "copy"}) ? strings_of(object, scope) : std::nullopt;
  }
  if (!is_one_of(callee.text, {"list", "tuple", "set", "frozenset", "sorted", "dict", "MappingProxyType"}))
    return std::nullopt;
  Strings strings;
  for (const Expression& argument : std::span(call.parts).subspan(1)) {
    if (argument.kind != Expression::Kind::keyword) {
      if (!append(strings, strings_of(argument, scope), argument.span)) return std::nullopt;
    } else if (callee.text == "dict") {
      strings.push_back(argument.text);
    }
  }
  return strings;
}

std::optional<Strings> Sources::strings_in(std::string_view name, const Scope& scope, std::uint32_t offset) {
  const Evaluation evaluation(depth_, steps_);
  if (evaluation.is_too_long() || scope.in_force(name, offset).empty()) return std::nullopt;
  Strings strings;
  for (const Definition& definition : scope.history(name)) {
    const bool is_in_force =
        definition.from <= offset && offset < definition.until && !definition.is_typing_only;
    if (is_in_force && !apply(definition, scope, strings)) return std::nullopt;
  }
  return strings;
}

bool Sources::append(Strings& strings, const std::optional<Strings>& more, Span place) {
  if (!more) return false;
  spend(more->size() * steps_per_string, place);
  add_all(strings, *more);
  return true;
}

/// Gives false if the definition cannot be evaluated. Every arm that may run adds its strings.
bool Sources::apply(const Definition& definition, const Scope& scope, Strings& strings) {
  if (definition.kind == Definition::Kind::declaration) return true;
  if (definition.imported != nullptr) {
    const Scope* home = first_scope(scope.module->target_of(*definition.as<python::Import>()));
    return home != nullptr && append(strings, strings_in(definition.imported->name, *home), definition.span);
  }
  if (definition.value == nullptr) return false;
  if (definition.statement != nullptr)
    return append(strings, strings_of(*definition.value, scope), definition.span);

  const std::string& method = definition.value->parts[0].text;
  const Expression* argument = definition.value->argument(method == "insert" ? 1 : 0);
  if (is_one_of(method, {"sort", "reverse"})) return true;
  if (argument == nullptr) return false;
  if (is_one_of(method, {"extend", "update"}))
    return append(strings, strings_of(*argument, scope), definition.span);
  if (argument->kind != Expression::Kind::string) return false;
  if (is_one_of(method, {"append", "insert", "add"})) {
    strings.push_back(argument->text);
    return true;
  }
  if (!definition.is_conditional && definition.runs_on == pythons_) std::erase(strings, argument->text);
  return method == "remove";
}

}  // namespace seamlint::python_api
