#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "adapters/sources/manifest/cmake.h"

namespace seamlint::cpp {

struct InstalledHeader {
  std::string path;
  /// Below the folder that headers are installed to.
  std::string name;
};

struct LibraryVersion {
  std::string text;
  Span span;
  /// What states it, such as "`project()`".
  std::string source;
};

using TemplateValues = std::map<std::string, std::string, std::less<>>;

/// What the build makes a header from.
struct HeaderTemplate {
  enum class Form : std::uint8_t {
    /// With `@NAME@`, `#cmakedefine` or `#mesondefine`.
    substitutions,
    /// Autoconf's, where each `#undef` becomes a definition if there is one.
    undefs,
    /// There is no template: `file` is the build file, and each value becomes a macro.
    values_only,
  };

  const File* file = nullptr;
  Form form = Form::substitutions;
  /// These come before the build's variables. Meson's flags are `true` and `false`. May be null.
  std::shared_ptr<const TemplateValues> values;
};

using BuildVariables = std::map<std::string, manifest::StatedText, std::less<>>;

/// What the build files say in literal terms. The build folder counts as laid over the sources.
struct Build {
  /// Null if there is no build file.
  const File* file = nullptr;
  std::string name;
  std::optional<LibraryVersion> version;
  /// What follows `.so.` in the soname of each shared library, with `${NAME}` for what the build computes.
  std::vector<manifest::StatedText> soversions;

  /// Incomplete if some that are installed cannot be named.
  Partial<InstalledHeader> headers;
  std::vector<std::string> include_directories;
  /// By the path of the header that each becomes.
  std::map<std::string, HeaderTemplate, std::less<>> templates;
  /// The headers of `generate_export_header`, and their macros with whether each deprecates.
  std::set<std::string, std::less<>> export_headers;
  std::map<std::string, bool> export_macros;
  /// The options and variables of a build with default settings on this platform.
  BuildVariables defaults;
  /// For each variable that is set under a condition that cannot be told, the first such value.
  BuildVariables guesses;
  /// The variables and macros that record a check of the platform.
  std::set<std::string, std::less<>> check_results;

  /// Both are false if no language is named.
  bool has_c = false;
  bool has_cpp = false;
  /// Such as `17`.
  std::string c_standard;
  std::string cpp_standard;

  /// `runs` says whether a build with default settings gets to the assignment.
  void set_variable(const std::string& variable, manifest::StatedText value, Truth runs);
};

/// What the variables of one library's build files may expand to in all, since a list can double on each
/// line.
constexpr std::size_t most_expanded_bytes = 4 << 20;
/// Of one value that is no list of files.
constexpr std::size_t longest_build_value = 4096;
/// Of files that include each other, and of brackets.
constexpr int deepest_build_file = 100;

/// Where `destination` lies below the folder for headers: `shop` for `/usr/include/shop`. Nothing if it is
/// elsewhere.
std::optional<std::string> header_folder_in(std::string_view destination);

/// As CMake reads a flag.
bool is_switched_on(std::string_view value);

/// `SYS_TYPES_H` for `sys/types.h`.
std::string as_macro_name(std::string_view name);

/// Each adds what its build system's files in and below `directory` say, where `build` does not say it yet.
void read_cmake(const Repo& repo, std::string_view directory, Build& build);
void read_meson(const Repo& repo, std::string_view directory, Build& build);
void read_autoconf(const Repo& repo, std::string_view directory, Build& build);
void read_automake(const Repo& repo, std::string_view directory, Build& build);
void read_make(const Repo& repo, std::string_view directory, Build& build);

}  // namespace seamlint::cpp
