#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/links/deploy/image/trace.h"
#include "adapters/links/deploy/packages.h"
#include "adapters/links/deploy/process.h"
#include "adapters/sources/docker/files.h"

namespace seamlint::deploy {

/// A file that a process runs.
struct ProcessFile {
  docker::ImageFile file;
  /// The directory in the image from which its module name starts.
  std::string root;
};

/// The files that a process sees, and the directories in which its Python looks for modules.
class ModuleSearch {
 public:
  /// `directories` come first; then `PYTHONPATH`, `site-packages` and the installed projects.
  ModuleSearch(const Process& process, const docker::Command& command, Moment moment,
               const std::vector<std::string>& directories);

  const docker::ImageFiles& files() const { return files_; }

  /// The directories of the repository from which it finds modules.
  std::vector<std::string> source_roots() const;

  /// Nothing also where a mount hides it.
  std::optional<docker::ImageFile> find_file(std::string_view path) const;
  std::optional<ProcessFile> find_module(std::string_view name) const;
  /// Whether a directory of this dotted name holds files, which makes it a namespace package.
  bool has_package(std::string_view name) const;

  /// The paths in the image at which a module would be found.
  std::vector<std::string> paths_of(std::string_view name) const;
  /// Whether any of these paths, none of which is a tracked file, may yet be there. Never `yes`.
  Truth has_untracked(const std::vector<std::string>& paths) const;

 private:
  struct Root {
    /// Those of the shipping stage, or those from which a project was installed.
    docker::ImageFiles files;
    std::string directory;
  };

  void add_python_path(const docker::Command& command);
  void add_install(const Install& install);
  void add_root(docker::ImageFiles held, const std::string& directory);

  const Process& process_;
  Contents contents_;
  docker::ImageFiles files_;
  std::vector<Root> roots_;
};

}  // namespace seamlint::deploy
