#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/core/repo/scalars.h"
#include "base/reads.h"
#include "engine/graph/neighbors.h"

namespace seamlint::generic {

/// The files in which each finished search had a result. A lint may repeat a search for each of its rows.
struct FinishedSearches {
  explicit FinishedSearches(const Repo& /*repo*/) {}

  OnceMap<std::string, Once<std::vector<const File*>>> by_key;
};

/// Adds what `search` finds in each linted file that `glob`, which may be null, matches. Files are searched
/// on all cores, in batches that grow, so a query that needs few rows reads few files. `name` tells this
/// search from any other.
template <class Search>
void search_files(const Repo& repo, const std::string& name, engine::Value glob, engine::Neighbors& out,
                  Search search) {
  const std::string key = name + '\0' + (glob.is_null() ? "" : '/' + glob.text());
  // What it keeps was read by the caller, so where reads are recorded each caller has its own.
  const auto& finished = repo.get<FinishedSearches>().by_key.get(
      key + '\0' + std::to_string(current_maker().life), [] { return Once<std::vector<const File*>>(); });
  std::vector<const File*> files;
  if (const std::vector<const File*>* known = finished.peek()) {
    files = *known;
  } else {
    for (const File* file : repo.files()) {
      if (file->is_linted() && glob_admits(glob, file->path())) files.push_back(file);
    }
  }
  if (!repo.unlisted().empty()) out.mark_incomplete();

  std::vector<const File*> fruitful;
  std::size_t batch_size = 16;
  for (std::span rest(files); !rest.empty(); batch_size *= 4) {
    std::vector<decltype(search(*rest.front()))> found(std::min(batch_size, rest.size()));
    parallel_for(found.size(), [&](std::size_t i) { found[i] = search(*rest[i]); });
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (!found[i].items.empty() || !found[i].complete) fruitful.push_back(rest[i]);
    }
    rest = rest.subspan(found.size());
    if (!out.add(std::move(found))) return;
  }
  finished.get([&] { return std::move(fruitful); });
}

}  // namespace seamlint::generic
