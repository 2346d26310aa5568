#include "cli/editor/lsp/query_help.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json_writer.h"
#include "base/text.h"
#include "cli/editor/lsp/query_words.h"

namespace seamlint::editor {
namespace {

std::size_t word_start(std::string_view text, std::size_t offset) {
  while (offset > 0 && is_word_char(text[offset - 1])) --offset;
  return offset;
}

}  // namespace

std::string query_completions(std::string_view text, std::size_t offset) {
  JsonWriter json;
  json.begin_array();
  for (const QueryWord& word : words_after(text.substr(0, word_start(text, offset)))) {
    json.begin_object().string("label", word.text).number("kind", static_cast<int>(word.kind));
    if (!word.type.empty()) json.string("detail", word.type);
    if (!word.description.empty()) json.string("documentation", word.description);
    json.end_object();
  }
  return json.end_array().text();
}

std::string query_hover(std::string_view text, std::size_t offset) {
  const std::size_t begin = word_start(text, text.substr(offset).starts_with('@') ? offset + 1 : offset);
  const std::string_view rest = text.substr(begin);
  const std::string_view name = rest.substr(0, std::ranges::find_if_not(rest, is_word_char) - rest.begin());
  const std::vector<QueryWord> words = words_after(text.substr(0, begin));
  const auto word = std::ranges::find(words, name, &QueryWord::text);
  if (word == words.end()) return "null";
  const std::string value = fmt::format("{}{}{}{}\n\n{}", word->kind == QueryWord::Kind::directive ? "@" : "",
                                        name, word->type.empty() ? "" : ": ", word->type, word->description);
  return fmt::format(R"({{"contents":{{"kind":"plaintext","value":{}}}}})", json_quote(trim(value)));
}

}  // namespace seamlint::editor
