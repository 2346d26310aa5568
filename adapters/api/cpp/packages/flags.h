#pragma once

#include <span>
#include <string>
#include <vector>

#include "adapters/api/cpp/packages/library.h"

namespace seamlint::cpp {

/// How headers are parsed. Both versions of a library get the same.
struct Flags {
  /// That of `.h` files.
  Language language = Language::c;
  std::string c_standard = "gnu17";
  std::string cpp_standard = "gnu++20";
  /// Include directories in the repository.
  std::vector<std::string> dependencies;
  /// Macros, outside include directories and switches of the language.
  std::vector<std::string> arguments;

  /// A relative one starts at the root of `repo`.
  void add_include_directory(const Repo& repo, const std::string& directory);
  /// Takes the latest standard that the libraries declare, if all do.
  void set_standards(std::span<const Library> libraries);
  /// Takes what affects parsing from the `compile_commands.json` of `library`, if it has one.
  void add_compile_commands(const Library& library);
};

}  // namespace seamlint::cpp
