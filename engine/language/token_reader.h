#pragma once

#include <vector>

#include "engine/language/lexer.h"
#include "engine/language/syntax.h"

namespace seamlint::engine {

/// The grammar that queries and schemas share. Each `read_` call takes its part, or throws `Error`.
class TokenReader {
 public:
  explicit TokenReader(const Source& source) : lexer_(source), token_(lexer_.next()) {}

  const Token& peek() const { return token_; }
  bool at_end() const { return token_.kind == Token::Kind::end; }
  bool at(std::string_view text) const { return token_.text == text; }
  Token take();
  /// Where the token that was taken last ends.
  std::uint32_t taken_end() const { return taken_end_; }
  bool take_if(std::string_view text);
  Token expect(std::string_view text);
  [[noreturn]] void unexpected(std::string_view wanted) const;

  /// Takes the bracket that closes `opener`, if it is next.
  bool closes(const Token& opener);

  syntax::Name read_name(std::string_view wanted = "a name");
  syntax::Literal read_literal();
  TypeRef read_type();

  /// These take nothing if their part is not there.
  Span read_description();
  std::vector<syntax::Argument> read_arguments();
  std::vector<syntax::Directive> read_directives();
  /// `(name: Type = default, ...)`, each name behind `sigil` if there is one.
  std::vector<syntax::Parameter> read_parameters(std::string_view sigil = {});

  /// Bounds the depth of the recursive descent while it lives.
  class Nesting {
   public:
    explicit Nesting(TokenReader& reader);
    ~Nesting() { --reader_.depth_; }

   private:
    TokenReader& reader_;
  };

 private:
  void read_items(syntax::Literal& literal, const Token& opener);

  Lexer lexer_;
  Token token_;
  std::uint32_t taken_end_ = 0;
  unsigned depth_ = 0;
};

}  // namespace seamlint::engine
