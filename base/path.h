#pragma once

#include <optional>
#include <string>
#include <string_view>

// Paths inside a tree: relative to its root, with `/`, and free of `.` and `..`. The root is the empty path.
namespace seamlint {

std::string_view parent_path(std::string_view path);
std::string_view file_name(std::string_view path);
/// The last suffix of the file name with its dot, or nothing.
std::string_view extension(std::string_view path);

std::string join_path(std::string_view directory, std::string_view name);

/// Applies `written`, which may hold `.`, `..` and doubled slashes, to `directory`.
/// Nothing if it is absolute or leaves the root.
std::optional<std::string> resolve_path(std::string_view directory, std::string_view written);

/// Whether `path` is `directory` or lies below it.
bool is_within(std::string_view path, std::string_view directory);

/// The rest of a `path` that is within `directory`.
std::string_view relative_path(std::string_view path, std::string_view directory);

}  // namespace seamlint
