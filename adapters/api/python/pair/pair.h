#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "adapters/api/python/model/model.h"

namespace seamlint::python_api {

/// A class that is an ancestor of a paired class on at least one side.
struct Ancestor {
  /// From the baseline, unless only the current version has it.
  const Class* type = nullptr;
  /// The module that `path` starts with; empty for a built-in class.
  std::string_view module;
  /// Public or standard, or else the name as written.
  std::string_view path;
  Truth in_baseline = Truth::yes;
  Truth in_current = Truth::yes;
};

/// A member that two ancestors define in both versions, and that the class now inherits from the other one.
struct Contest {
  const Member* baseline = nullptr;
  const Member* current = nullptr;
};

/// What a path leads to in one version.
struct Side {
  /// Null for a module.
  const Member* name = nullptr;
  const Item* item = nullptr;
  /// What calling the item runs: the function itself, or a class's constructor.
  const Function* callee = nullptr;
};

/// A path that is public on at least one side.
struct Pair {
  std::string path;
  /// The length of the module's name that the path starts with.
  std::size_t module_length = 0;
  /// Empty if the path is not public there.
  Side baseline;
  /// Empty if the path does not resolve there by any means.
  Side current;
  /// The module or class that would hold the path in the current version.
  const Namespace* current_scope = nullptr;
  /// Why an empty `current` may yet resolve.
  std::string doubt;

  /// For a member of a class.
  const Pair* owner = nullptr;
  /// For two classes: their ancestors, and the pairs of the public ones that both have.
  std::vector<Ancestor> ancestors;
  std::vector<const Pair*> bases;
  std::vector<Contest> contests;

  std::string_view module() const { return std::string_view(path).substr(0, module_length); }
  /// The path inside its module.
  std::string_view local_path() const {
    return std::string_view(path).substr(std::min(module_length + 1, path.size()));
  }
};

}  // namespace seamlint::python_api
