#include "adapters/core/tree/ignore_rules.h"

#include "base/path.h"
#include "base/source.h"

namespace seamlint {

IgnoreRules::IgnoreRules(std::string directory, std::string text, const IgnoreRules* outer)
    : directory_(std::move(directory)),
      list_(normalize_text(std::move(text)), GlobDialect::gitignore),
      outer_(outer) {}

bool IgnoreRules::ignores(std::string_view path, bool is_directory) const {
  if (const IgnoreList::Rule* rule = list_.last_match(relative_path(path, directory_), is_directory)) {
    return !rule->is_negated;
  }
  return outer_ != nullptr && outer_->ignores(path, is_directory);
}

}  // namespace seamlint
