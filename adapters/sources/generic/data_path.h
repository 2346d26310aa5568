#pragma once

#include <string_view>
#include <vector>

#include "adapters/core/formats/document.h"
#include "base/doubt.h"

namespace seamlint::generic {

/// A path such as `jobs.*.steps.0.'a.b'`. It points into its text.
class DataPath {
 public:
  /// Throws `Error` if the text is no path.
  explicit DataPath(std::string_view text);

  /// Each node once. Incomplete if the path leads into a computed value.
  Partial<const Node*> find(const Node& root) const;

 private:
  struct Step {
    std::string_view text;
    bool is_quoted = false;
  };

  std::vector<Step> steps_;
};

/// The nodes at any depth below `root`, in the order written.
void add_descendants(const Node& root, std::vector<const Node*>& found);

}  // namespace seamlint::generic
