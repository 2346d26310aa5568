#include "base/path.h"

#include <algorithm>

#include "base/text.h"

namespace seamlint {

std::string_view parent_path(std::string_view path) {
  const auto slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view extension(std::string_view path) {
  const std::string_view name = file_name(path);
  const auto dot = name.rfind('.');
  return dot == std::string_view::npos || dot == 0 ? std::string_view() : name.substr(dot);
}

std::string join_path(std::string_view directory, std::string_view name) {
  std::string path(directory);
  if (!directory.empty() && !name.empty()) path += '/';
  path += name;
  return path;
}

std::optional<std::string> resolve_path(std::string_view directory, std::string_view written) {
  if (written.starts_with('/')) return std::nullopt;
  std::string path(directory);
  for (; !written.empty(); written = after(written, "/")) {
    const std::string_view part = before(written, "/");
    if (part == "..") {
      if (path.empty()) return std::nullopt;
      path.resize(parent_path(path).size());
    } else if (!part.empty() && part != ".") {
      if (!path.empty()) path += '/';
      path += part;
    }
  }
  return path;
}

bool is_within(std::string_view path, std::string_view directory) {
  return directory.empty() ||
         (path.starts_with(directory) && (path.size() == directory.size() || path[directory.size()] == '/'));
}

std::string_view relative_path(std::string_view path, std::string_view directory) {
  return directory.empty() ? path : path.substr(std::min(path.size(), directory.size() + 1));
}

}  // namespace seamlint
