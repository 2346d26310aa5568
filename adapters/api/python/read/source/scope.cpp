#include "adapters/api/python/read/source/scope.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint::python_api {
namespace {

using DefinitionKind = Definition::Kind;
using python::Statement;

/// Each binding of a name, and each use, looks at its whole history. So a longer one loses its older half.
constexpr std::size_t max_history = 2'000;

bool is_call_of(const Expression& expression, std::initializer_list<std::string_view> names) {
  return expression.kind == Expression::Kind::call && expression.parts[0].kind == Expression::Kind::name &&
         is_one_of(expression.parts[0].text, names);
}

bool is_own_namespace(const Expression& expression) {
  return is_call_of(expression, {"globals", "locals", "vars"}) && expression.parts.size() == 1;
}

bool is_module_entry(const Expression& expression) {
  return expression.kind == Expression::Kind::subscript &&
         expression.parts[0].dotted_name().ends_with("sys.modules");
}

/// Whether evaluating the expression may bind names in the scope that it is written in.
bool reaches_own_namespace(const Expression& expression) {
  const auto& parts = expression.parts;
  if (is_call_of(expression, {"globals", "exec"})) return true;
  if (is_module_entry(expression)) return parts[1].is(Expression::Kind::name, "__name__");
  const bool is_read =
      expression.kind == Expression::Kind::attribute || expression.kind == Expression::Kind::subscript;
  if (is_read && is_own_namespace(parts[0])) return is_one_of(expression.text, {"update", "setdefault"});
  if (expression.is(Expression::Kind::operation, "in") ||
      expression.is(Expression::Kind::operation, "not in"))
    return false;
  return std::ranges::any_of(parts, reaches_own_namespace);
}

/// Whether it is `TYPE_CHECKING`, is its negation, or is neither.
Truth tests_type_checking(const Expression& test) {
  if (test.is(Expression::Kind::operation, "not")) return negate(tests_type_checking(test.parts[0]));
  if (test.is(Expression::Kind::operation, "and")) {
    const auto holds = [](const Expression& part) { return tests_type_checking(part) == Truth::yes; };
    return holds(test.parts[0]) || holds(test.parts[1]) ? Truth::yes : Truth::unknown;
  }
  const bool is_named = test.kind == Expression::Kind::name || test.kind == Expression::Kind::attribute;
  return is_named && (test.text.ends_with("TYPE_CHECKING") || test.text == "MYPY") ? Truth::yes
                                                                                   : Truth::unknown;
}

class ScopeReader {
 public:
  /// What is known about the arm that a statement is in.
  struct Place {
    Pythons pythons = 0;
    /// A binding replaces those from this offset on; earlier ones may still be what runs.
    std::uint32_t arm_start = 0;
    bool is_conditional = false;
    bool is_typing_only = false;
  };

  ScopeReader(Scope& scope, const std::function<Outcomes(const Expression&)>& outcomes_of)
      : scope_(scope), outcomes_of_(outcomes_of) {}

  void read(const python::Block& block, Place place) {
    if (place.pythons == 0) return;
    for (const Statement& statement : block) read(statement, place);
  }

 private:
  void read(const Statement& statement, Place place) {
    if (const auto* import = statement.as<python::Import>()) {
      read_import(statement, *import, place);
    } else if (const auto* assignment = statement.as<python::Assignment>()) {
      read_assignment(statement, *assignment, place);
    } else if (const auto* function = statement.as<python::FunctionDefinition>()) {
      add({DefinitionKind::function, function->name.text(), function->header, &statement}, function->header,
          place);
      if (scope_.parent == nullptr) read_globals(*function, place);
    } else if (const auto* type = statement.as<python::ClassDefinition>()) {
      add({DefinitionKind::class_type, type->name.text(), type->header, &statement}, type->header, place);
    } else if (const auto* compound = statement.as<python::Compound>()) {
      read_compound(*compound, place);
    } else {
      read_simple(*statement.as<python::Simple>(), place);
    }
  }

  void add(Definition definition, Span statement, Place place) {
    offset_ = std::max(offset_, statement.end);
    definition.from = statement.end;
    definition.runs_on = definition.lasts_on = place.pythons;
    definition.is_conditional = place.is_conditional;
    definition.is_typing_only = place.is_typing_only;
    const auto [entry, is_new] = scope_.definitions.try_emplace(definition.name);
    if (is_new) scope_.names.push_back(definition.name);
    if (definition.kind != DefinitionKind::change && definition.kind != DefinitionKind::declaration) {
      unbind(entry->second, statement.end, place);
    }
    entry->second.push_back(definition);
  }

