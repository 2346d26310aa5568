#pragma once

#include <optional>
#include <string>

#include "base/error.h"
#include "cli/driver/project.h"

// `project` is null while it cannot be opened.
namespace seamlint::editor {

bool is_lint_file(const driver::Project* project, const std::string& path);

/// The first mistake in a lint or in a file of fragments.
std::optional<Error> mistake_in_lint(const driver::Project* project, const Source& source);

}  // namespace seamlint::editor
