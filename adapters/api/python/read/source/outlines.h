#pragma once

#include <memory>

#include "adapters/core/repo/repo.h"
#include "adapters/sources/python/syntax/parse.h"

namespace seamlint::python_api {

/// Whether a line has a dot somewhere before an equals sign.
bool may_assign_attribute(std::string_view line);

/// Files parsed as far as their API needs: most function bodies are left out. Safe on several threads.
class Outlines {
 public:
  const python::Syntax& of(const File& file) const;

  /// Parses two versions of a file. In the second, each new line is parsed too, so that a syntax error which
  /// the change brings in does not go unseen. Without a first version, all lines are new.
  void load(const File* old_file, const File& new_file) const;

 private:
  OnceMap<const File*, std::shared_ptr<const python::Syntax>> parsed_;
};

}  // namespace seamlint::python_api
