#include "adapters/api/cpp/read/tokens.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

std::size_t end_of(std::string_view text, std::size_t at, std::string_view closer) {
  const std::size_t found = text.find(closer, at);
  return found == std::string_view::npos ? text.size() : found + closer.size();
}

/// A quote that is never closed, as in the prose of an `#error`, ends with its line.
std::size_t end_of_literal(std::string_view text, std::size_t at) {
  const char quote = text[at++];
  while (at < text.size() && text[at] != quote && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return at < text.size() && text[at] == quote ? at + 1 : std::min(at, text.size());
}

std::size_t end_of_token(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("R\"")) return end_of(text, at, fmt::format("){}\"", before(rest.substr(2, 17), "(")));
  if (rest[0] == '"' || rest[0] == '\'') return end_of_literal(text, at);
  if (rest.starts_with("::")) return at + 2;
  if (rest.starts_with("...")) return at + 3;
  if (!is_word_char(rest[0])) return at + 1;
  while (at < text.size() && (is_word_char(text[at]) || (is_digit(rest[0]) && text[at] == '\''))) ++at;
  return at;
}

/// Past a comment, a blank or a line continuation; `at` itself if there is none.
std::size_t end_of_blank(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (is_space(rest[0])) return at + 1;
  if (rest.starts_with("/*")) return end_of(text, at + 2, "*/");
  if (rest.starts_with("//")) return std::min(text.find('\n', at), text.size());
  return rest.starts_with("\\\n") ? at + 2 : at;
}

}  // namespace

std::optional<std::string_view> Directive::included_name() const {
  if (name != "include" || arguments.empty()) return std::nullopt;
  const std::string_view rest = text.substr(arguments[0].data() - text.data());
  if (rest[0] != '"' && rest[0] != '<') return std::nullopt;
  return before(rest.substr(1), rest[0] == '"' ? "\"" : ">");
}

Lexed::Lexed(std::string_view text) {
  bool is_in_directive = false;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '\n') is_in_directive = false;
    if (const std::size_t next = end_of_blank(text, at); next != at) {
      at = next;
      continue;
    }
    const std::string_view token = text.substr(at, end_of_token(text, at) - at);
    at += token.size();
    if (is_in_directive) {
      Directive& directive = directives.back();
      directive.text = {directive.text.begin(), token.end()};
      if (directive.name.empty()) {
        directive.name = token;
      } else {
        directive.arguments.push_back(token);
      }
    } else if (token == "#") {
      is_in_directive = true;
      directives.push_back({.text = token});
    } else {
      tokens.push_back(token);
    }
  }
}

bool is_identifier(std::string_view token) {
  return !token.empty() && !is_digit(token[0]) && std::ranges::all_of(token, is_word_char);
}

bool is_upper_case(std::string_view token) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  return token.size() > 1 && std::ranges::none_of(token, is_lower) && is_identifier(token);
}

bool starts_within(std::string_view part, std::string_view whole) {
  return whole.begin() <= part.begin() && part.begin() < whole.end();
}

std::size_t token_at(const Tokens& tokens, std::string_view part) {
  const auto ends_before = [part](std::string_view token) { return token.end() <= part.begin(); };
  return std::partition_point(tokens.begin(), tokens.end(), ends_before) - tokens.begin();
}

Tokens statement_around(const Tokens& tokens, std::size_t index) {
  if (tokens.empty()) return {};
  std::size_t first = std::min(index, tokens.size() - 1);
  std::size_t last = first;
  while (first > 0 && !is_one_of(tokens[first - 1], {";", "{", "}"})) --first;
  for (int depth = 0; last + 1 < tokens.size(); ++last) {
    if (tokens[last] == "{") ++depth;
    if (tokens[last] == "}" ? --depth <= 0 : tokens[last] == ";" && depth == 0) break;
  }
  return {tokens.begin() + first, tokens.begin() + last + 1};
}

bool has_token(std::string_view text, std::string_view word) {
  if (!contains(text, word)) return false;
  const Lexed lexed(text);
  const auto holds = [word](const Tokens& tokens) { return has_item(tokens, word); };
  return holds(lexed.tokens) ||
         std::ranges::any_of(lexed.directives, [&](const Directive& one) { return holds(one.arguments); });
}

std::vector<std::string_view> qualified_names_in(std::string_view text) {
  std::vector<std::string_view> names;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    while (at < text.size() && (is_word_char(text[at]) || text[at] == ':')) ++at;
    if (at > start) names.push_back(text.substr(start, at - start));
  }
  return names;
}

}  // namespace seamlint::cpp
