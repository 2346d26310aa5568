#include "engine/language/token_reader.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace seamlint::engine {

TokenReader::Nesting::Nesting(TokenReader& reader) : reader_(reader) {
  constexpr unsigned max_nesting = 128;
  if (reader.depth_ == max_nesting) {
    reject(reader.peek().span, fmt::format("this is nested more than {} levels deep", max_nesting));
  }
  ++reader.depth_;
}

Token TokenReader::take() {
  taken_end_ = token_.span.end;
  return std::exchange(token_, lexer_.next());
}

bool TokenReader::take_if(std::string_view text) {
  if (!at(text)) return false;
  take();
  return true;
}

Token TokenReader::expect(std::string_view text) {
  if (!at(text)) unexpected(fmt::format("`{}`", text));
  return take();
}

void TokenReader::unexpected(std::string_view wanted) const {
  const std::string found = at_end()                             ? "the end of the text"
                            : token_.kind == Token::Kind::string ? "a string"
                                                                 : fmt::format("`{}`", token_.text);
  reject(token_.span, fmt::format("expected {}, found {}", wanted, found));
}

bool TokenReader::closes(const Token& opener) {
  if (at_end()) reject(opener.span, fmt::format("this `{}` is never closed", opener.text));
  return take_if(opener.text == "{" ? "}" : opener.text == "(" ? ")" : "]");
}

syntax::Name TokenReader::read_name(std::string_view wanted) {
  if (token_.kind != Token::Kind::name) unexpected(wanted);
  const Token name = take();
  return {name.text, name.span};
}

syntax::Literal TokenReader::read_literal() {
  using Kind = syntax::Literal::Kind;
  if (at_end() || (token_.kind == Token::Kind::punctuation && !is_one_of(token_.text, {"$", "[", "{"}))) {
    unexpected("a value");
  }
  const Token first = take();
  syntax::Literal literal{.span = first.span};
  if (first.kind == Token::Kind::string) {
    literal.kind = Kind::string;
    literal.text = string_content(first.span);
  } else if (first.text == "$") {
    const syntax::Name name = read_name("a variable's name");
    literal.kind = Kind::variable;
    literal.text = name.text;
    literal.span.end = name.span.end;
  } else if (first.kind == Token::Kind::punctuation) {
    literal.kind = first.text == "[" ? Kind::list : Kind::object;
    read_items(literal, first);
  } else {
    literal.text = first.text;
    literal.kind = first.kind == Token::Kind::integer         ? Kind::integer
                   : first.kind == Token::Kind::real          ? Kind::real
                   : first.text == "null"                     ? Kind::null
                   : is_one_of(first.text, {"true", "false"}) ? Kind::boolean
                                                              : Kind::enumerator;
  }
  return literal;
}

void TokenReader::read_items(syntax::Literal& literal, const Token& opener) {
  const Nesting nesting(*this);
  for (literal.span.end = token_.span.end; !closes(opener); literal.span.end = token_.span.end) {
    if (literal.kind == syntax::Literal::Kind::object) {
      literal.keys.push_back(read_name());
      expect(":");
    }
    literal.items.push_back(read_literal());
  }
}

TypeRef TokenReader::read_type() {
  constexpr unsigned max_list_depth = 30;
  unsigned depth = 0;
  for (; at("["); take()) {
    if (++depth > max_list_depth)
      reject(token_.span, fmt::format("lists nest at most {} deep", max_list_depth));
  }
  TypeRef type{.name = read_name("a type").text};
  while (true) {
    if (take_if("!")) type = type.required();
    if (type.depth == depth) return type;
    expect("]");
    type = type.list();
  }
}

Span TokenReader::read_description() { return token_.kind == Token::Kind::string ? take().span : Span(); }

std::vector<syntax::Argument> TokenReader::read_arguments() {
  std::vector<syntax::Argument> arguments;
  if (!at("(")) return arguments;
  const Token opener = take();
  do {
    const syntax::Name name = read_name("an argument's name");
    expect(":");
    arguments.push_back({name, read_literal()});
  } while (!closes(opener));
  return arguments;
}

std::vector<syntax::Directive> TokenReader::read_directives() {
  std::vector<syntax::Directive> directives;
  while (at("@")) {
    const std::uint32_t begin = take().span.begin;
    syntax::Name name = read_name("a directive's name");
    name.span.begin = begin;
    directives.push_back({name, read_arguments()});
  }
  return directives;
}

std::vector<syntax::Parameter> TokenReader::read_parameters(std::string_view sigil) {
  std::vector<syntax::Parameter> parameters;
  if (!at("(")) return parameters;
  const Token opener = take();
  do {
    syntax::Parameter parameter{.description = string_content(read_description())};
    if (!sigil.empty()) expect(sigil);
    parameter.name = read_name();
    for (const syntax::Parameter& earlier : parameters) {
      if (earlier.name.text == parameter.name.text) {
        reject(parameter.name.span, fmt::format("`{}{}` is declared twice", sigil, parameter.name.text));
      }
    }
    expect(":");
    parameter.type = read_type();
    if (take_if("=")) parameter.default_value = read_literal();
    // `$name: Type @tag` is there only for GraphQL tools, to which a tag used as a parameter is a variable.
    const auto is_tag = [](const syntax::Directive& directive) { return directive.name.text == "tag"; };
    if (std::ranges::none_of(read_directives(), is_tag)) parameters.push_back(std::move(parameter));
  } while (!closes(opener));
  return parameters;
}

}  // namespace seamlint::engine
