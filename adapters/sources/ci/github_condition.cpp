#include "adapters/sources/ci/github_condition.h"

#include <algorithm>
#include <optional>
#include <string>

#include "adapters/sources/ci/github_value.h"
#include "base/text.h"

namespace seamlint::ci {
namespace {

/// Whether an expression reads a context such as `matrix`.
bool reads_context(std::string_view expression, std::string_view context) {
  for (std::size_t at = expression.find(context); at != std::string_view::npos;
       at = expression.find(context, at + 1)) {
    const bool starts_word = at == 0 || !(is_word_char(expression[at - 1]) || expression[at - 1] == '-');
    const std::string_view rest = expression.substr(at + context.size());
    if (starts_word && rest.find_first_of(".[)") == 0) return true;
  }
  return false;
}

std::optional<GithubValue> read_operand(std::string_view written, const GithubScope& scope) {
  const std::string_view text = trim(written);
  if (text.size() > 1 && text.starts_with('\'') && text.ends_with('\'')) {
    return GithubValue(replace_all(text.substr(1, text.size() - 2), "''", "'"), Node::Kind::string);
  }
  if (text == "null") return GithubValue("", Node::Kind::null);
  if (is_one_of(text, {"true", "false"})) return GithubValue(text, Node::Kind::boolean);
  if (!text.empty() && is_digit(text.front())) return GithubValue(text, Node::Kind::real);
  const Fact<Text> value = scope.evaluate(text);
  if (!value || !value->is_known()) return std::nullopt;
  return GithubValue(value->value, scope.kind_of(text));
}

bool term_admits_leg(std::string_view term, const GithubScope& scope) {
  if (!selects_legs(term)) return term != "false";
  for (const std::string_view sign : {"==", "!="}) {
    if (!contains(term, sign)) continue;
    const std::optional<GithubValue> left = read_operand(before(term, sign), scope);
    const std::optional<GithubValue> right = read_operand(after(term, sign), scope);
    return left && right && left->equals(*right) == (sign == "==");
  }
  const std::optional<GithubValue> value = read_operand(without_prefix(term, "!"), scope);
  return value && value->is_true() != term.starts_with('!');
}

/// Whether `&` or `|` stands inside parentheses or a string.
bool groups_terms(std::string_view expression) {
  int depth = 0;
  bool is_in_string = false;
  for (const char c : expression) {
    if (c == '\'') is_in_string = !is_in_string;
    if (!is_in_string) depth += int(c == '(') - int(c == ')');
    if ((depth > 0 || is_in_string) && (c == '&' || c == '|')) return true;
  }
  return false;
}

}  // namespace

bool selects_legs(std::string_view condition) {
  const std::string lowered = to_lower(condition);
  return reads_context(lowered, "matrix") || reads_context(lowered, "inputs");
}

bool admits_leg(std::string_view condition, const GithubScope& scope) {
  const std::string_view expression = without_suffix(without_prefix(trim(condition), "${{"), "}}");
  if (groups_terms(expression)) return !selects_legs(expression);
  const std::string terms = replace_all(replace_all(expression, "&&", "&"), "||", "|");
  return terms.empty() || std::ranges::any_of(split(terms, '|'), [&](std::string_view alternative) {
           return std::ranges::all_of(split(alternative, '&'), [&](std::string_view term) {
             return term_admits_leg(trim(term), scope);
           });
         });
}

}  // namespace seamlint::ci
