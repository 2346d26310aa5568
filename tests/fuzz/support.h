#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "adapters/core/formats/document.h"
#include "adapters/core/repo/repo.h"
#include "adapters/core/repo/workspace.h"
#include "adapters/core/tree/memory_tree.h"
#include "base/disk.h"

namespace seamlint::fuzz {

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

inline void require_inside(Span span) {
  require(!span.has_lines() || (span.begin <= span.end && span.end <= span.source->text().size()),
          "a span lies inside its text");
}

inline void require_inside(const Node& node) {
  require_inside(node.span);
  require_inside(node.key_span);
  require_inside(node.span_of(0, node.text.size()));
  for (const Node& child : node.children) require_inside(child);
}

inline const std::filesystem::path& scratch_folder() {
  static const TemporaryFolder folder;
  return folder.path();
}

/// The one file of a tree in memory.
inline const File& file_in(const Workspace& workspace, const std::string& path, const std::string& bytes) {
  std::map<std::string, MemoryTree::Content> files = {{path, {.bytes = bytes}}};
  return *workspace.adopt(std::make_unique<MemoryTree>(std::move(files)), "").find(path);
}

}  // namespace seamlint::fuzz
