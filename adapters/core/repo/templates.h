#pragma once

#include <string>
#include <string_view>

#include "adapters/core/repo/repo.h"

namespace seamlint {

/// Whether a tool turns this file into the real one, so that it cannot be read as it stands: it lies in the
/// `templates/` of a Helm chart, or in its `files/` with `{{` in its text, has a suffix such as `.j2`, or has
/// `{{` in its path.
bool is_template(const File& file);

/// `text` with `shell::Text::unknown_mark` in place of each `{{ ... }}`, which a tool fills in later.
std::string mark_placeholders(std::string_view text);

}  // namespace seamlint
