#pragma once

#include <string>
#include <string_view>

#include "adapters/api/cpp/packages/builds/build.h"
#include "adapters/sources/tasks/makefile.h"

namespace seamlint::cpp {

/// The variables of a `Makefile` or `Makefile.am` as they are on this platform.
class MakeValues {
 public:
  /// `settled` are the variables that something else sets, such as `configure`.
  MakeValues(const tasks::Makefile& makefile, tasks::MakeVariables settled);

  /// With `${NAME}` for a variable that is unset or takes a command to work out, and with the pattern of a
  /// `$(wildcard)`.
  std::string expand(std::string_view text, const tasks::MakeVariables& automatic = {});
  /// Adds the header or the headers that a word names to `build`, as installed in `folder`.
  void add_headers(std::string_view word, std::string_view folder, bool keeps_folders, Build& build) const;

 private:
  const tasks::Makefile& makefile_;
  tasks::MakeVariables variables_;
  std::size_t expanded_bytes_ = 0;
};

/// The Makefiles of this name that belong to the library in `directory`.
std::vector<const File*> own_makefiles(const Repo& repo, std::string_view directory, std::string_view name);

}  // namespace seamlint::cpp
