#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "cli/driver/fix/fix.h"
#include "cli/driver/fix/splice.h"
#include "engine/lint/fix.h"

namespace seamlint::driver {

/// Turns what lints ask for into edits of the files of one tree.
class FixWriter {
 public:
  explicit FixWriter(const Repo& current) : current_(current) {}

  /// Those of one finding's fixes that fit their files, the safe ones first.
  std::vector<Fix> write(std::span<const engine::Fix> wanted);

 private:
  std::optional<Fix> write(const engine::Fix& wanted);
  std::optional<Splice> splice_for(const engine::Edit& edit, bool& is_safe);

  const Repo& current_;
  /// The bytes that may be parsed to try edits. A large file may have a finding on each line.
  std::size_t budget_ = std::size_t{32} << 20;
};

/// `splice` is for the text of `file`.
TextEdit text_edit_of(const File& file, Splice splice);

}  // namespace seamlint::driver
