#include "adapters/sources/python/standard_library.h"

#include <unordered_map>

#include "adapters/sources/python/names.h"
#include "base/embedded.h"
#include "base/text.h"

namespace seamlint::python {
namespace {

/// From a dotted name to the Python that brought it, which is empty for an old module.
const std::unordered_map<std::string_view, std::string_view>& standard_names() {
  static const auto table = [] {
    std::unordered_map<std::string_view, std::string_view> names;
    for (const auto& row : embedded_table("adapters/sources/python/python-standard-library.tsv")) {
      for (const std::string_view name : split_words(row.at(1)))
        names.emplace(name, row[0] == "-" ? "" : row[0]);
    }
    return names;
  }();
  return table;
}

}  // namespace

bool is_standard_module(std::string_view top_level) { return standard_names().contains(top_level); }

std::optional<std::string_view> standard_since(std::string_view dotted_name) {
  const auto& names = standard_names();
  for (; !dotted_name.empty(); dotted_name = parent_name(dotted_name)) {
    const auto found = names.find(dotted_name);
    if (found != names.end() && !found->second.empty()) return found->second;
  }
  return std::nullopt;
}

}  // namespace seamlint::python
