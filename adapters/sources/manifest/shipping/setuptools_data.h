#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/glob.h"
#include "adapters/sources/manifest/python/project.h"

// The two ways of telling setuptools about files that are no modules.
namespace seamlint::manifest {

/// A setting by its name in `setup.py`, from whichever of the three files has it.
const Node& any_setuptools_setting(const PythonProject& project, std::string_view key);

/// One pattern of a `MANIFEST.in`.
struct SdistRule {
  bool adds = true;
  /// Over paths from the project's directory.
  Glob glob;
  /// The pattern or folder as it is written.
  StatedText written;
};

/// In order: the last that matches a file decides.
std::vector<SdistRule> sdist_rules(const PythonProject& project);

struct DataPattern {
  /// Dotted, or empty for every package.
  std::string package;
  /// From the package's directory.
  StatedText pattern;
};

/// `key` is `package_data` or `exclude_package_data`.
Partial<DataPattern> data_patterns(const PythonProject& project, std::string_view key);

/// Whether setuptools builds it, which is the default.
bool uses_setuptools(const PythonProject& project);

}  // namespace seamlint::manifest
