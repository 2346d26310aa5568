#include "adapters/sources/python/syntax/expression_reader.h"

#include <algorithm>
#include <charconv>
#include <unordered_map>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::python {
namespace {

using ExpressionKind = Expression::Kind;

/// Below this an expression is `other` and has no parts, so that all recursion over it is bounded.
constexpr int max_expression_depth = 150;

/// The grammar spells the same thing differently in targets, annotations and patterns.
ExpressionKind kind_of_node(std::string_view node_kind) {
  using enum Expression::Kind;
  static const std::unordered_map<std::string_view, ExpressionKind> kinds = [] {
    std::unordered_map<std::string_view, ExpressionKind> table;
    const auto add = [&](ExpressionKind kind, std::string_view names) {
      for (const std::string_view node : split_words(names)) table.emplace(node, kind);
    };
    add(name, "identifier");
    add(attribute, "attribute member_type");
    add(string, "string concatenated_string");
    add(number, "integer float");
    add(constant, "true false none ellipsis");
    add(list, "list list_pattern");
    add(tuple, "tuple tuple_pattern expression_list pattern_list");
    add(set, "set");
    add(dict, "dictionary");
    add(pair, "pair");
    add(call, "call");
    add(keyword, "keyword_argument");
    add(starred, "list_splat list_splat_pattern dictionary_splat dictionary_splat_pattern splat_type");
    add(subscript, "subscript generic_type");
    add(slice, "slice constrained_type");
    add(operation, "binary_operator boolean_operator comparison_operator unary_operator not_operator");
    add(operation, "named_expression union_type as_pattern");
    add(conditional, "conditional_expression");
    add(lambda, "lambda");
    add(yield, "yield");
    add(absent, "parenthesized_expression type as_pattern_target");
    return table;
  }();
  const auto found = kinds.find(node_kind);
  return found == kinds.end() ? other : found->second;
}

/// Applies the escape after a backslash, and gives how many bytes of `rest` it takes.
std::size_t append_escape(std::string& value, std::string_view rest, bool is_bytes) {
  constexpr std::string_view letters = "abfnrtv\\'\"";
  constexpr std::string_view meanings = "\a\b\f\n\r\t\v\\'\"";
  const char letter = rest.front();
  if (letter == '\n') return 1;
  if (const std::size_t index = letters.find(letter); index != std::string_view::npos) {
    value += meanings[index];
    return 1;
  }
  const bool is_octal = is_digit(letter);
  const std::size_t width = is_octal        ? 3
                            : letter == 'x' ? 2
                            : is_bytes      ? 0
                            : letter == 'u' ? 4
                            : letter == 'U' ? 8
                                            : 0;
  const std::string_view digits = rest.substr(is_octal ? 0 : 1, width);
  std::uint32_t code = 0;
  const auto parsed = std::from_chars(digits.begin(), digits.end(), code, is_octal ? 8 : 16);
  if (parsed.ec != std::errc() || code > 0x10FFFF) {
    value += '\\';
    return 0;
  }
  append_code_point(value, code);
  return parsed.ptr - rest.begin();
}

/// Appends the value of one string token that has no fields.
void append_string_value(std::string& value, std::string_view token, std::string_view prefix) {
  token.remove_prefix(prefix.size());
  const std::size_t quotes = token.size() >= 6 && token[1] == token[0] && token[2] == token[0] ? 3 : 1;
  if (token.size() < 2 * quotes) return;
  token = token.substr(quotes, token.size() - 2 * quotes);
  const bool is_raw = contains(prefix, "r");
  const bool formats = contains(prefix, "f");
  for (std::size_t at = 0; at < token.size(); ++at) {
    const char c = token[at];
    if (c == '\\' && !is_raw && at + 1 < token.size()) {
      at += append_escape(value, token.substr(at + 1), contains(prefix, "b"));
    } else {
      value += c;
      if (formats && (c == '{' || c == '}')) ++at;
    }
  }
}

bool is_unpacking_comprehension(const SyntaxNode& node) {
  const std::string_view kind = node.kind();
  return (kind.ends_with("_comprehension") || kind == "generator_expression") &&
         node.first_named_child().text().starts_with('*');
}

/// The grammar may read `*a.b()` as `(*a).b()`.
Expression with_star_outermost(Expression expression) {
  if (expression.parts.empty() || expression.parts[0].kind != ExpressionKind::starred) return expression;
  Expression star = std::move(expression.parts[0]);
  expression.parts[0] = std::move(star.parts[0]);
  star.span = expression.span;
  expression.span.begin = expression.parts[0].span.begin;
  star.parts[0] = std::move(expression);
  return star;
}

}  // namespace

Span ExpressionReader::span_between(const SyntaxNode& first, const SyntaxNode& last) const {
  const auto size = static_cast<std::uint32_t>(source_.text().size());
  const std::uint32_t begin = std::min(skimmed_.source_offset(first.begin()), size);
  if (last.end() <= first.begin()) return {&source_, begin, begin};
  return {&source_, begin, std::clamp(skimmed_.source_offset(last.end() - 1) + 1, begin, size)};
}

void ExpressionReader::note_feature(const SyntaxNode& node, std::string_view name, std::string_view since) {
  features_.push_back({span_of(node), std::string(name), std::string(since)});
}

Expression ExpressionReader::read(const SyntaxNode& node) {
  if (!node) return {};
  if (depth_ == max_expression_depth) return {ExpressionKind::other, span_of(node)};
  ++depth_;
  Expression expression = read_form(node);
  --depth_;
  return expression;
}

