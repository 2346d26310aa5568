#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/regex.h"

namespace seamlint::generic {

/// What a file must hold for one pattern of a tree-sitter query to match in it. It errs towards "may match".
class Telltales {
 public:
  /// Starts with the keywords that the pattern cannot do without.
  explicit Telltales(std::string_view pattern);

  /// These two take a capture that every match has.
  void require_one_of(std::string_view capture, const std::vector<std::string>& texts);
  void require_match(const Regex& regex);

  bool is_empty() const { return choices_.empty() && regexes_.empty(); }
  bool may_match(std::string_view text) const;

 private:
  struct Choice {
    std::vector<std::string> texts;
    bool are_whole_words = false;
  };

  std::string pattern_;
  std::vector<Choice> choices_;
  std::vector<Regex> regexes_;
};

}  // namespace seamlint::generic
