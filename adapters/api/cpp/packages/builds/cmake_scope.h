#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/manifest/cmake.h"

namespace seamlint::cpp {

using Words = std::vector<std::string>;

/// Stands for an argument that depends on what only CMake knows.
constexpr std::string_view cmake_unknown = "<unknown>";

/// The variables of a CMake project, as its commands change them.
class CMakeScope {
 public:
  /// Null if it is not set.
  const std::string* find(std::string_view name) const;
  std::string expand(std::string_view text);
  /// Its arguments, expanded and split into the items of their lists.
  Words words_of(const manifest::CMakeCommand& command);
  /// `value`, or unknown once the project has used up `most_expanded_bytes`.
  std::string afford(std::string value);

  void set(const std::string& name, std::string value);
  void set_in_parent(const std::string& name, std::string value);
  void set_in_cache(const std::string& name, std::string value) { values_[name] = std::move(value); }
  /// Runs `list()`. What it removes only under a condition stays.
  void change_list(const Words& words, bool is_conditional);

  /// What `set` does between the two is undone.
  void enter_directory() { directories_.emplace_back(); }
  void leave_directory();

 private:
  struct Directory {
    /// An empty node for a variable that was not set outside.
    std::map<std::string, manifest::CMakeVariables::node_type> outer_values;
    manifest::CMakeVariables for_parent;
  };

  void append(const std::string& name, const std::string& items);

  manifest::CMakeVariables values_;
  std::vector<Directory> directories_{1};
  std::size_t expanded_bytes_ = 0;
};

}  // namespace seamlint::cpp
