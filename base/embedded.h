#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace seamlint {

/// A lint, schema, table or template, compiled into the binary.
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

/// All of them, sorted by path.
std::span<const EmbeddedFile> embedded_files();

/// Those whose path starts with `prefix`, such as `lints/python/`.
std::span<const EmbeddedFile> embedded_files(std::string_view prefix);

/// The text of one that must exist.
std::string_view embedded_text(std::string_view path);

/// The rows of a tab-separated table, without blank lines and `#` comments.
std::vector<std::vector<std::string_view>> embedded_table(std::string_view path);

}  // namespace seamlint
