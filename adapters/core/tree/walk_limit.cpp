#include "adapters/core/tree/walk_limit.h"

#include <algorithm>
#include <unordered_map>

#include "base/error.h"
#include "base/text.h"

namespace seamlint {
namespace {

constexpr std::size_t longest_path = 4096;
constexpr std::size_t most_paths = 2'000'000;
/// A walk that ends before this many paths is not worth measuring.
constexpr std::size_t paths_before_measuring = 20'000;

/// Counts the paths below a folder, up to one past the limit, and reads each folder once.
struct PathCounter {
  const GitObjects& objects;
  std::unordered_map<ContentId, std::size_t, ContentIdHash> counts;

  std::size_t below(const ContentId& folder, std::size_t depth = 0) try {
    if (const auto known = counts.find(folder); known != counts.end()) return known->second;
    if (depth > longest_path / 2) return 0;
    std::size_t count = 0;
    for (const GitItem& item : objects.folder(folder))
      count += 1 + (item.kind ? 0 : below(item.id, depth + 1));
    return counts[folder] = std::min(count, most_paths + 1);
  } catch (const ReadError&) {
    // The walk itself names the folder.
    return 0;
  }
};

}  // namespace

void WalkLimit::enter(std::string_view directory, const GitFolder& items) const {
  if (directory.size() > longest_path)
    throw ReadError(fmt::format("a path is longer than {} bytes", longest_path));
  const std::size_t before = walked_.fetch_add(items.size());
  const bool is_time_to_measure =
      before < paths_before_measuring && before + items.size() >= paths_before_measuring;
  const auto is_too_large = [&](const ContentId& top) {
    return PathCounter{objects_}.below(top) > most_paths;
  };
  if (is_time_to_measure && std::ranges::any_of(tops_, is_too_large)) is_refused_ = true;
  if (is_refused_) throw Error(fmt::format("a commit has more than {} files and folders", most_paths));
}

}  // namespace seamlint
