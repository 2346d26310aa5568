#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace seamlint::code {

/// A row of `code-calls.tsv`, for one of its names.
struct CallRule {
  std::string_view role;
  std::size_t argument = 0;
  std::string_view name;
};

/// One language's rows of `code-nodes.tsv` and `code-calls.tsv`.
class LanguageTable {
 public:
  static const LanguageTable& of(std::string_view language);

  /// Empty for a kind of node that plays none.
  std::string_view part_of(std::string_view kind) const;
  /// The first rule for a callee or an object. Its role is empty if there is none.
  CallRule rule_for(std::string_view callee) const;
  /// The words that show a role of the table.
  std::vector<std::string_view> words_of(std::string_view role) const;

 private:
  std::unordered_map<std::string_view, std::string_view> parts_;
  /// By the last component of their names.
  std::unordered_map<std::string_view, std::vector<CallRule>> rules_;
  std::unordered_map<std::string_view, std::vector<std::string_view>> words_;
};

/// The `c` of `a.b.c` or `a::b::c`.
std::string_view last_name(std::string_view dotted);

}  // namespace seamlint::code
