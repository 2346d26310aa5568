#include "engine/schema/print.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "engine/language/lexer.h"
#include "engine/language/operator_types.h"

namespace seamlint::engine {
namespace {

std::string print_description(const std::string& text, std::string_view indent) {
  if (text.empty()) return {};
  if (!contains(text, "\n")) return fmt::format("{}{}\n", indent, json_quote(text));
  const std::string escaped = replace_all(text, R"(""")", R"(\""")");
  std::string block = fmt::format("{}\"\"\"\n", indent);
  for (const std::string_view line : split_lines(escaped)) {
    block += fmt::format("{}{}\n", line.empty() ? "" : indent, line);
  }
  return block + fmt::format("{}\"\"\"\n", indent);
}

std::string print_parameters(std::span<const syntax::Parameter> parameters) {
  if (parameters.empty()) return {};
  const bool on_own_lines =
      std::ranges::any_of(parameters, [](const syntax::Parameter& one) { return !one.description.empty(); });
  std::vector<std::string> pieces;
  for (const syntax::Parameter& parameter : parameters) {
    std::string piece = on_own_lines ? print_description(parameter.description, "    ") + "    " : "";
    piece += fmt::format("{}: {}", parameter.name.text, parameter.type.text());
    if (parameter.default_value) piece += fmt::format(" = {}", parameter.default_value->span.text());
    pieces.push_back(std::move(piece));
  }
  return on_own_lines ? fmt::format("(\n{}\n  )", join(pieces, "\n"))
                      : fmt::format("({})", join(pieces, ", "));
}

std::string print_enum(const Type& type) {
  std::string out = fmt::format("enum {} {{\n", type.name);
  for (const auto& [word, text, description] : type.values) {
    out += print_description(string_content(description), "  ");
    out += text == to_lower(word.text) ? fmt::format("  {}\n", word.text)
                                       : fmt::format("  {} @text(is: {})\n", word.text, json_quote(text));
  }
  return out + "}\n";
}

std::string print_definition(const Type& type, std::string_view more_fields) {
  std::string out = print_description(type.description(), "");
  if (type.kind == Type::Kind::scalar) return out + fmt::format("scalar {}\n", type.name);
  if (type.kind == Type::Kind::enumeration) return out + print_enum(type);

  out += fmt::format("{} {}", type.kind == Type::Kind::object ? "type" : "interface", type.name);
  for (const syntax::Name& name : type.interfaces) {
    out += fmt::format(" {} {}", &name == type.interfaces.data() ? "implements" : "&", name.text);
  }
  out += " {\n";
  for (const Field& field : type.fields) {
    out += print_description(field.description(), "  ");
    out += fmt::format("  {}{}: {}\n", field.name, print_parameters(field.parameters), field.type.text());
  }
  return out + fmt::format("{}}}\n", more_fields);
}

std::string implicit_fields(const Type& type) {
  std::string fields;
  const auto add = [&](std::string_view name, std::string_view rest, std::string_view description) {
    if (type.find_field(name) == nullptr)
      fields += fmt::format("  \"{}\"\n  {}{}!\n", description, name, rest);
  };
  const std::string to_itself = fmt::format(": {}", type.name);
  add("self", to_itself, "This vertex.");
  add("any_of", to_itself, "Holds if one of the conditions inside does.");
  add("all_of", to_itself, "Makes one condition of several.");
  add("not", to_itself, "Holds if the conditions inside do not all hold.");
  add("compute", "(value: String!): AnyValue", "A value worked out from properties, tags and variables.");
  add("_id", ": ID", "This vertex's identity, to tag and compare.");
  return fields;
}

/// Its arguments are the operators, and the graph adds to those.
std::string where_directive(const Graph& graph) {
  return fmt::format(
      "\"Keeps a row if the property or count compares so with each value, `\\\"%tag\\\"` or `$variable`.\"\n"
      "directive @where(\n  {}: AnyValue\n) repeatable on FIELD\n",
      join(where_operators(graph), ": AnyValue\n  "));
}

}  // namespace

std::string print_type(const Type& type) { return print_definition(type, ""); }

std::string print_schema(const Graph& graph) {
  const Schema& schema = graph.schema();
  std::string out = fmt::format("schema {{\n  query: {}\n}}\n\n{}\n{}", schema.root().name,
                                where_directive(graph), embedded_text("engine/schema/directives.graphql"));
  for (const Type& type : schema.types()) {
    out += "\n" + print_definition(type, &type == &schema.root() ? "" : implicit_fields(type));
  }
  return out;
}

}  // namespace seamlint::engine
