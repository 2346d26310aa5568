#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace seamlint::python_api {

/// A class that is built in or belongs to the standard library.
struct StandardClass {
  std::string_view name;
  /// Whether its metaclass is `ABCMeta`.
  bool is_abstract = false;
  /// Whether `isinstance` holds for anything that has its abstract methods.
  bool is_structural = false;
  /// Its method resolution order, less itself and `object`.
  std::vector<std::string_view> ancestors;
  /// The abstract classes that it counts as without deriving from them.
  std::vector<std::string_view> registered;
  /// Its own public members. An abstract one ends in `*`, and one that is `None` in `!`.
  std::vector<std::string_view> members;
};

/// One spelling for each object: `OSError` for `builtins.IOError`, `list` for `typing_extensions.List`.
std::string canonical_name(std::string_view dotted_name);

/// By its canonical name. Null if the table lacks it.
const StandardClass* standard_class(std::string_view name);

/// Whether the standard class `name` is `ancestor`, derives from it or is registered with it.
bool is_standard_subclass(std::string_view name, std::string_view ancestor);

}  // namespace seamlint::python_api
