#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "adapters/core/tree/git_index.h"

// The file format of git's index, versions 2 to 4. libgit2 reads no split or sparse index, and before 1.7
// none without a checksum.
namespace seamlint {

struct IndexRecord : IndexEntry {
  /// Above zero in a merge conflict: 1 is the base, 2 our side and 3 theirs.
  unsigned stage = 0;
  /// A sparse index has one record for a whole folder that is not checked out.
  bool is_folder = false;
};

/// How a split index differs from the shared one that it builds on.
struct IndexLink {
  ContentId shared{};
  /// Positions in the shared index. The replacements are the first records, and have no path.
  std::vector<std::size_t> deleted;
  std::vector<std::size_t> replaced;
};

struct IndexFile {
  std::vector<IndexRecord> records;
  std::optional<IndexLink> link;
};

/// Throws `ReadError`.
IndexFile parse_index_file(std::string_view bytes);

}  // namespace seamlint
