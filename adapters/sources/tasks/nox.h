#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/tasks/task.h"

namespace seamlint::python {
struct Function;
}

namespace seamlint::tasks {

/// Which sessions a call of nox asks for. With nothing set, it gets the defaults.
struct NoxSelection {
  /// With any `-3.12` or `(...)` suffix.
  std::vector<std::string> names;
  bool is_unknown = false;
  /// Whether the command line says which Pythons to use.
  bool names_python = false;
};

/// The sessions of a noxfile: `file.get<Noxfile>()`.
struct Noxfile {
  struct Session {
    Task task;
    const python::Function* function = nullptr;
    bool is_default = true;
    std::vector<Text> pythons;
    std::vector<std::string> required;
  };

  explicit Noxfile(const File& source);

  /// The sessions that a name with any suffix selects. Incomplete if sessions are registered by other means.
  Partial<const Task*> definitions(std::string_view name) const;
  Plan plan(const NoxSelection& selection) const;

  const File* file;
  /// One for each decorated function.
  std::vector<Session> sessions;
  /// `nox.options.sessions`.
  Fact<std::vector<std::string>> defaults;
  bool is_complete = true;
};

}  // namespace seamlint::tasks
