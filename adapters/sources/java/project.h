#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"

namespace seamlint::java {

/// The oldest Java that runs a project's classes, such as 17.
struct Release {
  Span span;
  std::int64_t number = 0;
};

/// What Maven or Gradle builds from one directory.
struct Project {
  const File* file = nullptr;
  std::string directory;
  /// `maven` or `gradle`.
  std::string_view tool;
  /// Where its archive is written, from its directory, such as `target/api-1.0.jar`. Absent if it makes none.
  Fact<std::string> archive = unknown;
  /// A plugin may write archives of other names beside it.
  bool has_other_archives = false;
  Fact<Release> release;
  /// The build fetches or finds a JDK of its own.
  bool has_toolchain = false;
  /// The directories of its modules, from its own.
  std::vector<std::string> modules;

  std::string_view archive_folder() const { return tool == "maven" ? "target" : "build/libs"; }
};

/// Null if the directory has no `pom.xml` that can be read.
const Project* maven_project_in(const Repo& repo, std::string_view directory);
/// Null if the directory has no Gradle build.
const Project* gradle_project_in(const Repo& repo, std::string_view directory);

/// The project in whose `archive_folder` a path lies, or null.
const Project* project_that_writes(const Repo& repo, std::string_view path);

/// 8 for `1.8`, 17 for `17`.
std::optional<std::int64_t> release_number(std::string_view text);

}  // namespace seamlint::java
