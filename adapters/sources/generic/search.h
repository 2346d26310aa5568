#pragma once

#include <algorithm>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/core/repo/scalars.h"
#include "engine/graph/neighbors.h"

namespace seamlint::generic {

/// Adds what `search` finds in each linted file that `glob`, which may be null, matches. Files are searched
/// on all cores, in batches that grow, so a query that needs few rows reads few files.
template <class Search>
void search_files(const Repo& repo, engine::Value glob, engine::Neighbors& out, Search search) {
  std::vector<const File*> files;
  for (const File* file : repo.files()) {
    if (file->is_linted() && glob_admits(glob, file->path())) files.push_back(file);
  }
  if (!repo.unlisted().empty()) out.mark_incomplete();

  std::size_t batch_size = 16;
  for (std::span rest(files); !rest.empty(); batch_size *= 4) {
    std::vector<decltype(search(*rest.front()))> found(std::min(batch_size, rest.size()));
    parallel_for(found.size(), [&](std::size_t i) { found[i] = search(*rest[i]); });
    rest = rest.subspan(found.size());
    if (!out.add(std::move(found))) return;
  }
}

}  // namespace seamlint::generic
