#include "adapters/sources/generic/data_path.h"

#include <unordered_set>

#include "adapters/core/formats/hcl.h"
#include "base/text.h"

namespace seamlint::generic {

DataPath::DataPath(std::string_view text) {
  for (std::string_view rest = text; !rest.empty(); rest = without_prefix(rest, ".")) {
    const bool is_quoted = rest.starts_with('\'');
    const std::string_view step = is_quoted ? before(rest.substr(1), "'") : before(rest, ".");
    const std::size_t length = step.size() + (is_quoted ? 2 : 0);
    const bool is_malformed = is_quoted ? length > rest.size() : step.empty() || contains(step, "[");
    if (is_malformed) {
      throw Error(fmt::format("`{}` is no path", text),
                  "write it like `jobs.*.steps.0.uses` or `labels.'a.b/c'`");
    }
    steps_.push_back({step, is_quoted});
    rest.remove_prefix(length);
  }
}

Partial<const Node*> DataPath::find(const Node& root) const {
  bool is_complete = true;
  std::vector<const Node*> current{&root};
  for (const auto& [text, is_quoted] : steps_) {
    const auto index = parse_integer(text);
    std::vector<const Node*> next;
    for (const Node* node : current) {
      if (is_hcl_expression(*node) && text != "**") is_complete = false;
      if (!is_quoted && text == "**") {
        next.push_back(node);
        add_descendants(*node, next);
      } else if (!is_quoted && text == "*") {
        for (const Node& child : node->children) next.push_back(&child);
      } else if (!node->is_list()) {
        for (const Node& child : node->children) {
          if (child.key == text) next.push_back(&child);
        }
      } else if (index && (*node)[static_cast<std::size_t>(*index)]) {
        next.push_back(&(*node)[static_cast<std::size_t>(*index)]);
      }
    }
    if (text == "**") {
      std::unordered_set<const Node*> seen;
      std::erase_if(next, [&](const Node* node) { return !seen.insert(node).second; });
    }
    current = std::move(next);
  }
  return {std::move(current), is_complete};
}

void add_descendants(const Node& root, std::vector<const Node*>& found) {
  for (const Node& child : root.children) {
    found.push_back(&child);
    add_descendants(child, found);
  }
}

}  // namespace seamlint::generic
