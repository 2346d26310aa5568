#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adapters/api/cpp/packages/builds/build.h"

namespace seamlint::cpp {

enum class Language : std::uint8_t { c, cpp };

/// A folder with public headers, and all that is known about it before one is parsed.
struct Library {
  const Repo* repo = nullptr;
  std::string directory;
  Build build;
  /// Each with the name that users include it by. Private ones are listed too. Sorted by name.
  std::vector<InstalledHeader> headers;
  /// Whether a build file lists them.
  bool has_listed_headers = false;
  std::vector<std::string> include_directories;
  std::optional<LibraryVersion> version;
  /// That of its `.h` files, if the build files or the sources tell.
  std::optional<Language> language;

  /// The header's file, or else its template. Null if there is neither.
  const File* source_of(std::string_view path) const;
  /// Makes these paths the public headers.
  void choose_headers(const std::vector<std::string>& patterns);
};

/// It may have no headers.
const Library& library_in(const Repo& repo, std::string_view directory);

/// The root, if it has public headers, else the outermost folders with a build file and public headers.
std::vector<const Library*> find_libraries(const Repo& repo);

}  // namespace seamlint::cpp