  static void unbind(std::vector<Definition>& earlier, std::uint32_t offset, Place place) {
    if (earlier.size() >= max_history) earlier.erase(earlier.begin(), earlier.end() - max_history / 2);
    for (Definition& definition : earlier) {
      if (definition.from <= place.arm_start || definition.is_typing_only != place.is_typing_only) continue;
      definition.lasts_on &= ~place.pythons;
      if (definition.lasts_on == 0) definition.until = std::min(definition.until, offset);
    }
  }

  void read_import(const Statement& statement, const python::Import& import, Place place) {
    if (import.names.empty()) {
      const std::string_view name = import.alias.empty() ? import.top_level() : import.alias;
      add({DefinitionKind::import, name, import.span, &statement}, import.span, place);
    }
    for (const python::ImportedName& imported : import.names) {
      const std::string& name = imported.alias.empty() ? imported.name : imported.alias;
      if (name != "*") {
        add({DefinitionKind::import, name, imported.span, &statement, nullptr, &imported}, imported.span,
            place);
      } else if (!place.is_typing_only) {
        scope_.stars.push_back({&import, place.pythons});
      }
    }
  }

  void read_assignment(const Statement& statement, const python::Assignment& assignment, Place place) {
    using enum python::Assignment::Kind;
    const bool is_plain = assignment.kind == plain || assignment.kind == alias;
    Definition model{.kind = DefinitionKind::assignment, .span = assignment.span, .statement = &statement};
    if (!is_plain) model.kind = DefinitionKind::change;
    if (!assignment.value && !scope_.is_stub) model.kind = DefinitionKind::declaration;
    const bool has_value = assignment.value && assignment.kind != changes;
    for (const Expression& target : assignment.targets) {
      if (!target.is(Expression::Kind::name, "__all__")) note_effects(assignment.value, place);
      note_store(target);
      assign(target, has_value ? &assignment.value : nullptr, model, place);
    }
  }

  void assign(const Expression& target, const Expression* value, Definition model, Place place) {
    if (target.is_sequence() || target.kind == Expression::Kind::starred) {
      const bool lines_up = value != nullptr && value->is_sequence() &&
                            value->parts.size() == target.parts.size() && !target.has_starred() &&
                            !value->has_starred();
      for (std::size_t index = 0; index < target.parts.size(); ++index) {
        assign(target.parts[index], lines_up ? &value->parts[index] : nullptr, model, place);
      }
    } else if (target.kind == Expression::Kind::name) {
      model.name = target.text;
      model.value = value;
      add(model, model.span, place);
    } else if (target.kind == Expression::Kind::subscript && target.parts[0].kind == Expression::Kind::name) {
      add({DefinitionKind::change, target.parts[0].text, model.span}, model.span, place);
    }
  }

  void note_store(const Expression& target) {
    if (target.kind == Expression::Kind::subscript && is_own_namespace(target.parts[0]))
      scope_.is_dynamic = true;
    if (is_module_entry(target)) scope_.writes_sys_modules = true;
    if (reaches_own_namespace(target)) scope_.is_dynamic = true;
  }

  /// What an expression does to the scope beside giving a value.
  void note_effects(const Expression& expression, Place place) {
    if (reaches_own_namespace(expression)) scope_.is_dynamic = true;
    python::for_each_part(expression, [&](const Expression& part) {
      if (part.is(Expression::Kind::operation, ":=")) {
        add({DefinitionKind::scratch, part.parts[0].text, part.span}, part.span, place);
      }
    });
  }

  void read_simple(const python::Simple& simple, Place place) {
    for (const Expression& value : simple.values) {
      note_effects(value, place);
      if (simple.kind == python::Simple::Kind::deletes) {
        python::for_each_target(value, [&](const Expression& target) { read_deletion(target, place); });
      } else if (value.kind == Expression::Kind::call && value.parts[0].kind == Expression::Kind::attribute) {
        const Expression& object = value.parts[0].parts[0];
        if (object.dotted_name() == "sys.modules") scope_.writes_sys_modules = true;
        if (object.kind != Expression::Kind::name) continue;
        add({DefinitionKind::change, object.text, value.span, nullptr, &value}, value.span, place);
      }
    }
  }

