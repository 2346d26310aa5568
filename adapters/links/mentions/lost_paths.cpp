#include "adapters/links/mentions/lost_paths.h"

#include <algorithm>

#include "base/path.h"
#include "base/text.h"

namespace seamlint::mentions {
namespace {

/// With more names, one pass over the words of a text is faster than a search for each.
constexpr std::size_t max_searched_names = 32;

}  // namespace

LostPaths::LostPaths(const Repo& baseline, const Repo& current) : baseline_(baseline), current_(current) {
  std::unordered_set<std::string_view> seen;
  for (const TreeEntry& entry : baseline.tree().entries()) {
    if (current.tree().find(entry.path) != nullptr) continue;
    std::string_view path = entry.path;
    for (; !path.empty() && seen.insert(path).second && current.exists(path) == Truth::no;
         path = parent_path(path))
      by_name_[file_name(path)].push_back(path);
  }
  for (auto& [name, paths] : by_name_) std::ranges::sort(paths);
}

std::span<const std::string_view> LostPaths::named(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second : std::span<const std::string_view>();
}

bool LostPaths::may_be_named_in(std::string_view text) const {
  return by_name_.size() > max_searched_names ||
         std::ranges::any_of(by_name_, [&](const auto& entry) { return contains(text, entry.first); });
}

std::optional<std::string> LostPaths::destination_of(std::string_view path) const {
  return moves_.get([&] { return git::Moves(baseline_, current_); }).destination_of(path);
}

bool LostPaths::had_line(const File& file, std::string_view line) const {
  const File* old = baseline_.find(file.path());
  if (old != nullptr && old->readable_id() == file.readable_id()) return true;
  const auto& lines = changed_lines_.get([&] {
    std::unordered_set<std::string_view> all;
    for (const ChangedFile& change : changed_files(&baseline_, current_)) {
      if (change.old_file == nullptr) continue;
      for (const std::string_view text : split_lines(change.old_file->text_if_readable().value_or("")))
        all.insert(trim(text));
    }
    return all;
  });
  return lines.contains(trim(line));
}

}  // namespace seamlint::mentions
