#pragma once

#include <string>
#include <string_view>

#include "adapters/core/formats/glob.h"

namespace seamlint {

/// The patterns of one `.gitignore` file, on top of those of the folders above.
class IgnoreRules {
 public:
  /// `directory` holds the file. `outer` may be null, and must outlive this.
  IgnoreRules(std::string directory, std::string text, const IgnoreRules* outer);

  /// Judges `path` alone: what lies in an ignored folder is ignored whatever this says.
  bool ignores(std::string_view path, bool is_directory) const;

 private:
  std::string directory_;
  IgnoreList list_;
  const IgnoreRules* outer_;
};

}  // namespace seamlint
