#include "engine/plan/constants.h"

#include "base/lists.h"
#include "base/text.h"
#include "engine/language/lexer.h"
#include "engine/language/parser.h"

namespace seamlint::engine {

void reject_unused(const Variables& given, std::span<const CheckedQuery> queries) {
  std::vector<std::string_view> names;
  for (const CheckedQuery& query : queries) {
    for (const Variable& variable : query.variables) names.push_back(variable.name);
  }
  for (const auto& [name, value] : given) {
    if (has_item(names, name)) continue;
    reject(queries.front().scopes[1].edge.span.source->whole(),
           fmt::format("there is no variable `{}` to set", name), did_you_mean(name, names));
  }
}

Constants::Constants(const Graph& graph, const CheckedQuery& query, const Variables& given, Arena& arena)
    : graph_(graph), arena_(arena) {
  for (const Variable& variable : query.variables) {
    auto& [value, enumeration] = variables_[variable.name] = {read(variable, given)};
    if (variable.declaration == nullptr) continue;
    const TypeRef type = variable.declaration->type;
    enumeration = graph.schema().find_enum(type);
    fit(value, {graph.schema().value_type(type), enumeration}, variable.name, variable.span);
  }
}

syntax::Literal Constants::read(const Variable& variable, const Variables& given) {
  const auto found = given.find(variable.name);
  if (found == given.end()) {
    if (variable.declaration != nullptr && variable.declaration->default_value) {
      return *variable.declaration->default_value;
    }
    reject(variable.span, fmt::format("`${}` has no value", variable.name),
           fmt::format("pass one, or declare a default: `query (${}: Type = value)`", variable.name));
  }
  if (auto literal = try_parse_literal(sources_.emplace_back("", found->second))) return *std::move(literal);
  reject(variable.span, fmt::format("`${}` cannot be `{}`", variable.name, found->second),
         "give a JSON number, string, boolean, list or null");
}

Value Constants::fit(const syntax::Literal& literal, LiteralType wanted, std::string_view variable,
                     Span use) const {
  if (const auto value = fit_literal(literal, wanted, &graph_, arena_)) return *value;
  if (const Type* enumeration = wanted.enumeration) {
    if (const syntax::Literal* stray = find_stray_value(literal, *enumeration)) {
      // A value from the settings or the command line has no place of its own.
      reject(stray->span.path().empty() && !variable.empty() ? use : stray->span,
             fmt::format("`{}` is no `{}`", stray->text, enumeration->name),
             help_for_stray_value(*stray, *enumeration));
    }
  }
  const TypeRef type = wanted.type;
  const std::string_view written = literal.span.text();
  const bool lacks_quotes = !is_one_of(type.name, {"Int", "Float", "Boolean"}) && !contains(written, "\"") &&
                            literal.kind != syntax::Literal::Kind::null;
  reject(use,
         variable.empty() ? fmt::format("`{}` is no `{}`", written, type.text())
                          : fmt::format("`${}` is `{}`, which is no `{}`", variable, written, type.text()),
         lacks_quotes ? "a string needs double quotes" : "");
}

Value Constants::value_of(const Operand& operand) const {
  if (operand.kind == Operand::Kind::none) return {};
  LiteralType wanted{operand.type, operand.enumeration, operand.is_short};
  if (operand.kind == Operand::Kind::literal) return fit(*operand.literal, wanted, {}, operand.span);
  // A variable that is declared with an enum may be compared with any string.
  const auto& [value, enumeration] = variables_.at(operand.name);
  if (wanted.enumeration == nullptr) wanted.enumeration = enumeration;
  return fit(value, wanted, operand.name, operand.span);
}

}  // namespace seamlint::engine
