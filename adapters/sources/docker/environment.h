#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/core/formats/shell.h"
#include "base/doubt.h"
#include "base/source.h"

namespace seamlint::docker {

/// One setting of a variable. One whose name is unknown may stand for any.
struct Variable {
  std::string name;
  std::string value;
  Span span;
  /// It takes back the earlier settings of its name.
  bool is_removal = false;
  const Variable* earlier = nullptr;
  std::size_t earlier_count = 0;
};

/// Owns the variables of some environments.
using VariableStore = std::deque<Variable>;

/// The variables at one point of a build or in a container. Copies share what was set before.
class Environment {
 public:
  void set(Variable variable, VariableStore& store);
  /// An `ARG`. In BuildKit it replaces an earlier `ENV` of its name for the rest of the build.
  void set_argument(Variable variable, VariableStore& store);
  /// Removes the variable and the `ARG` of a name.
  void unset(const std::string& name, VariableStore& store);
  /// Says that any variable may have been set here, by something that cannot be read.
  void set_unknown(VariableStore& store);

  /// What outlasts the build.
  Environment without_arguments() const;

  Fact<const Variable*> find(std::string_view name) const;
  /// The setting in force for each name, oldest first.
  Partial<const Variable*> all() const;

  /// For `shell::Scope`. A variable that is not set and has no default is unknown, as a user may set it.
  Fact<shell::Text> value_of(const shell::Part& part) const;
  /// The value of a word of a Dockerfile.
  std::string expand(std::string_view word, char escape) const;

 private:
  const Variable* latest_ = nullptr;
  /// The same settings, less the `ARG`s.
  const Variable* lasting_ = nullptr;
};

}  // namespace seamlint::docker
