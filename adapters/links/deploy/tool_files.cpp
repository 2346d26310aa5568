#include "adapters/links/deploy/tool_files.h"

#include "adapters/core/formats/regex.h"
#include "adapters/links/deploy/builds.h"
#include "adapters/sources/docker/dockerfile.h"
#include "base/path.h"
#include "base/text.h"

namespace seamlint::deploy {
namespace {

/// A `Dockerfile.common` may be a piece that a script joins to others, a `Dockerfile.go` is a program, and
/// one with nothing but comments keeps a place.
bool is_whole_dockerfile(const File& file) {
  static const Regex start(R"(\A(\s*(#.*|ARG .*)\n)*\s*FROM )");
  static const Regex instruction(R"((?m)^[ \t]*[^#\s])");
  if (!docker::has_dockerfile_name(file.path()) || !file.is_linted()) return false;
  if (!is_one_of(file_name(file.path()), {"Dockerfile", "Containerfile"}))
    return start.is_found_in(file.text());
  return !file.is_readable() || instruction.is_found_in(file.text());
}

}  // namespace

std::vector<ToolFile> tool_files(const Repo& repo) {
  std::vector<ToolFile> files;
  const auto add = [&](const File& file) {
    files.push_back(ToolFile::of(file, "Docker", docker::problem_of(file)));
  };
  for (const File* file : repo.files()) {
    if (is_whole_dockerfile(*file)) add(*file);
  }
  for (const docker::Build& build : repo.get<Builds>().all()) {
    const File* file = build.file.path && build.source != "default" ? repo.find(*build.file.path) : nullptr;
    if (file != nullptr) add(*file);
  }
  return files;
}

}  // namespace seamlint::deploy
