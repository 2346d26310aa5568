#include "adapters/api/cpp/packages/builds/m4.h"

#include <algorithm>

#include "adapters/api/cpp/packages/builds/arithmetic.h"
#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/core/formats/unknown_text.h"
#include "base/text.h"

namespace seamlint::cpp {
namespace {

std::string_view without_brackets(std::string_view argument) {
  argument = trim(argument);
  const bool is_quoted = argument.starts_with('[') && argument.ends_with(']');
  return is_quoted ? trim(argument.substr(1, argument.size() - 2)) : argument;
}

}  // namespace

M4Call read_m4_call(std::string_view text, std::size_t open) {
  M4Call call{.end = text.size()};
  std::size_t brackets = 0;
  std::size_t parentheses = 0;
  for (std::size_t at = open + 1, start = at; at < text.size(); ++at) {
    if (text[at] == '[') ++brackets;
    if (text[at] == ']' && brackets > 0) --brackets;
    if (brackets > 0) continue;
    if (parentheses == 0 && (text[at] == ',' || text[at] == ')')) {
      call.arguments.push_back(without_brackets(text.substr(start, at - start)));
      start = at + 1;
    }
    if (text[at] == '(') ++parentheses;
    if (text[at] == ')' && parentheses-- == 0) {
      call.end = at + 1;
      break;
    }
  }
  return call;
}

std::string M4Macros::expand(std::string_view text) {
  expanded_bytes_ += text.size() + 1;
  if (depth_ == deepest_build_file || expanded_bytes_ > most_expanded_bytes) return std::string(unknown_text);
  ++depth_;
  std::string expanded;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view word(text.begin() + at,
                                std::find_if_not(text.begin() + at, text.end(), is_word_char));
    at += std::max<std::size_t>(word.size(), 1);
    if (word.empty()) {
      if (text[at - 1] != '[' && text[at - 1] != ']') expanded += text[at - 1];
    } else if (word.starts_with("m4_") && text.substr(at).starts_with('(')) {
      const M4Call given = read_m4_call(text, at);
      expanded += call(word, given);
      at = given.end;
    } else if (const auto body = bodies_.extract(word)) {
      // A macro whose body names it is not expanded again.
      expanded += expand(body.mapped());
      bodies_.emplace(body.key(), body.mapped());
    } else {
      expanded += word;
    }
  }
  --depth_;
  return expanded;
}

std::string M4Macros::call(std::string_view name, const M4Call& given) {
  std::string first = expand(given.argument(0));
  if (is_one_of(name, {"m4_defn", "m4_normalize", "m4_strip", "m4_expand"})) return first;
  return (name == "m4_eval" ? calculate(first) : std::nullopt).value_or(std::string(unknown_text));
}

}  // namespace seamlint::cpp
