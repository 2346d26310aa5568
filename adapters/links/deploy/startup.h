#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "adapters/links/deploy/entry.h"
#include "adapters/sources/python/module.h"

namespace seamlint::deploy {

/// A module of the repository that start-up code imports.
struct StartupImport {
  const Process* process = nullptr;
  Span span;
  /// Absolute and dotted.
  std::string name;
  bool is_relative = false;
  /// In the image, or else tracked beside the module that imports it.
  const File* source = nullptr;
  Truth is_in_image = Truth::unknown;
};

/// The Python that runs as a process starts: the statements outside functions, `if` and `try` of its entry,
/// and of each module of the repository that those import. Get it with `process.get<Startup>()`.
class Startup {
 public:
  explicit Startup(const Process& process);

  /// Incomplete if the entry is unknown or not found.
  Partial<const python::Module*> modules;
  Partial<StartupImport> imports;

 private:
  /// What a dotted name leads to in the image.
  struct Found {
    std::optional<ProcessFile> file;
    bool is_package = false;
  };

  const Found& find(const std::string& name);
  void enqueue(const ProcessFile& file);
  void follow(const python::Import& import, const ProcessFile& importer);

  const Process& process_;
  const Program& program_;
  std::unordered_map<std::string, Found> found_;
  std::vector<ProcessFile> queue_;
  std::unordered_set<const File*> seen_;
};

/// The start-up modules of all processes of a tree: `repo.get<StartupIndex>()`.
struct StartupIndex {
  explicit StartupIndex(const Repo& repo);

  std::vector<const python::Module*> modules;
  std::unordered_map<const python::Module*, std::vector<const Process*>> processes;
};

}  // namespace seamlint::deploy
