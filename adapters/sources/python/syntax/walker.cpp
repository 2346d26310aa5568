#include "adapters/sources/python/syntax/walker.h"

#include "base/text.h"

namespace seamlint::python {
namespace {

using BoundNameVisitor = std::function<void(const BoundName&)>;

void visit_imported(const Import& import, const BoundNameVisitor& visit) {
  constexpr auto kind = Binding::Kind::import;
  if (import.names.empty()) {
    const std::string_view module = import.alias.empty() ? import.top_level() : import.module;
    visit({import.alias.empty() ? module : import.alias, import.span, kind, nullptr, module});
  }
  for (const ImportedName& name : import.names) {
    if (name.name != "*")
      visit({name.alias.empty() ? name.name : name.alias, name.span, kind, nullptr, name.path});
  }
}

void visit_targets(const std::vector<Expression>& targets, Binding::Kind kind, const Expression* value,
                   const BoundNameVisitor& visit) {
  for (const Expression& target : targets) {
    for_each_target(target, [&](const Expression& leaf) {
      if (leaf.kind == Expression::Kind::name)
        visit({leaf.text, leaf.span, kind, &leaf == &target ? value : nullptr});
    });
  }
}

}  // namespace

void for_each_bound_name(const Statement& statement, const BoundNameVisitor& visit) {
  if (const auto* import = statement.as<Import>()) {
    visit_imported(*import, visit);
  } else if (const auto* function = statement.as<FunctionDefinition>()) {
    visit({function->name.text(), function->name, Binding::Kind::function});
  } else if (const auto* type = statement.as<ClassDefinition>()) {
    visit({type->name.text(), type->name, Binding::Kind::class_definition});
  } else if (const auto* compound = statement.as<Compound>()) {
    for (const Arm& arm : compound->arms) visit_targets(arm.targets, Binding::Kind::other, nullptr, visit);
  } else if (const auto* assignment = statement.as<Assignment>();
             assignment != nullptr && assignment->value) {
    const Expression* value = assignment->kind == Assignment::Kind::plain ? &assignment->value : nullptr;
    visit_targets(assignment->targets, Binding::Kind::assignment, value, visit);
  }
}

void Walker::walk(const Block& module) { walk_scope(module, {}, {}); }

std::string Walker::qualified(const Expression& expression) const {
  std::string name = expression.dotted_name();
  const std::string_view head = before(name, ".");
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    const auto found = scope->find(head);
    if (found == scope->end()) continue;
    if (!found->second.empty()) name.replace(0, head.size(), found->second);
    break;
  }
  return name;
}

void Walker::walk_scope(const Block& body, const std::vector<Parameter>& parameters, Context context) {
  if (body.empty()) return;
  auto& names = scopes_.emplace_back();
  for (const Parameter& parameter : parameters) names.emplace(parameter.name, "");
  // A name that is both imported and assigned is an import with a fallback.
  const BoundNameVisitor declare = [&](const BoundName& bound) {
    std::string_view& imported = names[bound.name];
    if (imported.empty()) imported = bound.imported;
  };
  for_each_statement(body, [&](const Statement& statement) { for_each_bound_name(statement, declare); });
  for (const Statement& statement : body) walk_statement(statement, context);
  scopes_.pop_back();
}

void Walker::walk_statement(const Statement& statement, Context context) {
  visit(statement, context);
  if (const auto* simple = statement.as<Simple>()) {
    walk_all(simple->values, context);
  } else if (const auto* assignment = statement.as<Assignment>()) {
    walk_all(assignment->targets, context);
    walk_expression(assignment->value, context);
  } else if (const auto* function = statement.as<FunctionDefinition>()) {
    walk_function(*function, context);
  } else if (const auto* compound = statement.as<Compound>()) {
    walk_compound(*compound, context);
  } else if (const auto* type = statement.as<ClassDefinition>()) {
    walk_all(type->decorators, context);
    walk_all(type->arguments, context);
    if (context.scope == Scope::module) context.scope = Scope::class_body;
    walk_scope(type->body, {}, context);
  }
}

void Walker::walk_function(const FunctionDefinition& function, Context context) {
  walk_all(function.decorators, context);
  for (const Parameter& parameter : function.parameters) walk_expression(*parameter.default_value, context);
  enter(function, context);
  context.scope = Scope::function;
  walk_scope(function.body, function.parameters, context);
  leave();
}

void Walker::walk_compound(const Compound& compound, Context context) {
  walk_expression(compound.subject, context);
  for (const Arm& arm : compound.arms) {
    // The first test of an `if` runs whatever its outcome.
    walk_expression(arm.test, context);
    if (compound.kind == Compound::Kind::attempt) {
      context.in_try = true;
    } else if (compound.kind == Compound::Kind::branch || compound.kind == Compound::Kind::match) {
      context.in_if = true;
    } else {
      context.in_block = true;
      // `with suppress(KeyError)` is a `try` by another name.
      const bool is_call = arm.test.kind == Expression::Kind::call;
      if (is_call && qualified(arm.test.parts[0]) == "contextlib.suppress") context.in_try = true;
    }
    for (const Statement& statement : arm.body) walk_statement(statement, context);
  }
}

void Walker::walk_all(const std::vector<Expression>& expressions, Context context) {
  for (const Expression& expression : expressions) walk_expression(expression, context);
}

void Walker::walk_expression(const Expression& expression, Context context) {
  if (!expression) return;
  visit(expression, context);
  using enum Expression::Kind;
  const bool short_circuits = expression.is(operation, "and") || expression.is(operation, "or");
  for (std::size_t index = 0; index < expression.parts.size(); ++index) {
    Context inner = context;
    if (expression.kind == conditional ? index != 1 : short_circuits && index == 1) inner.in_if = true;
    if (expression.kind == lambda && index + 1 == expression.parts.size()) inner.scope = Scope::function;
    walk_expression(expression.parts[index], inner);
  }
}

}  // namespace seamlint::python
