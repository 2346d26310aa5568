#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/interrupt.h"

namespace seamlint {

/// These throw `Error` with the path and the system's reason.
std::string read_file(const std::filesystem::path& path);
/// Creates missing folders, and replaces the file at once, so a reader never sees half of it.
void write_file(const std::filesystem::path& path, std::string_view bytes);
/// For a path that may name a pipe, or a file that a CI runner holds open.
void write_in_place(const std::filesystem::path& path, std::string_view bytes);

/// With its symlinks resolved. Throws `Error` if it does not exist.
std::filesystem::path existing_path(const std::filesystem::path& path);

/// Empty if the variable is unset.
std::string environment_value(const char* variable);
/// Nothing if the variable is unset or empty.
std::optional<std::filesystem::path> path_from_environment(const char* variable);

/// A private folder that is removed when this ends, and on Ctrl-C.
class TemporaryFolder {
 public:
  TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  Cleanup removal_;
};

}  // namespace seamlint
