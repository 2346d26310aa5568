#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/glob.h"
#include "adapters/sources/manifest/python/project.h"

namespace seamlint::manifest {

/// Patterns for files, of which the last that covers a file decides.
class FilePatterns {
 public:
  /// One that starts with `!` takes files out again.
  void add(std::string_view pattern, GlobDialect dialect);
  /// The patterns are relative to `directory`, which `path` lies in or not.
  bool covers(std::string_view path, std::string_view directory) const;
  bool takes_out(std::string_view path, std::string_view directory) const;

 private:
  const IgnoreList::Rule* deciding_rule(std::string_view path, std::string_view directory) const;

  std::vector<IgnoreList::Rule> rules_;
};

/// What a build backend is told to package, in one form for all backends. Paths are from the tree's root.
struct Selection {
  struct Part {
    /// A directory or a file, which need not exist.
    std::string path;
    /// The package or module that it becomes; empty for a source root.
    std::string name;
    /// Which of a directory's files are meant. If empty, all are.
    std::function<bool(const File&)> takes;
  };

  /// The project's, which `excluded` is relative to.
  std::string directory;
  std::vector<std::string> roots;
  std::vector<Part> parts;
  /// Plain files, which keep their path unless a part has them.
  std::vector<Part> additions;
  FilePatterns excluded;
  /// A file needs an `__init__.py` beside it, unless `excluded` takes it out by name.
  bool takes_only_packages = false;
  /// False if at most `roots`, `excluded` and additions to the default packages are stated.
  bool is_stated = false;
  /// Told of no package, the backend takes only the one that is named like the project.
  bool defaults_to_namesake = false;

  void add_root(std::string_view root);
  /// The package or single module with this dotted name.
  void add_module(std::string_view root, std::string_view name);
};

Selection stated_selection(const PythonProject& project);

}  // namespace seamlint::manifest
