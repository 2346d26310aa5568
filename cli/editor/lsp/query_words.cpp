#include "cli/editor/lsp/query_words.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "adapters/catalog/catalog.h"
#include "base/error.h"
#include "base/text.h"
#include "engine/language/lexer.h"
#include "engine/schema/print.h"

namespace seamlint::editor {
namespace {

using engine::Token;
using WordKind = QueryWord::Kind;

/// Nothing if the text ends inside a string.
std::optional<std::vector<Token>> tokens_of(const Source& source) {
  std::vector<Token> tokens;
  try {
    engine::Lexer lexer(source);
    for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next())
      tokens.push_back(token);
  } catch (const Error&) {
    return std::nullopt;
  }
  return tokens;
}

/// All that `seamlint schema` prints, which has the directives and the implied fields too.
class Vocabulary {
 public:
  Vocabulary() {
    const TextSource source("schema", engine::print_schema(product_graph()));
    const std::vector<Token> tokens = tokens_of(source).value_or(std::vector<Token>());
    for (std::size_t at = 0; at < tokens.size(); ++at)
      read(std::span(tokens).subspan(at), at == 0 ? "" : tokens[at - 1].text);
  }

  /// The words in `Repo`, `Repo.file`, `@lint` or an enum. The directives are in `@`, and the types in ``.
  const std::vector<QueryWord>& in(const std::string& holder) const {
    static const std::vector<QueryWord> none;
    return words_.contains(holder) ? words_.at(holder) : none;
  }

  /// The name of the type of one of those.
  std::string type_of(const std::string& holder, std::string_view word) const {
    const auto found = std::ranges::find(in(holder), word, &QueryWord::text);
    return found != in(holder).end() ? trimmed(found->type) : "";
  }

 private:
  void read(std::span<const Token> rest, std::string_view previous) {
    const Token& token = rest[0];
    const std::string name(token.text);
    if (token.kind == Token::Kind::string) {
      if (previous != "=") description_ = engine::string_content(token.span);
    } else if (name == "(" || name == "{") {
      holders_.push_back(latest_);
    } else if (name == ")" || name == "}") {
      holders_.pop_back();
    } else if (token.kind != Token::Kind::name) {
      return;
    } else if (holders_.empty()) {
      if (previous == "@") add("@", WordKind::directive, name, "@" + name, "");
      if (!is_one_of(previous, {"type", "interface", "enum"})) return;
      add("", WordKind::type, name, name, "");
      is_enum_ = previous == "enum";
    } else if (is_one_of(rest[1].text, {":", "("}) && previous != "@") {
      const std::string type = type_after(rest);
      const bool is_edge = !product_graph().schema().is_scalar(trimmed(type)) && trimmed(type) != "AnyValue";
      const bool is_argument = holders_.size() > 1 || holders_[0].starts_with('@');
      add(holders_.back(),
          is_argument ? WordKind::argument
          : is_edge   ? WordKind::edge
                      : WordKind::property,
          name, holders_.back() + "." + name, type);
    } else if (is_enum_ && holders_.size() == 1 && !holders_[0].starts_with('@') && previous != "@") {
      add(holders_.back(), WordKind::value, name, "-", "");
    }
  }

  static std::string trimmed(std::string type) {
    std::erase_if(type, std::not_fn(is_word_char));
    return type;
  }

  static std::string type_after(std::span<const Token> field) {
    auto token = field.begin() + 1;
    if (token->text == "(") token = std::ranges::find(field, std::string_view(")"), &Token::text) + 1;
    std::string type;
    for (++token; token->text == "["; ++token) type += '[';
    for (type += token->text; is_one_of((++token)->text, {"]", "!"});) type += token->text;
    return type;
  }

  void add(const std::string& holder, WordKind kind, const std::string& text, std::string own_name,
           const std::string& type) {
    words_[holder].push_back({kind, text, type, std::exchange(description_, {})});
    latest_ = std::move(own_name);
  }

  std::map<std::string, std::vector<QueryWord>> words_;
  std::vector<std::string> holders_;
  /// What a bracket would open. No word is looked up in `-`.
  std::string latest_ = "-";
  std::string description_;
  bool is_enum_ = false;
};

/// Follows the tokens of a query, to tell where its end stands.
class Cursor {
 public:
  explicit Cursor(const Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  void pass(const Token& token) {
    const std::string text(token.text);
    if (text == "(" || text == ")") {
      parentheses_ = std::max(parentheses_ + (text == "(" ? 1 : -1), 0);
    } else if (parentheses_ > 0) {
      lists_ += text == "[" ? 1 : text == "]" ? -1 : 0;
      if (text == ":") argument_ = previous_;
    } else if (text == "{") {
      scopes_.push_back(!next_scope_.empty() ? next_scope_ : scopes_.empty() ? "Root" : scopes_.back());
      next_scope_.clear();
    } else if (text == "}" && !scopes_.empty()) {
      scopes_.pop_back();
      next_scope_.clear();
    } else if (previous_ == "@") {
      called_ = "@" + text;
      if (text == "count") field_type_ = "Int";
    } else if (previous_ == "on") {
      next_scope_ = text;
    } else if (token.kind == Token::Kind::name && !scopes_.empty()) {
      called_ = scopes_.back() + "." + text;
      next_scope_ = field_type_ = vocabulary_.type_of(scopes_.back(), text);
    }
    previous_ = text;
  }

  std::vector<QueryWord> words() const {
    if (previous_ == "@") return vocabulary_.in("@");
    if (previous_ == "on") return vocabulary_.in("");
    if (parentheses_ == 0)
      return scopes_.empty() || previous_ == "..." ? std::vector<QueryWord>()
                                                   : vocabulary_.in(scopes_.back());
    if (previous_ != ":" && lists_ <= 0) return vocabulary_.in(called_);
    const std::string type = vocabulary_.type_of(called_, argument_);
    std::vector<QueryWord> values = vocabulary_.in(type == "AnyValue" ? field_type_ : type);
    std::erase_if(values, [](const QueryWord& word) { return word.kind != WordKind::value; });
    return values;
  }

 private:
  const Vocabulary& vocabulary_;
  /// The names of types.
  std::vector<std::string> scopes_;
  std::string next_scope_;
  std::string field_type_;
  /// The field or directive whose arguments may follow.
  std::string called_;
  std::string argument_;
  std::string previous_;
  int parentheses_ = 0;
  int lists_ = 0;
};

}  // namespace

std::vector<QueryWord> words_after(std::string_view start) {
  static const Vocabulary vocabulary;
  // One more word shows whether the end lies in a comment.
  const TextSource source("query", std::string(start) + " end");
  std::optional<std::vector<Token>> tokens = tokens_of(source);
  if (!tokens || tokens->empty() || tokens->back().span.end != source.text().size()) return {};
  tokens->pop_back();
  Cursor cursor(vocabulary);
  for (const Token& token : *tokens) cursor.pass(token);
  return cursor.words();
}

}  // namespace seamlint::editor
