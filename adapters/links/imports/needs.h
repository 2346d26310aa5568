#pragma once

#include <string_view>
#include <vector>

#include "adapters/sources/manifest/shipping/archive.h"

namespace seamlint::imports {

/// A place in what an archive holds that needs a tracked file.
struct FileNeed {
  /// `entry`, `import`, `embed` or `read`.
  std::string_view kind;
  Span span;
  const manifest::ArchiveFile* file = nullptr;
  bool is_guarded = false;
};

/// Only those whose file the archive may lack: no code is read for an archive that leaves nothing out.
const std::vector<FileNeed>& needs_of(const manifest::Archive& archive);

}  // namespace seamlint::imports
