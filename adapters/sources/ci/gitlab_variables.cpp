#include "adapters/sources/ci/gitlab_variables.h"

#include <utility>

#include "adapters/sources/ci/limits.h"
#include "base/lists.h"

namespace seamlint::ci {

Text GitlabVariables::expand(const Node& node) {
  return expand_scalar(node, [this](const shell::Part& part) -> Fact<Text> {
    const auto found = definitions_.find(part.text);
    if (found == definitions_.end() || depth_ == max_nesting) return unknown;
    return value_of(found->second);
  });
}

const Text& GitlabVariables::value_of(Definition& definition) {
  if (definition.value) return *definition.value;
  // Until it is worked out it is unknown, which ends a cycle.
  definition.value = Text::unknown_at();
  if (const Node* node = definition.node) {
    ++depth_;
    definition.value = node->is_map() ? detailed_value(*node) : expand(*node);
    --depth_;
  }
  return *definition.value;
}

Text GitlabVariables::detailed_value(const Node& details) {
  const Node& value = details["value"];
  // Whoever starts the pipeline fills in an empty one.
  if (value.text.empty() && details["description"]) return Text::unknown_at(details.span);
  return details["expand"].is_false() ? literal_text(value) : expand(value);
}

std::vector<Variable> GitlabVariables::all() {
  std::vector<Variable> variables;
  variables.reserve(definitions_.size());
  for (auto& [name, definition] : definitions_)
    variables.push_back({std::string(name), value_of(definition)});
  return variables;
}

std::vector<GitlabRow> gitlab_rows(const std::vector<const Node*>& entries) {
  std::vector<GitlabRow> rows;
  for (const Node* entry : entries) {
    std::vector<GitlabRow> product(1);
    for (const Node& axis : entry->entries()) {
      const auto choices = axis.one_or_many();
      const bool fits = rows.size() + product.size() * choices.size() <= max_matrix_rows;
      if (!fits) notice_limit(entries.front()->span, max_matrix_rows, "matrix rows");
      std::vector<GitlabRow> longer;
      for (const GitlabRow& row : product) {
        spend(repo_of(axis.span), row.size() * sizeof(GitlabRow::value_type));
        if (!fits || !axis.tag.empty()) {
          longer.emplace_back(row).emplace_back(axis.key, nullptr);
          continue;
        }
        for (const Node& choice : choices) longer.emplace_back(row).emplace_back(axis.key, &choice);
      }
      product = std::move(longer);
    }
    add_all(rows, product);
  }
  if (rows.empty()) rows.emplace_back();
  return rows;
}

}  // namespace seamlint::ci
