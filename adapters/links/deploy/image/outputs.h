#pragma once

#include <optional>
#include <string>
#include <vector>

#include "adapters/links/deploy/image/contents.h"
#include "adapters/sources/java/project.h"

// What compilers and bundlers write in an image, each output with its source.
namespace seamlint::deploy {

using Outputs = std::optional<std::vector<Write>>;

/// Nothing for any other program, and where a setting is computed or the sources are not tracked.
Outputs outputs_of(const docker::Command& command, const Contents& contents);
/// For `tsc`, `tsup`, `tsdown` and `esbuild`.
Outputs script_outputs(const docker::Command& command, const Contents& contents);

/// The words of `go build`, `install` or `run` that name packages or files by their paths.
std::vector<shell::Text> go_package_words(const docker::Command& command);
/// The directory from which those count.
std::string go_directory(const docker::Command& command);
/// The file of a package, or the one file, that holds `func main`; else null.
const File* go_main_file(const Contents& contents, std::string_view path);

/// A Java project at its place in an image.
struct PlacedProject {
  const java::Project* project = nullptr;
  std::string directory;
};

/// Those that a command of Maven or Gradle works on: the one in its directory, and the modules below.
std::vector<PlacedProject> java_projects_of(const docker::Command& command, const Contents& contents);

}  // namespace seamlint::deploy
