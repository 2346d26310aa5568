#include "adapters/api/cpp/pair/conditional.h"

#include <unordered_set>

#include "base/text.h"

namespace seamlint::cpp_api {
namespace {

/// The names before a `(` that follow a type, outside all brackets but those of `extern "C"`.
cpp::Tokens function_names_in(const cpp::Tokens& tokens) {
  cpp::Tokens names;
  int depth = 0;
  for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
    const std::string_view token = tokens[at];
    const std::string_view previous = tokens[at - 1];
    if (token == "(" || (token == "{" && previous != "\"C\"")) ++depth;
    if (token == ")" || token == "}") depth = std::max(depth - 1, 0);
    const bool follows_type = previous == "*" || (cpp::is_identifier(previous) &&
                                                  !is_one_of(previous, {"return", "else", "typedef"}));
    if (depth == 0 && follows_type && tokens[at + 1] == "(" && cpp::is_identifier(token) &&
        !cpp::is_upper_case(token) && !token.starts_with('_'))
      names.push_back(token);
  }
  return names;
}

std::unordered_set<std::string_view> words_of(const cpp::Api& api) {
  std::unordered_set<std::string_view> words;
  for (const cpp::Header& header : api.stage().headers()) {
    words.insert(header.lexed.tokens.begin(), header.lexed.tokens.end());
    for (const cpp::Directive& directive : header.lexed.directives) words.insert(directive.argument(0));
  }
  return words;
}

}  // namespace

std::vector<ConditionalFunction> conditional_functions(const cpp::Api& baseline, const cpp::Api& current) {
  std::vector<ConditionalFunction> found;
  std::unordered_set<std::string_view> seen;
  for (const cpp::Header& header : baseline.stage().headers()) {
    if (!header.is_public) continue;
    // A header that is included again is left out whole, and its names are declared.
    for (const std::string_view part : header.inactive) {
      const std::string_view condition = trim(before(part, "\n"));
      for (const std::string_view name : function_names_in(cpp::Lexed(part).tokens)) {
        if (seen.insert(name).second) found.push_back({name, header.span_of(name), condition});
      }
    }
  }
  if (found.empty()) return found;
  std::unordered_set<std::string_view> declared;
  for (const cpp::Entity& entity : baseline.entities()) declared.insert(entity.name);
  std::erase_if(found, [&](const ConditionalFunction& function) { return declared.contains(function.name); });
  const std::unordered_set<std::string_view> words = words_of(current);
  for (ConditionalFunction& function : found) function.is_still_named = words.contains(function.name);
  return found;
}

}  // namespace seamlint::cpp_api
