#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/manifest.h"

namespace seamlint::manifest {

struct CMakeArgument {
  enum class Quoting : std::uint8_t { none, quotes, brackets };

  /// Without quotes and with escapes applied. Variable references stay as written.
  std::string text;
  Quoting quoting = Quoting::none;
  Span span;
};

struct CMakeCommand {
  /// Lower case.
  std::string name;
  /// Nested parentheses are arguments of their own.
  std::vector<CMakeArgument> arguments;
  /// How many `if`, `foreach`, `while`, `function` and `macro` blocks lie around it.
  std::uint32_t depth = 0;
  Span span;

  /// The argument that follows `keyword`, or null.
  const CMakeArgument* value_of(std::string_view keyword) const;
};

/// The commands of a `CMakeLists.txt` or `.cmake` file, up to its first syntax error, which gets a notice.
/// Get them with `file.get<CMakeFile>()`.
struct CMakeFile {
  explicit CMakeFile(const File& file);

  Partial<CMakeCommand> commands;
};

using CMakeVariables = std::map<std::string, std::string, std::less<>>;

/// Replaces each `${NAME}`. Nothing if one is not in `variables`.
std::optional<std::string> expand_cmake(std::string_view text, const CMakeVariables& variables);

/// A `CMakeLists.txt` that calls `project()`. The version may come from literal `set` commands before it.
struct CMakeProject : Manifest {};

/// Null if there is none.
const CMakeProject* cmake_project_in(const Repo& repo, std::string_view directory);
/// Those in linted directories, by path.
const std::vector<const CMakeProject*>& cmake_projects(const Repo& repo);

}  // namespace seamlint::manifest
