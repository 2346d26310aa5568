#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/driver/library.h"
#include "cli/driver/settings/settings.h"

namespace seamlint::driver {

/// The settings and lints of whoever runs the command, on which those of each repository are laid.
class Policy {
 public:
  /// `file` is empty for no settings. Throws `Error` for a mistake in it, or in one of the lints.
  Policy(const std::filesystem::path& file, const std::vector<std::string>& more_lint_folders);

  const Settings& settings() const { return settings_; }
  const LintLibrary& library() const { return library_; }

 private:
  Settings settings_;
  LintLibrary library_;
};

/// Throws `Error` at a setting that names no lint of `library`, or an option that the lint lacks.
void check_lint_settings(const Settings& settings, const LintLibrary& library);

}  // namespace seamlint::driver
