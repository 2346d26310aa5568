#include "adapters/sources/code/tables.h"

#include "base/embedded.h"
#include "base/lists.h"
#include "base/text.h"

namespace seamlint::code {

const LanguageTable& LanguageTable::of(std::string_view language) {
  static const auto tables = [] {
    std::unordered_map<std::string_view, LanguageTable> all;
    for (const auto& row : embedded_table("adapters/sources/code/code-nodes.tsv")) {
      for (const std::string_view kind : split_words(row[2])) all[row[0]].parts_[kind] = row[1];
    }
    for (const auto& row : embedded_table("adapters/sources/code/code-calls.tsv")) {
      const auto argument = static_cast<std::size_t>(parse_integer(row[2]).value_or(0));
      for (const std::string_view name : split_words(row[3])) {
        all[row[0]].rules_[last_name(name)].push_back({row[1], argument, name});
      }
      add_all(all[row[0]].words_[row[1]], split_words(row[4]));
    }
    return all;
  }();
  return tables.at(language);
}

std::string_view LanguageTable::part_of(std::string_view kind) const {
  const auto found = parts_.find(kind);
  return found == parts_.end() ? std::string_view() : found->second;
}

CallRule LanguageTable::rule_for(std::string_view callee) const {
  const auto found = rules_.find(last_name(callee));
  if (found == rules_.end()) return {};
  for (const CallRule& rule : found->second) {
    const std::string_view qualifier = without_suffix(callee, rule.name);
    const bool ends_so =
        callee.ends_with(rule.name) && (qualifier.empty() || !is_word_char(qualifier.back()));
    if (rule.name.starts_with('=') ? callee == rule.name.substr(1) : ends_so) return rule;
  }
  return {};
}

std::vector<std::string_view> LanguageTable::words_of(std::string_view role) const {
  const auto found = words_.find(role);
  return found == words_.end() ? std::vector<std::string_view>() : found->second;
}

std::string_view last_name(std::string_view dotted) {
  std::size_t begin = dotted.size();
  while (begin > 0 && is_word_char(dotted[begin - 1])) --begin;
  return dotted.substr(begin);
}

}  // namespace seamlint::code