  void read_deletion(const Expression& target, Place place) {
    if (target.kind != Expression::Kind::name) return assign(target, nullptr, {.span = target.span}, place);
    const auto found = scope_.definitions.find(target.text);
    if (found != scope_.definitions.end()) unbind(found->second, target.span.end, place);
  }

  /// A function may bind names of its module whenever it is called.
  void read_globals(const python::FunctionDefinition& function, Place place) {
    if (is_one_of(function.name.text(), {"__getattr__", "__dir__"})) return;
    python::for_each_statement(function.body, [&](const Statement& statement) {
      if (const auto* assignment = statement.as<python::Assignment>()) {
        for (const Expression& target : assignment->targets) {
          if (target.kind == Expression::Kind::subscript && is_call_of(target.parts[0], {"globals"}))
            scope_.is_dynamic = true;
        }
        if (is_call_of(assignment->value, {"globals"})) scope_.is_dynamic = true;
      } else if (const auto* simple = statement.as<python::Simple>()) {
        for (const Expression& value : simple->values) {
          if (simple->kind == python::Simple::Kind::global) {
            add({DefinitionKind::scratch, value.text, value.span}, value.span, alternative(place));
          } else if (value.span.text().starts_with("globals().")) {
            scope_.is_dynamic = true;
          }
        }
      }
    });
  }

  Place alternative(Place place) const { return {place.pythons, offset_, true, place.is_typing_only}; }

  void read_compound(const python::Compound& compound, Place place) {
    if (compound.kind == python::Compound::Kind::branch) return read_branches(compound, place);
    for (const python::Arm& arm : compound.arms) {
      const bool is_certain =
          compound.kind == python::Compound::Kind::with || arm.role == python::Arm::Role::cleanup;
      const Place inner = is_certain ? place : alternative(place);
      for (const Expression& target : arm.targets) assign(target, nullptr, {.span = target.span}, inner);
      read(arm.body, inner);
    }
  }

  void read_branches(const python::Compound& compound, Place rest) {
    for (const python::Arm& arm : compound.arms) {
      Place inner = rest.is_conditional ? alternative(rest) : rest;
      const Truth type_checking = tests_type_checking(arm.test);
      if (type_checking == Truth::yes) {
        inner.is_typing_only = !scope_.is_stub;
      } else if (type_checking == Truth::no) {
        rest.is_typing_only = !scope_.is_stub;
      } else if (arm.test) {
        note_effects(arm.test, rest);
        const Outcomes outcomes = outcomes_of_(arm.test);
        if ((outcomes.holds & outcomes.fails & rest.pythons) != 0) inner = rest = alternative(rest);
        inner.pythons &= outcomes.holds;
        rest.pythons &= outcomes.fails;
      }
      read(arm.body, inner);
    }
  }

  Scope& scope_;
  const std::function<Outcomes(const Expression&)>& outcomes_of_;
  /// The end of the last statement that bound a name.
  std::uint32_t offset_ = 0;
};

Definitions bindings_at(std::span<const Definition> history, std::uint32_t offset, bool is_typing_only) {
  Definitions found;
  for (const Definition& definition : history) {
    const bool binds =
        definition.kind != DefinitionKind::change && definition.kind != DefinitionKind::declaration;
    if (binds && definition.is_typing_only == is_typing_only && definition.from <= offset &&
        offset < definition.until) {
      found.push_back(&definition);
    }
  }
  return found;
}

}  // namespace

void Scope::read(const python::Block& block, Pythons runs_on,
                 const std::function<Outcomes(const Expression&)>& outcomes_of) {
  body = &block;
  pythons = runs_on;
  ScopeReader(*this, outcomes_of).read(block, {.pythons = pythons});
}

std::span<const Definition> Scope::history(std::string_view name) const {
  const auto found = definitions.find(name);
  return found == definitions.end() ? std::span<const Definition>() : found->second;
}

Definitions Scope::in_force(std::string_view name, std::uint32_t offset) const {
  return bindings_at(history(name), offset, false);
}

Definitions Scope::under_type_checking(std::string_view name) const {
  return bindings_at(history(name), scope_end, true);
}

bool Scope::is_changed(std::string_view name) const {
  const auto all = history(name);
  return std::ranges::any_of(
      all, [](const Definition& definition) { return definition.kind == DefinitionKind::change; });
}

}  // namespace seamlint::python_api
