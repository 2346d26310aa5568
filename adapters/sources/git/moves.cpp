#include "adapters/sources/git/moves.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/path.h"
#include "base/text.h"

namespace seamlint::git {
namespace {

/// How many added files are compared with one that is gone.
constexpr std::size_t max_compared_files = 50;
/// Git's own threshold for a rename. One that keeps its name needs less.
constexpr double least_similarity = 0.5;
constexpr double same_name_bonus = 0.3;

std::vector<const File*> added_files(const Repo& before, const Repo& after) {
  std::vector<const File*> added;
  for (const File* file : after.files()) {
    if (before.tree().find(file->path()) == nullptr) added.push_back(file);
  }
  return added;
}

std::unordered_set<std::string_view> distinct_lines(const File& file) {
  std::unordered_set<std::string_view> lines;
  for (const std::string_view line : split_lines(file.text_if_readable().value_or("")))
    lines.insert(trim(line));
  lines.erase("");
  return lines;
}

double shared_part(const std::unordered_set<std::string_view>& lines, const File& other) {
  const std::unordered_set<std::string_view> others = distinct_lines(other);
  const auto shared =
      std::ranges::count_if(others, [&](std::string_view line) { return lines.contains(line); });
  return double(shared) / double(std::max({lines.size(), others.size(), std::size_t{1}}));
}

}  // namespace

Moves::Moves(const Repo& before, const Repo& after, std::vector<const File*> added)
    : before_(before), after_(after), added_(std::move(added)) {
  for (const File* file : added_) by_name_.emplace(file_name(file->path()), file);
}

Moves::Moves(const Repo& before, const Repo& after) : Moves(before, after, added_files(before, after)) {}

const File* Moves::successor_of(const File& old) const {
  const auto& by_content = by_content_.get([&] {
    std::unordered_multimap<ContentId, const File*, ContentIdHash> files;
    for (const File* file : added_) {
      if (const std::optional<ContentId> id = file->readable_id()) files.emplace(*id, file);
    }
    return files;
  });
  const File* best = nullptr;
  double best_score = least_similarity;
  const auto consider = [&](const File* file, double similarity) {
    const double score =
        similarity + (file_name(file->path()) == file_name(old.path()) ? same_name_bonus : 0);
    if (score < best_score || (score == best_score && best != nullptr && best->path() < file->path())) return;
    best = file;
    best_score = score;
  };
  const auto for_first = [](auto range, auto visit) {
    for (std::size_t count = 0; range.first != range.second && count < max_compared_files; ++count)
      visit((range.first++)->second);
  };
  // All empty files are alike.
  const std::optional<ContentId> id = old.readable_id();
  const double sameness = id == content_id_of("") ? same_name_bonus : 1;
  if (id) for_first(by_content.equal_range(*id), [&](const File* file) { consider(file, sameness); });
  if (best != nullptr) return best;

  const std::unordered_set<std::string_view> lines = distinct_lines(old);
  const auto compare = [&](const File* file) { consider(file, shared_part(lines, *file)); };
  for_first(by_name_.equal_range(file_name(old.path())), compare);
  if (best == nullptr && added_.size() <= max_compared_files) std::ranges::for_each(added_, compare);
  return best;
}

std::optional<std::string> Moves::destination_of(std::string_view path) const {
  if (const File* old = before_.find(path)) {
    const File* successor = successor_of(*old);
    return successor != nullptr ? std::optional(successor->path()) : std::nullopt;
  }
  // A folder went where a file of it went, with the same path inside it.
  const std::span<const File* const> files = before_.files_under(path);
  for (const File* old : files.first(std::min<std::size_t>(files.size(), 5))) {
    const File* successor = successor_of(*old);
    const std::string_view inner = std::string_view(old->path()).substr(path.size());
    if (successor == nullptr || !successor->path().ends_with(inner)) continue;
    const std::string_view folder = without_suffix(successor->path(), inner);
    if (after_.has_directory(folder)) return std::string(folder);
  }
  return std::nullopt;
}

}  // namespace seamlint::git
