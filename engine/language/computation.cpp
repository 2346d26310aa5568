#include "engine/language/computation.h"

#include "base/text.h"
#include "engine/compute/expression_parser.h"
#include "engine/language/directives.h"
#include "engine/language/lexer.h"

namespace seamlint::engine {
namespace {

const Field& require_property(const Type& type, const syntax::Name& name) {
  const Field* field = type.find_field(name.text);
  if (field != nullptr && !field->is_edge) return *field;
  if (field != nullptr) {
    reject(name.span, fmt::format("`{}` is an edge, which has no value", name.text),
           "`@tag` a property inside it, and write `%tag` here");
  }
  const std::string nearest = did_you_mean(name.text, type.field_names());
  reject(name.span, fmt::format("`{}` has no property `{}`", type.name, name.text),
         nearest.empty() ? fmt::format("write `%{0}` for a tag, or `'{0}'` for a text", name.text) : nearest);
}

}  // namespace

Subject add_computation(const syntax::Selection& field, const Type& type, const Graph& graph,
                        References& references, CheckedQuery& query) {
  const syntax::Literal& text =
      NamedArguments(field.name, field.arguments, std::array{std::string_view("value")})
          .require("value", syntax::Literal::Kind::string);
  Computation& computation = *query.computations.emplace_back(std::make_unique<Computation>());
  computation.expression = parse_expression(text, graph, [&](const syntax::Name& name) {
    if (!is_word_char(name.text.front())) {
      computation.inputs.push_back({.operand = references.bind_input(name)});
      return computation.inputs.back().operand.type;
    }
    computation.inputs.push_back({.property = name.text});
    return graph.schema().value_type(require_property(type, name).type);
  });
  if (computation.expression.type.is("ID") && computation.inputs[0].property.empty()) {
    reject(text.span, "an identity can only be compared", "use the tag in `@where`");
  }
  return {.kind = Subject::Kind::computed,
          .name = text.text,
          .type = computation.expression.type,
          .computation = &computation};
}

}  // namespace seamlint::engine
