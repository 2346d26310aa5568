#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "adapters/sources/ci/variables.h"

namespace seamlint::ci {

/// The variables of a GitLab leg. Their values may name each other, in any order.
class GitlabVariables {
 public:
  /// A later definition wins. Without a node, the value is unknown.
  void define(std::string_view name, const Node* value) { definitions_[name] = {value}; }

  Text expand(const Node& node);
  std::vector<Variable> all();

 private:
  struct Definition {
    const Node* node = nullptr;
    std::optional<Text> value;
  };

  const Text& value_of(Definition& definition);
  /// Of a definition that is a map.
  Text detailed_value(const Node& details);

  std::map<std::string_view, Definition> definitions_;
  std::size_t depth_ = 0;
};

/// Names and values of variables. A value that cannot be read is null.
using GitlabRow = std::vector<std::pair<std::string_view, const Node*>>;

/// The rows of `parallel:matrix`. No entries give one empty row.
std::vector<GitlabRow> gitlab_rows(const std::vector<const Node*>& entries);

}  // namespace seamlint::ci
