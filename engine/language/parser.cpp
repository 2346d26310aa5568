#include "engine/language/parser.h"

#include "base/error.h"
#include "base/text.h"
#include "engine/language/token_reader.h"

namespace seamlint::engine {
namespace {

std::vector<syntax::Selection> read_selections(TokenReader& reader);

syntax::Selection read_fragment_use(TokenReader& reader) {
  syntax::Selection selection{.kind = syntax::Selection::Kind::inline_fragment,
                              .name = {.span = reader.take().span}};
  if (reader.take_if("on")) {
    selection.name = reader.read_name("a type");
  } else if (reader.peek().kind == Token::Kind::name) {
    selection.kind = syntax::Selection::Kind::spread;
    selection.name = reader.read_name();
    if (reader.at("(")) {
      reject(reader.peek().span, "a fragment's arguments go in a directive",
             fmt::format("write `...{} @with(args: {{name: value}})`", selection.name.text));
    }
  }
  selection.directives = reader.read_directives();
  if (selection.kind != syntax::Selection::Kind::spread) selection.selections = read_selections(reader);
  return selection;
}

syntax::Selection read_selected_field(TokenReader& reader) {
  syntax::Selection selection{.name = reader.read_name("a field")};
  if (reader.take_if(":")) {
    selection.alias = selection.name.text;
    selection.name = reader.read_name("a field");
  }
  selection.arguments = reader.read_arguments();
  selection.directives = reader.read_directives();
  if (reader.at("{")) selection.selections = read_selections(reader);
  return selection;
}

std::vector<syntax::Selection> read_selections(TokenReader& reader) {
  const TokenReader::Nesting nesting(reader);
  const Token opener = reader.expect("{");
  if (reader.at("}")) reject(opener.span, "these braces are empty", "an edge with no fields needs no braces");
  std::vector<syntax::Selection> selections;
  while (!reader.closes(opener)) {
    selections.push_back(reader.at("...") ? read_fragment_use(reader) : read_selected_field(reader));
  }
  return selections;
}

syntax::Fragment read_fragment(TokenReader& reader, std::span<const syntax::Fragment> earlier) {
  const Span keyword = reader.take().span;
  syntax::Fragment fragment{.name = reader.read_name("the fragment's name"), .span = keyword};
  for (const syntax::Fragment& other : earlier) {
    if (other.name.text == fragment.name.text) {
      reject(fragment.name.span, fmt::format("the fragment `{}` is defined twice", fragment.name.text));
    }
  }
  if (reader.at("(")) {
    reject(reader.peek().span, "a fragment's parameters go in a directive",
           R"(write `fragment Name on Type @takes(required: ["name"]) {`)");
  }
  reader.expect("on");
  fragment.type = reader.read_name("a type");
  fragment.directives = reader.read_directives();
  fragment.selections = read_selections(reader);
  fragment.span.end = reader.taken_end();
  return fragment;
}

syntax::Operation read_operation(TokenReader& reader, Span description) {
  syntax::Operation operation{.description = string_content(description), .span = reader.peek().span};
  if (reader.take_if("query")) {
    if (reader.peek().kind == Token::Kind::name) reader.take();
    operation.variables = reader.read_parameters("$");
    operation.directives = reader.read_directives();
  } else if (!reader.at("{")) {
    reader.unexpected("`query`, `fragment` or `{`");
  }
  operation.selections = read_selections(reader);
  return operation;
}

}  // namespace

syntax::QueryDocument parse_query_document(const Source& source) {
  TokenReader reader(source);
  syntax::QueryDocument document;
  while (!reader.at_end()) {
    const Span description = reader.read_description();
    if (reader.at("fragment")) {
      document.fragments.push_back(read_fragment(reader, document.fragments));
    } else {
      document.operations.push_back(read_operation(reader, description));
    }
  }
  return document;
}

std::optional<syntax::Literal> try_parse_literal(const Source& source) try {
  TokenReader reader(source);
  syntax::Literal literal = reader.read_literal();
  return reader.at_end() ? std::optional(std::move(literal)) : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

}  // namespace seamlint::engine
