#include "engine/schema/print.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/json_writer.h"
#include "base/text.h"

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

std::string print_definition(const Type& type, std::string_view more_fields) {
  std::string out = print_description(type.description(), "");
  if (type.kind == Type::Kind::scalar) return out + fmt::format("scalar {}\n", type.name);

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
  if (type.find_field("self") == nullptr) {
    fields += fmt::format("  \"This vertex, to group conditions.\"\n  self: {}!\n", type.name);
  }
  if (type.find_field("_id") == nullptr)
    fields += "  \"This vertex's identity, to tag and compare.\"\n  _id: ID!\n";
  return fields;
}

}  // namespace

std::string print_type(const Type& type) { return print_definition(type, ""); }

std::string print_schema(const Schema& schema) {
  std::string out = fmt::format("schema {{\n  query: {}\n}}\n\n{}", schema.root().name,
                                embedded_text("engine/schema/directives.graphql"));
  for (const Type& type : schema.types()) {
    out += "\n" + print_definition(type, &type == &schema.root() ? "" : implicit_fields(type));
  }
  return out;
}

}  // namespace seamlint::engine
