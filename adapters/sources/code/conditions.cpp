#include "adapters/sources/code/conditions.h"

#include "adapters/core/formats/regex.h"
#include "base/text.h"

namespace seamlint::code {

std::string squeezed(std::string_view expression) {
  std::string text = replace_all(expression, "'", "\"");
  std::erase_if(text, is_space);
  return text;
}

std::vector<std::string> tested_for_absence(std::string_view condition) {
  static const Regex test(
      R"(^(?:!(.+)|len\((.+)\)(?:==0|<1)|typeof(.+?)===?"undefined"|(.+?)(?:===?(?:""|null|nil|undefined|None)|\.is(?:Empty|Blank|_empty|_err|_none)\(\)))$)");
  constexpr std::size_t max_condition_size = 2000;
  if (condition.size() > max_condition_size) return {};
  if (condition.starts_with('(') && condition.ends_with(')')) {
    condition = condition.substr(1, condition.size() - 2);
  }
  std::string text = " " + replace_all(condition, "\n", " ");
  for (const auto& [word, sign] :
       {std::pair{" or ", " || "}, {" and ", "&&"}, {" is ", "=="}, {" not ", "!"}}) {
    text = replace_all(text, word, sign);
  }
  if (contains(text, "&&")) return {};
  text = squeezed(text);

  std::vector<std::string> subjects;
  for (const std::string_view alternative : split(text, '|')) {
    const std::vector<std::string_view> groups = test.find(alternative);
    for (std::size_t group = 1; group < groups.size(); ++group) {
      if (!groups[group].empty()) subjects.emplace_back(groups[group]);
    }
  }
  return subjects;
}

}  // namespace seamlint::code
