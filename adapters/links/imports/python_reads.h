#pragma once

#include <vector>

#include "adapters/sources/manifest/python/project.h"

namespace seamlint::imports {

struct PythonRead {
  Span span;
  const File* file = nullptr;
  /// Under `if` or `try`.
  bool is_guarded = false;
};

/// The tracked files that a module opens by literals from `__file__` or through `importlib.resources` and its
/// like. In `setup.py`, a plain relative path counts too.
std::vector<PythonRead> files_read_by(const manifest::PythonProject& project, const File& file);

}  // namespace seamlint::imports
