#include "adapters/sources/tasks/task.h"

#include "base/text.h"

namespace seamlint::tasks {

bool Plan::has_room_for(std::string_view text) {
  size += sizeof(Recipe) + text.size();
  is_complete &= size <= max_plan_size;
  return size <= max_plan_size;
}

Text quote_words(const std::vector<Text>& words) {
  Text script;
  for (const Text& word : words) {
    script.append(Text::of(fmt::format("'{}' ", replace_all(word.value, "'", R"('\'')")), word.written));
  }
  if (!words.empty()) script.written = words.front().written;
  return script;
}

bool may_match(std::string_view pattern, std::string_view text) {
  const std::vector<std::string_view> pieces = split(pattern, Text::unknown_mark);
  if (pieces.size() == 1) return pattern == text;
  if (!text.starts_with(pieces.front())) return false;
  text.remove_prefix(pieces.front().size());
  for (std::size_t index = 1; index + 1 < pieces.size(); ++index) {
    if (!contains(text, pieces[index])) return false;
    text = text.substr(text.find(pieces[index]) + pieces[index].size());
  }
  return text.ends_with(pieces.back());
}

}  // namespace seamlint::tasks
