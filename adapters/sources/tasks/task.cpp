#include "adapters/sources/tasks/task.h"

#include "adapters/sources/tasks/make_variables.h"
#include "base/text.h"

namespace seamlint::tasks {

bool Plan::has_room_for(std::string_view text) {
  size += sizeof(Recipe) + text.size();
  is_complete &= size <= max_plan_size;
  return size <= max_plan_size;
}

std::vector<std::string_view> logical_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t end = text.find('\n');
    while (end != std::string_view::npos && is_escaped(text, end)) end = text.find('\n', end + 1);
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  }
  return lines;
}

void append_lines(Text& script, std::string_view expanded, Span written) {
  const std::vector<std::string_view> lines = split(expanded, '\n');
  const std::vector<std::string_view> places = split(written.text(), '\n');
  for (std::size_t index = 0; index < lines.size(); ++index) {
    Span place = written;
    if (places.size() == lines.size()) {
      // A line that is unchanged, but for its flags, has a place for each word.
      const std::string_view text = places[index];
      place = written.source->span_of(
          text.ends_with(lines[index]) ? text.substr(text.size() - lines[index].size()) : text);
    }
    script.append(Text::of(lines[index], place));
    script.append(Text::of("\n", place));
  }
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
