#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "adapters/sources/ci/variables.h"

namespace seamlint::ci {

/// One row of a GitHub matrix. Names are in lower case, and nested values have names such as `target.os`.
struct MatrixRow {
  std::vector<Variable> values;
  /// The names that any row has, which are empty in a row that lacks them. Null if it may have more.
  std::shared_ptr<const std::set<std::string>> names;
  /// Computed values decide whether there is such a row.
  bool may_be_absent = false;
};

/// What `${{ }}` can read at one place of a workflow. Anything but a plain reference is unknown.
struct GithubScope {
  const MatrixRow* matrix = nullptr;
  std::vector<Variable> inputs;
  Environment variables;

  Fact<Text> evaluate(std::string_view expression) const;
  /// The type of that value. Missing if it is not known, as for an input.
  Node::Kind kind_of(std::string_view expression) const;
  /// `evaluate`, for as long as this scope lives.
  Lookup lookup() const;

  Text text(const Node& node) const;
  /// The entries of an `env` map, and of a `with` map, whose names ignore case.
  std::vector<Variable> variables_of(const Node& map) const;
  std::vector<Variable> inputs_of(const Node& map) const;
};

}  // namespace seamlint::ci