std::vector<Expression> ExpressionReader::read_children(const SyntaxNode& node) {
  const std::vector<SyntaxNode> children = node.named_children();
  std::vector<Expression> parts;
  parts.reserve(children.size());
  for (const SyntaxNode& child : children) parts.push_back(read(child));
  return parts;
}

Expression ExpressionReader::read_form(const SyntaxNode& node) {
  using enum Expression::Kind;
  // Error recovery leaves nodes without the children that their kind promises.
  const ExpressionKind kind = node.has_error() ? other : kind_of_node(node.kind());
  switch (kind) {
    case absent:
      return read(node.first_named_child());
    case name:
    case number:
    case constant:
      return {kind, span_of(node), std::string(node.text())};
    case attribute:
      return with_star_outermost(read_named(kind, node, 1));
    case keyword:
      return read_named(kind, node, 0);
    case string:
      return read_strings(node, node.kind() == "string" ? std::vector{node} : node.named_children());
    case call:
    case subscript:
      return with_star_outermost(read_applied(kind, node));
    case starred:
      return with_children(kind, node, node.text().starts_with("**") ? "**" : "*");
    case slice:
      return read_slice(node);
    case operation:
      return read_operation(node);
    case lambda:
      return read_lambda(node);
    default:
      if (kind == other && is_unpacking_comprehension(node))
        note_feature(node, "unpacking in a comprehension", "3.15");
      return with_children(kind, node);
  }
}

Expression ExpressionReader::with_children(ExpressionKind kind, const SyntaxNode& node,
                                           std::string_view text) {
  return {kind, span_of(node), std::string(text), read_children(node)};
}

/// A node of two children, of which one is a name.
Expression ExpressionReader::read_named(ExpressionKind kind, const SyntaxNode& node, std::size_t name_index) {
  const std::vector<SyntaxNode> children = node.named_children();
  Expression named{kind, span_of(node), std::string(children.at(name_index).text())};
  named.parts.push_back(read(children.at(1 - name_index)));
  return named;
}

/// A call or subscript, with the list of its arguments flattened.
Expression ExpressionReader::read_applied(ExpressionKind kind, const SyntaxNode& node) {
  std::vector<SyntaxNode> children = node.named_children();
  if (is_one_of(children.back().kind(), {"argument_list", "type_parameter"})) {
    const std::vector<SyntaxNode> arguments = children.back().named_children();
    children.pop_back();
    add_all(children, arguments);
  }
  Expression applied{kind, span_of(node)};
  applied.parts.reserve(children.size());
  for (const SyntaxNode& child : children) applied.parts.push_back(read(child));
  return applied;
}

Expression ExpressionReader::read_strings(const SyntaxNode& node, const std::vector<SyntaxNode>& strings) {
  Expression joined{ExpressionKind::string, span_of(node)};
  for (const SyntaxNode& piece : strings) {
    const std::string_view token = span_of(piece).text();
    const std::string prefix = to_lower(token.substr(0, token.find_first_of("'\"")));
    if (contains(prefix, "b")) joined.kind = ExpressionKind::bytes;
    if (contains(prefix, "t")) note_feature(piece, "a template string", "3.14");
    append_string_value(joined.text, token, prefix);
    if (prefix.find_first_of("ft") == std::string::npos) continue;
    for (const SyntaxNode& field : piece.named_children()) {
      const SyntaxNode value = field.field("expression");
      // In `{width:=10}` the colon starts a format.
      if (value)
        joined.parts.push_back(read(value.kind() == "named_expression" ? value.field("name") : value));
    }
  }
  if (!joined.parts.empty()) return {ExpressionKind::other, joined.span, {}, std::move(joined.parts)};
  return joined;
}

/// A chain such as `a < b < c` becomes `a < b and b < c`.
Expression ExpressionReader::read_operation(const SyntaxNode& node) {
  Expression result{ExpressionKind::operation, span_of(node)};
  std::vector<std::string_view> operators;
  for (const SyntaxNode& child : node.children()) {
    if (child.is_named()) {
      result.parts.push_back(read(child));
    } else {
      operators.push_back(child.kind());
    }
  }
  result.text = operators.at(0);
  if (result.text == ":=") note_feature(node, "the `:=` operator", "3.8");
  if (result.text == "-" && result.parts.size() == 1 && result.parts[0].kind == ExpressionKind::number) {
    return {ExpressionKind::number, result.span, "-" + result.parts[0].text};
  }
  if (result.parts.size() <= 2) return result;
  // The middle operand is copied, so it must be small.
  if (result.parts.size() > 3 || result.parts[1].dotted_name().empty()) {
    return {ExpressionKind::other, result.span, {}, std::move(result.parts)};
  }
  const auto link = [&](std::size_t at) {
    return Expression{
        result.kind, result.span, std::string(operators.at(at)), {result.parts[at], result.parts[at + 1]}};
  };
  return {result.kind, result.span, "and", {link(0), link(1)}};
}

Expression ExpressionReader::read_slice(const SyntaxNode& node) {
  Expression slice{ExpressionKind::slice, span_of(node), {}, std::vector<Expression>(1)};
  for (const SyntaxNode& child : node.children()) {
    if (child.is_named()) {
      slice.parts.back() = read(child);
    } else {
      slice.parts.emplace_back();
    }
  }
  if (slice.parts.size() != 2) slice.kind = ExpressionKind::other;
  return slice;
}

Expression ExpressionReader::read_lambda(const SyntaxNode& node) {
  Expression lambda{ExpressionKind::lambda, span_of(node)};
  for (const SyntaxNode& parameter : node.field("parameters").named_children()) {
    if (const SyntaxNode value = parameter.field("value")) lambda.parts.push_back(read(value));
  }
  lambda.parts.push_back(read(node.field("body")));
  return lambda;
}

}  // namespace seamlint::python
