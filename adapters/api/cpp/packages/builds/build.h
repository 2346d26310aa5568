#pragma once

#include <map>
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

/// What the build files say in literal terms. The build folder counts as laid over the sources.
struct Build {
  /// Null if there is no build file.
  const File* file = nullptr;
  std::string name;
  std::optional<LibraryVersion> version;
  /// With `${NAME}` for what the build computes.
  std::optional<manifest::StatedText> soversion;

  /// Incomplete if some that are installed cannot be named.
  Partial<InstalledHeader> headers;
  std::vector<std::string> include_directories;
  /// By the path of the header that each becomes.
  std::map<std::string, const File*, std::less<>> templates;
  /// The headers and the macro prefixes of `generate_export_header`.
  std::set<std::string, std::less<>> export_headers;
  std::set<std::string> export_prefixes;
  /// Options and variables that are set without a condition.
  manifest::CMakeVariables defaults;

  /// Both are false if no language is named.
  bool has_c = false;
  bool has_cpp = false;
  /// Such as `17`.
  std::string c_standard;
  std::string cpp_standard;
};

/// What the variables of one library's build files may expand to in all, since a list can double on each
/// line.
constexpr std::size_t most_expanded_bytes = 4 << 20;
/// Of files that include each other, and of brackets.
constexpr int deepest_build_file = 100;

/// Where `destination` lies below the folder for headers: `shop` for `/usr/include/shop`. Nothing if it is
/// elsewhere.
std::optional<std::string> header_folder_in(std::string_view destination);

/// Each adds what its build system's files in and below `directory` say, where `build` does not say it yet.
void read_cmake(const Repo& repo, std::string_view directory, Build& build);
void read_meson(const Repo& repo, std::string_view directory, Build& build);
void read_autotools(const Repo& repo, std::string_view directory, Build& build);

}  // namespace seamlint::cpp
