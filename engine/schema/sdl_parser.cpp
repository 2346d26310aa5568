#include "engine/schema/sdl_parser.h"

#include "base/text.h"
#include "engine/language/directives.h"
#include "engine/language/token_reader.h"

namespace seamlint::engine {
namespace {

Field read_field_definition(TokenReader& reader) {
  Field field{.description_token = reader.read_description()};
  const syntax::Name name = reader.read_name("a field");
  field.name = name.text;
  field.span = name.span;
  field.parameters = reader.read_parameters();
  reader.expect(":");
  field.type = reader.read_type();
  reader.read_directives();
  return field;
}

EnumValue read_enum_value(TokenReader& reader) {
  const Span description = reader.read_description();
  const syntax::Name word = reader.read_name("a value of the enum");
  EnumValue value{word, to_lower(word.text), description};
  for (const syntax::Directive& directive : reader.read_directives()) {
    if (directive.name.text != "text") continue;
    value.text = NamedArguments(directive, {"is"}).require("is", syntax::Literal::Kind::string).text;
  }
  return value;
}

Type read_type_definition(TokenReader& reader, Span description) {
  Type type{.description_token = description};
  if (reader.take_if("interface")) {
    type.kind = Type::Kind::interface;
  } else if (reader.take_if("scalar")) {
    type.kind = Type::Kind::scalar;
  } else if (reader.take_if("enum")) {
    type.kind = Type::Kind::enumeration;
  } else if (!reader.take_if("type")) {
    reader.unexpected("`type`, `interface`, `scalar`, `enum`, `extend`, `directive` or `schema`");
  }
  const syntax::Name name = reader.read_name("the type's name");
  type.name = name.text;
  type.span = name.span;
  if (reader.take_if("implements")) {
    reader.take_if("&");
    do {
      type.interfaces.push_back(reader.read_name("an interface"));
    } while (reader.take_if("&"));
  }
  reader.read_directives();
  if (type.kind != Type::Kind::scalar && reader.at("{")) {
    const Token opener = reader.take();
    while (!reader.closes(opener)) {
      if (type.kind == Type::Kind::enumeration) {
        type.values.push_back(read_enum_value(reader));
      } else {
        type.fields.push_back(read_field_definition(reader));
      }
    }
  }
  return type;
}

/// The language fixes its directives, so a schema's definitions of them say nothing.
void skip_directive_definition(TokenReader& reader) {
  reader.expect("@");
  reader.read_name();
  reader.read_parameters();
  reader.take_if("repeatable");
  reader.expect("on");
  reader.take_if("|");
  do {
    reader.read_name("a directive location");
  } while (reader.take_if("|"));
}

syntax::Name read_schema_block(TokenReader& reader) {
  reader.expect("{");
  reader.expect("query");
  reader.expect(":");
  const syntax::Name root = reader.read_name("the root type");
  reader.expect("}");
  return root;
}

}  // namespace

void parse_sdl(const Source& source, SchemaDefinitions& definitions) {
  TokenReader reader(source);
  while (!reader.at_end()) {
    const Span description = reader.read_description();
    if (reader.take_if("directive")) {
      skip_directive_definition(reader);
    } else if (reader.at("schema")) {
      const Span keyword = reader.take().span;
      if (definitions.root) reject(keyword, "there is already a `schema` block");
      definitions.root = read_schema_block(reader);
    } else if (reader.take_if("extend")) {
      definitions.extensions.push_back(read_type_definition(reader, description));
    } else {
      definitions.types.push_back(read_type_definition(reader, description));
    }
  }
}

}  // namespace seamlint::engine
