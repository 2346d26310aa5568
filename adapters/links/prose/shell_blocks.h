#pragma once

#include <vector>

#include "adapters/core/repo/written_path.h"
#include "adapters/links/prose/prose_file.h"

namespace seamlint::prose {

/// A code block that is, or may be, in a shell's language.
struct ShellBlock {
  /// Less prompts and what they print. It starts in a readme's own folder, and for any other document in the
  /// root.
  const std::vector<ci::Command>& commands() const;

  const CodeBlock* written = nullptr;
  /// Whether it, or a block before it, has `git clone`.
  bool follows_clone = false;
  /// Whether it, or a block since the last clone, enters a folder that is not in the tree. It then has no
  /// commands.
  bool is_elsewhere = false;
  Once<std::vector<ci::Command>> parsed;
};

/// `file.get<ShellBlocks>()`.
struct ShellBlocks {
  explicit ShellBlocks(const File& file);

  std::vector<ShellBlock> all;
};

/// The code spans that look like the path of a file, and the scripts that the blocks run. Each counts from
/// the nearest folder around the document that has it, else that once had it, else from the root.
std::vector<WrittenPath> named_paths(const ProseFile& document);

}  // namespace seamlint::prose
