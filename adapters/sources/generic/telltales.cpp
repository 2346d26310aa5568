#include "adapters/sources/generic/telltales.h"

#include <algorithm>

#include "adapters/core/formats/words.h"
#include "base/text.h"

namespace seamlint::generic {
namespace {

/// Reads just enough of a pattern to find the quoted keywords outside alternatives and optional parts.
class KeywordScanner {
 public:
  explicit KeywordScanner(std::string_view pattern) : rest_(pattern) {}

  std::vector<std::string> scan() && {
    while (!rest_.empty()) {
      const char c = rest_.front();
      rest_.remove_prefix(1);
      if (c == ';') {
        rest_ = after(rest_, "\n");
      } else if (c == '"') {
        read_string();
      } else if (c == '(' || c == '[') {
        const std::string_view head = trim(rest_);
        groups_.push_back(
            {keywords_.size(), c == '[' || head.starts_with('#') || head.starts_with("MISSING")});
      } else if ((c == ')' || c == ']') && !groups_.empty()) {
        last_part_ = groups_.back().first_keyword;
        if (groups_.back().needs_none) keywords_.resize(last_part_);
        groups_.pop_back();
      } else if (c == '?' || c == '*') {
        // Elsewhere `?` ends a predicate's name.
        if (groups_.empty() || !groups_.back().needs_none)
          keywords_.resize(std::min(last_part_, keywords_.size()));
      }
    }
    return std::move(keywords_);
  }

 private:
  struct Group {
    std::size_t first_keyword;
    bool needs_none;
  };

  void read_string() {
    std::size_t end = 0;
    while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    const std::string_view token = rest_.substr(0, end);
    last_part_ = keywords_.size();
    if (std::ranges::all_of(token, is_alpha)) keywords_.emplace_back(token);
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
  }

  std::string_view rest_;
  std::vector<std::string> keywords_;
  std::vector<Group> groups_;
  /// Where the keywords of the part that ended last begin.
  std::size_t last_part_ = 0;
};

}  // namespace

Telltales::Telltales(std::string_view pattern) : pattern_(pattern) {
  for (std::string& keyword : KeywordScanner(pattern).scan()) choices_.push_back({{std::move(keyword)}});
}

void Telltales::require_one_of(std::string_view capture, const std::vector<std::string>& texts) {
  const std::string_view outside_predicates = before(pattern_, "(#");
  const std::string use = fmt::format("@{}", capture);
  const bool is_identifier = before(outside_predicates, use).ends_with("identifier) ") &&
                             !contains(after(outside_predicates, use), use);
  choices_.push_back({texts, is_identifier});
}

void Telltales::require_match(const Regex& regex) {
  // A node's text ends where the file's does not, so anchors must go, and one inside rules the search out.
  std::string_view inner = without_prefix(regex.text(), "^");
  if (!inner.ends_with("\\$")) inner = without_suffix(inner, "$");
  const std::string without_classes = replace_all(inner, "[^", "");
  for (const std::string_view anchor : {"^", "$", "\\A", "\\z", "\\b", "\\B"}) {
    if (contains(without_classes, anchor)) return;
  }
  if (const auto unanchored = Regex::parse(inner)) regexes_.push_back(*unanchored);
}

bool Telltales::may_match(std::string_view text) const {
  const auto is_met = [&](const Choice& choice) {
    return std::ranges::any_of(choice.texts, [&](const std::string& one) {
      return choice.are_whole_words ? has_word(text, one) : contains(text, one);
    });
  };
  return std::ranges::all_of(choices_, is_met) &&
         std::ranges::all_of(regexes_, [&](const Regex& regex) { return regex.is_found_in(text); });
}

}  // namespace seamlint::generic
